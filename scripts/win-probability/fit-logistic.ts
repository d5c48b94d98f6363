// Fits a win-probability model by Newton's method, with monotonic weights held at 0 or above.
import { computeSigmoid } from '../../src-main/analysis/learning/gradient-boosted-trees.ts'
import {
  computeKnotFractions,
  FEATURES,
  type WinProbabilityModel,
} from '../../src-main/analysis/review/win-probability/model.ts'
import type { LabeledGame } from './labeled-game.ts'

export interface FitOptions {
  readonly knotFrames: readonly number[]
  /** Every feature if omitted. */
  readonly featureNames?: readonly string[]
  /** The L2 penalties on a monotonic weight, on any other weight, and on a weight's change between two knots. */
  readonly penalties: Readonly<Record<'monotonic' | 'free' | 'change', number>>
}

const NEWTON_STEP_COUNT = 7
const SWEEP_COUNT = 400

/** The states of one game share its outcome, so together they have the weight of one observation. */
export function fitModel(games: readonly LabeledGame[], options: FitOptions): WinProbabilityModel {
  const { knotFrames, featureNames, penalties } = options
  const features = FEATURES.filter(({ name }) => featureNames?.includes(name) ?? true)
  const knotCount = knotFrames.length
  const size = features.length * knotCount
  const rows = games.flatMap(({ states, isWonByFirstSide }) =>
    states.map((state) => {
      const shares = computeKnotFractions(knotFrames, state.frame)
      const dense = features.flatMap(({ compute }) => shares.map((share) => share && share * compute(state)))
      const indexes = [...dense.keys()].filter((index) => dense[index])
      const values = Float64Array.from(indexes, (index) => dense[index])
      return { indexes, values, label: +isWonByFirstSide, rowWeight: 1 / states.length }
    }),
  )
  const isMonotonic = (index: number): boolean => features[Math.floor(index / knotCount)].isMonotonic
  const weights = new Float64Array(size)

  for (let step = 0; step < NEWTON_STEP_COUNT; step++) {
    // The quadratic approximation of the loss at `weights` is w·Hw / 2 - target·w.
    const hessian = Array.from({ length: size }, () => new Float64Array(size))
    const target = new Float64Array(size)
    for (const { indexes, values, label, rowWeight } of rows) {
      const score = indexes.reduce((sum, index, entry) => sum + weights[index] * values[entry], 0)
      const probability = computeSigmoid(score)
      const curvature = rowWeight * probability * (1 - probability)
      indexes.forEach((index, entry) => {
        target[index] += values[entry] * (curvature * score + rowWeight * (label - probability))
        for (let other = 0; other < indexes.length; other++)
          hessian[index][indexes[other]] += curvature * values[entry] * values[other]
      })
    }
    hessian.forEach((row, index) => {
      row[index] += isMonotonic(index) ? penalties.monotonic : penalties.free
      for (const neighbor of [index - 1, index + 1]) {
        if (Math.floor(neighbor / knotCount) !== Math.floor(index / knotCount)) continue
        row[index] += penalties.change
        row[neighbor] -= penalties.change
      }
    })
    for (let sweep = 0; sweep < SWEEP_COUNT; sweep++)
      hessian.forEach((row, index) => {
        let residual = target[index]
        for (let other = 0; other < size; other++) residual -= row[other] * weights[other]
        weights[index] = Math.max(isMonotonic(index) ? 0 : -Infinity, weights[index] + residual / row[index])
      })
  }
  const rounded = Array.from(weights, (weight) => +weight.toFixed(3))
  return {
    knotFrames,
    weights: Object.fromEntries(
      features.map(({ name }, index) => [name, rounded.slice(index * knotCount, (index + 1) * knotCount)]),
    ),
  }
}
