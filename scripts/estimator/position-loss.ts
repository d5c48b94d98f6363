// The loss of the position network, for one player's units of one type at one frame. Pulling each unit toward its own
// true position collapses an army onto its center, so part of the loss lets the units exchange their true positions.
import { applySoftmax } from '../../src-main/analysis/learning/neural-network.ts'
import { ANCHOR_COUNT } from '../../src-main/analysis/games/broodwar/estimate/refinement/position-features.ts'
import { RADIUS_BIAS_PIXELS } from '../../src-main/analysis/games/broodwar/estimate/refinement/refine-positions.ts'
import type { NetworkExample } from './fit-network.ts'

/** A row's values after its features: the simulated x and y, the true x and y, and then the anchor offsets. */
const [SIMULATED_OFFSET, TRUE_OFFSET, ANCHORS_OFFSET] = [0, 2, 4]
/** The error that costs half as much as an infinite one. */
const LOSS_SCALE_PIXELS = 140
/** The weight of a unit's own true position. The rest goes to the position that it is assigned. */
const OWN_TARGET_WEIGHT = 0.15
const RADIUS_QUANTILE = 0.8
const RADIUS_LOSS_WEIGHT = 0.2

export interface Point {
  readonly x: number
  readonly y: number
}

const getSquaredDistance = (a: Point, b: Point): number => (a.x - b.x) ** 2 + (a.y - b.y) ** 2
/** The Geman-McClure loss: quadratic for small errors and at most 1, so that gross errors do not pull the estimate. */
export const getCost = (a: Point, b: Point): number => 1 - 1 / (1 + getSquaredDistance(a, b) / LOSS_SCALE_PIXELS ** 2)
/** The gradient of `getCost` with respect to `a` is this times `a - b`. */
const getSlope = (a: Point, b: Point): number => (2 * (1 - getCost(a, b)) ** 2) / LOSS_SCALE_PIXELS ** 2

/** Returns `targets` reordered by pairwise exchanges that lower the total cost of pairing them with `estimates`. */
export function assignTargets(estimates: readonly Point[], targets: readonly Point[]): Point[] {
  const assigned = [...targets]
  for (let pass = 0; pass < 2; pass++) {
    for (let first = 0; first < estimates.length; first++) {
      for (let second = 0; second < first; second++) {
        const firstTarget = assigned[first]
        const secondTarget = assigned[second]
        const cost = getCost(estimates[first], firstTarget) + getCost(estimates[second], secondTarget)
        if (getCost(estimates[first], secondTarget) + getCost(estimates[second], firstTarget) >= cost) continue
        assigned[first] = secondTarget
        assigned[second] = firstTarget
      }
    }
  }
  return assigned
}

/** Returns the cost of the best pairing. See `NetworkOptions.computeLoss`. */
export function computePositionLoss(
  rows: NetworkExample,
  featureCount: number,
  outputs: readonly Float64Array[],
): number {
  const anchorsStart = featureCount + ANCHORS_OFFSET
  const estimates = rows.map(({ values }, row): Point => {
    applySoftmax(outputs[row], ANCHOR_COUNT)
    let x = values[featureCount + SIMULATED_OFFSET]
    let y = values[featureCount + SIMULATED_OFFSET + 1]
    for (let anchor = 0; anchor < ANCHOR_COUNT; anchor++) {
      x += outputs[row][anchor] * values[anchorsStart + 2 * anchor]
      y += outputs[row][anchor] * values[anchorsStart + 2 * anchor + 1]
    }
    return { x, y }
  })
  const ownTargets = rows.map(({ values }) => ({
    x: values[featureCount + TRUE_OFFSET],
    y: values[featureCount + TRUE_OFFSET + 1],
  }))
  const assignedTargets = assignTargets(estimates, ownTargets)
  let loss = 0
  rows.forEach(({ values }, row) => {
    const [estimate, own, assigned, output] = [estimates[row], ownTargets[row], assignedTargets[row], outputs[row]]
    const ownSlope = OWN_TARGET_WEIGHT * getSlope(estimate, own)
    const assignedSlope = (1 - OWN_TARGET_WEIGHT) * getSlope(estimate, assigned)
    const gradientX = ownSlope * (estimate.x - own.x) + assignedSlope * (estimate.x - assigned.x)
    const gradientY = ownSlope * (estimate.y - own.y) + assignedSlope * (estimate.y - assigned.y)
    const dx = estimate.x - values[featureCount + SIMULATED_OFFSET]
    const dy = estimate.y - values[featureCount + SIMULATED_OFFSET + 1]
    for (let anchor = 0; anchor < ANCHOR_COUNT; anchor++)
      output[anchor] *=
        gradientX * (values[anchorsStart + 2 * anchor] - dx) + gradientY * (values[anchorsStart + 2 * anchor + 1] - dy)
    // The gradient of the quantile loss.
    const isInside = Math.log(Math.sqrt(getSquaredDistance(estimate, own)) + RADIUS_BIAS_PIXELS) <= output[ANCHOR_COUNT]
    output.fill(0, ANCHOR_COUNT)[ANCHOR_COUNT] = RADIUS_LOSS_WEIGHT * (+isInside - RADIUS_QUANTILE)
    loss += getCost(estimate, assigned)
  })
  return loss
}
