// Forecasts the threat from what one side knows: its known enemies, spread over time, plus a prior for the rest.
import fittedModel from '../../../resources/forecast/forecast.json' with { type: 'json' }
import { computeSigmoid, GradientBoostedTrees, type TreeEnsembleData } from '../learning/gradient-boosted-trees.ts'
import type { UnitType } from '../model/rules.ts'
import { hasTrait } from '../model/unit-types.ts'
import { computeDamagePerSecond, getDefaultTargetType, selectWeapon } from '../combat/damage.ts'
import { computeSplashMultiplier, getSplashRings } from '../threat/splash.ts'
import { computeVisibleCells } from './cell-features.ts'
import { spreadKnownEnemies, type DriftTable } from './drift.ts'
import { rasterizeHazards, type ThreatInterval } from './hazard.ts'
import type { Knowledge } from './knowledge.ts'
import { computePriorFeatures, findEnemyRace, type PriorFeatures } from './prior-features.ts'
import { INTERVAL_SECONDS } from './replay-timeline.ts'
import { ThreatTimeline } from './threat-timeline.ts'

export interface ForecastModel {
  readonly drift: DriftTable
  /** For each layer, the log-odds of a cell's damage per second as a fraction of `MAX_PRIOR_RATE`. */
  readonly priors: Readonly<Record<Knowledge['layer'], TreeEnsembleData>>
  /** The same for a side that knows of no enemy building. `priors` would take that enemy for one that has built nothing. */
  readonly blindPriors: ForecastModel['priors']
}

/** The prior predicts the threat this long after the observations: the middle of a trip across a map. */
export const PRIOR_LEAD_SECONDS = 20
/** In damage per second against the layer's reference unit. */
export const MAX_PRIOR_RATE = { ground: 400, air: 150 }
/** The fraction of the predicted total that is attributed to unseen enemies even where known ones account for all of it. */
const MIN_UNSEEN_FRACTION = 0.1
/** The time in which unseen enemies can enter ground that is visible now. */
const ARRIVAL_SECONDS = 8
/** The forecast is computed at these leads. Each interval uses the first that is not before its middle, or the last. */
const LEAD_SECONDS = [1, 3, 7, 13, PRIOR_LEAD_SECONDS]

/** Returns how much harder the enemy race's weapons hit the group of `knowledge.target` than the layer's reference unit. */
function computeDamageScale(knowledge: Knowledge): number {
  const { rules, layer } = knowledge
  const race = findEnemyRace(knowledge)
  const attackers = rules.units.filter(
    (type) => hasTrait(type, 'playable') && !hasTrait(type, 'suicide') && (race === undefined || type.race === race),
  )
  const sumRates = (target: UnitType, groupSize: number): number =>
    attackers.reduce((sum, attacker) => {
      const weapon = selectWeapon(attacker, target, layer)
      if (!weapon) return sum
      const multiplier = computeSplashMultiplier(getSplashRings(rules.combat, attacker, layer), target, groupSize)
      return sum + multiplier * computeDamagePerSecond(rules, attacker, weapon, target)
    }, 0)
  return sumRates(knowledge.target, knowledge.groupSize) / sumRates(getDefaultTargetType(rules, 'Terran', layer), 1)
}

/** Returns the prior's inputs, for prediction and for fitting. */
export function preparePrior(
  knowledge: Knowledge,
  drift: DriftTable,
): { knownRates: Float32Array; damageScale: number; features: PriorFeatures } {
  const sources = knowledge.sources.filter(({ unit }) => unit !== null)
  const { hazards, background } = spreadKnownEnemies({ ...knowledge, sources }, drift, PRIOR_LEAD_SECONDS)
  const knownRates = rasterizeHazards(knowledge.terrain.map, hazards, background).values
  const damageScale = computeDamageScale(knowledge)
  return { knownRates, damageScale, features: computePriorFeatures(knowledge, knownRates, damageScale) }
}

const treesByData = new WeakMap<TreeEnsembleData, GradientBoostedTrees>()

/** Returns the expected damage per second, in each lattice cell, of the enemies that the known ones do not explain. */
function predictUnseenRates(knowledge: Knowledge, { drift, priors, blindPriors }: ForecastModel): Float32Array {
  const { knownRates, damageScale, features } = preparePrior(knowledge, drift)
  const hasScouted = knowledge.enemies.some(({ type }) => hasTrait(knowledge.rules.units[type], 'building'))
  const data = (hasScouted ? priors : blindPriors)[knowledge.layer]
  const trees = treesByData.getOrInsertComputed(data, () => new GradientBoostedTrees(data, features.names))
  const maxRate = MAX_PRIOR_RATE[knowledge.layer] * damageScale
  return knownRates.map((knownRate, cell) => {
    const totalRate = maxRate * computeSigmoid(trees.computeVectorScore(features.getValues(cell)))
    return Math.max(totalRate - knownRate, MIN_UNSEEN_FRACTION * totalRate)
  })
}

/** Returns the expected threat from `knowledge.frame` on. It depends on nothing but `knowledge` and `model`. */
export function createForecast(knowledge: Knowledge, model = fittedModel as unknown as ForecastModel): ThreatTimeline {
  const { rules, terrain, frame } = knowledge
  const visibleCells = computeVisibleCells(knowledge)
  const intervalsByLead = new Map<number, ThreatInterval>()
  let unseenRates: Float32Array | undefined
  const createInterval = (leadSeconds: number): ThreatInterval => {
    const interval = spreadKnownEnemies(knowledge, model.drift, leadSeconds)
    const visibleCellFactor = Math.min(1, leadSeconds / ARRIVAL_SECONDS)
    unseenRates ??= predictUnseenRates(knowledge, model)
    const { values } = interval.background
    for (let cell = 0; cell < values.length; cell++)
      values[cell] += unseenRates[cell] * (visibleCells[cell] ? visibleCellFactor : 1)
    return interval
  }
  const maxLeadSeconds = LEAD_SECONDS[LEAD_SECONDS.length - 1]
  return new ThreatTimeline({
    map: terrain.map,
    evidence: 'forecast',
    originFrame: frame,
    intervalFrames: INTERVAL_SECONDS * rules.framesPerSecond,
    lastIndex: maxLeadSeconds / INTERVAL_SECONDS,
    createInterval: (index) => {
      const leadSeconds = LEAD_SECONDS.find((lead) => lead >= (index + 0.5) * INTERVAL_SECONDS) ?? maxLeadSeconds
      return intervalsByLead.getOrInsertComputed(leadSeconds, createInterval)
    },
  })
}
