import { predictWin, type WinProbabilityModel } from '../../src-main/analysis/review/win-probability/model.ts'
import { fitModel, type FitOptions } from './fit-logistic.ts'
import type { LabeledGame } from './labeled-game.ts'

/** One game's probabilities, for the side that won. */
export type Predictions = readonly number[]

const BIN_COUNT = 10

export const predictGames = (model: WinProbabilityModel, games: readonly LabeledGame[]): Predictions[] =>
  games.map(({ states, isWonByFirstSide }) =>
    states.map((state) => Math.abs(predictWin(model, state) - +!isWonByFirstSide)),
  )

/** Predicts each game with a model that was fitted on no game of any player in the groups of its two players. */
export const crossValidate = (games: readonly LabeledGame[], options: FitOptions): Predictions[] =>
  [...Map.groupBy(games, ({ groups }) => groups.toSorted().join()).values()].flatMap((heldOutGames) => {
    const otherGames = games.filter(({ groups }) => !groups.some((group) => heldOutGames[0].groups.includes(group)))
    return predictGames(fitModel(otherGames, options), heldOutGames)
  })

const computeMean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length

/** The standard error is over games, because the samples of one game are not independent. */
export function computeBrierScore(predictions: readonly Predictions[]): Record<string, number> {
  const scores = predictions.map((game) => computeMean(game.map((probability) => (1 - probability) ** 2)))
  const mean = computeMean(scores)
  const standardError = Math.sqrt(computeMean(scores.map((score) => (score - mean) ** 2)) / scores.length)
  return { games: scores.length, brier: +mean.toFixed(4), standardError: +standardError.toFixed(4) }
}

/** Bins the samples by the favorite's probability. The bins below one half are their mirror image. */
export function computeCalibration(predictions: readonly Predictions[]): Record<string, number>[] {
  const getFavorite = (probability: number): number => Math.max(probability, 1 - probability)
  const bins = Object.groupBy(predictions.flat(), (probability) =>
    Math.min(BIN_COUNT - 1, Math.floor(getFavorite(probability) * BIN_COUNT)),
  )
  return Object.values(bins).map((probabilities = []) => ({
    samples: probabilities.length,
    predicted: +computeMean(probabilities.map(getFavorite)).toFixed(3),
    observed: +computeMean(probabilities.map((probability) => (1 + Math.sign(probability - 0.5)) / 2)).toFixed(3),
  }))
}
