// Fits the correction of a trip's unseen exposure, and the curves from its exposure to the chance of losing the unit.
import {
  evaluateLossCurve,
  evaluateUnseenCurve,
  getCalibration,
  MIN_UNSEEN_FACTOR,
  type LayerCalibration,
  type UnseenCurve,
  type LossCurve,
} from '../../src-main/analysis/forecast/calibration.ts'
import type { GamePair } from './corpus.ts'
import { runTrips, type Layer, type TripOutcome } from './trips.ts'

/** Early trips are included, so that the curves also hold where there is little threat. */
const FIRST_DEPARTURE_FRAME = 4800

const listSteps = (first: number, last: number, step: number): number[] =>
  Array.from({ length: Math.round((last - first) / step) + 1 }, (_, index) => +(first + index * step).toFixed(2))

const LOSS_CURVES = [1, 1.25, 1.5, 1.8, 2.2, 2.7, 3.3, 4, 5, 6.5, 8, 11, 15].flatMap((slope) =>
  listSteps(-2, 2, 0.1).flatMap((intercept) =>
    [0.005, 0.01, 0.02, 0.04].flatMap((baseRisk) =>
      listSteps(0, 0.3, 0.05).map((riskSlope): LossCurve => [intercept, slope, baseRisk, riskSlope]),
    ),
  ),
)

/** Maximum likelihood, by grid search. */
function fitLossCurve(outcomes: readonly TripOutcome[]): LossCurve {
  const likelihoods = LOSS_CURVES.map((curve) =>
    outcomes.reduce((sum, { exposure, damage, health }) => {
      const probability = evaluateLossCurve(curve, exposure / health)
      return sum + Math.log(damage >= health ? probability : 1 - probability)
    }, 0),
  )
  return LOSS_CURVES[likelihoods.indexOf(Math.max(...likelihoods))]
}

const correctExposure = (curve: UnseenCurve, unseen: number): number => unseen * evaluateUnseenCurve(curve, unseen)

/** Returns `outcome` as it would be with `newCurve` in place of `oldCurve`, which it inverts by bisection. */
function replaceUnseenCurve(outcome: TripOutcome, oldCurve: UnseenCurve, newCurve: UnseenCurve): TripOutcome {
  let [low, high] = [0, outcome.unseenExposure / MIN_UNSEEN_FACTOR]
  while (high - low > 1e-3) {
    const middle = (low + high) / 2
    if (correctExposure(oldCurve, middle) < outcome.unseenExposure) low = middle
    else high = middle
  }
  const unseenExposure = correctExposure(newCurve, high)
  return { ...outcome, unseenExposure, exposure: outcome.exposure - outcome.unseenExposure + unseenExposure }
}

/** Minimizes the absolute error of `exposure` relative to its size, by grid search. */
function fitUnseenCurve(outcomes: readonly TripOutcome[], oldCurve: UnseenCurve): UnseenCurve {
  const curves = listSteps(0.7, 3, 0.1).flatMap((gain) =>
    listSteps(-0.6, 0.4, 0.1).map((exponent): UnseenCurve => [gain, exponent]),
  )
  const errors = curves.map((curve) =>
    outcomes.reduce((sum, outcome) => {
      const { exposure, damage, health } = replaceUnseenCurve(outcome, oldCurve, curve)
      return sum + Math.abs(Math.log((health + exposure) / (health + damage)))
    }, 0),
  )
  return curves[errors.indexOf(Math.min(...errors))]
}

function fitLayer(games: readonly GamePair[], layer: Layer): LayerCalibration {
  const trips = games.flatMap((game) => runTrips(game, layer, ['everything', 'known'], FIRST_DEPARTURE_FRAME))
  const outcomes = trips.map(({ known }) => known)
  const oldCurve = getCalibration(layer).unseen
  const unseen = fitUnseenCurve(outcomes, oldCurve)
  return {
    unseen,
    estimated: fitLossCurve(trips.map(({ everything }) => everything)),
    forecast: fitLossCurve(outcomes.map((outcome) => replaceUnseenCurve(outcome, oldCurve, unseen))),
  }
}

/** `games` must not be those that the forecast was fitted on, where it is more accurate than it will be elsewhere. */
export const fitCalibration = (games: readonly GamePair[]): Record<Layer, LayerCalibration> => ({
  ground: fitLayer(games, 'ground'),
  air: fitLayer(games, 'air'),
})
