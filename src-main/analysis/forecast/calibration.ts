// Corrections that are fitted on whole planned trips, against the damage that they took in the engine's states.
import fittedCalibration from '../../../resources/forecast/calibration.json' with { type: 'json' }
import { computeSigmoid } from '../learning/gradient-boosted-trees.ts'
import type { UnitType } from '../model/rules.ts'
import { getThreatLayer } from '../model/unit-types.ts'
import type { Evidence } from './threat-timeline.ts'

/**
 * With `x` the exposure divided by the unit's hit points and shields, the predicted threat kills it with the log-odds
 * `intercept + slope * ln(x)`, and an unpredicted one with the probability `baseRisk + riskSlope * min(1, x)`.
 */
export type LossCurve = readonly [intercept: number, slope: number, baseRisk: number, riskSlope: number]
/** A trip's unseen exposure `x` is multiplied by `gain * (x / PIVOT_HIT_POINTS) ** exponent`, within the limits below. */
export type UnseenCurve = readonly [gain: number, exponent: number]

export interface LayerCalibration extends Readonly<Record<Exclude<Evidence, 'exact'>, LossCurve>> {
  readonly unseen: UnseenCurve
}

const PIVOT_HIT_POINTS = 50
export const MIN_UNSEEN_FACTOR = 0.5
const MAX_UNSEEN_FACTOR = 4

export const getCalibration = (layer: 'ground' | 'air'): LayerCalibration =>
  fittedCalibration[layer] as unknown as LayerCalibration

const getUnitCalibration = (unit: UnitType): LayerCalibration => getCalibration(getThreatLayer(unit))

export function evaluateLossCurve(curve: LossCurve, healthFraction: number): number {
  const unpredictedRisk = curve[2] + curve[3] * Math.min(1, healthFraction)
  return unpredictedRisk + (1 - unpredictedRisk) * computeSigmoid(curve[0] + curve[1] * Math.log(healthFraction))
}

export const evaluateUnseenCurve = ([gain, exponent]: UnseenCurve, unseenExposure: number): number =>
  Math.min(MAX_UNSEEN_FACTOR, Math.max(MIN_UNSEEN_FACTOR, gain * (unseenExposure / PIVOT_HIT_POINTS) ** exponent))

/**
 * Returns the factor on a trip's `unseenExposure`. A planner seeks out the cells where the forecast is lowest, which are
 * also those where it is most often too low. The prior's floor, on the other hand, overstates the safest trips.
 */
export const computeUnseenFactor = (unseenExposure: number, unit: UnitType): number =>
  evaluateUnseenCurve(getUnitCalibration(unit).unseen, unseenExposure)

/** Returns the chance that a trip with an expected damage of `exposure` kills `unit`, which starts at full health. */
export function computeLossProbability(exposure: number, unit: UnitType, evidence: Evidence): number {
  const healthFraction = exposure / (unit.hp + unit.shields)
  return evidence === 'exact'
    ? +(healthFraction >= 1)
    : evaluateLossCurve(getUnitCalibration(unit)[evidence], healthFraction)
}
