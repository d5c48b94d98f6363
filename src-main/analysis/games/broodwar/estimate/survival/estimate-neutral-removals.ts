import { hasTrait } from '../../../../model/unit-types.ts'
import { getDistance, type Frame } from '../../../../grid/coordinates.ts'
import type { Base } from '../../../../terrain/terrain.ts'
import type { MovementResult } from '../../../../tracking/movement/simulate-movement.ts'
import { NEVER } from '../../../../tracking/unit-tracks.ts'
import { getLastObservedFrame, type TaggedUnit } from '../commands/command-log.ts'
import type { EstimationInput } from '../estimation-input.ts'
import { UNIT_TYPES } from '../ids.ts'
import { getFormAtFrame, getCompletionFrame, type UnitLifecycle } from '../lifecycle/unit-lifecycle.ts'

const MINING_STEP_FRAMES = 480
/** The mining rate of one worker, and the saturation rate of one field. */
const WORKER_MINERALS_PER_FRAME = 8 / 180
const MAX_FIELD_MINERALS_PER_FRAME = 8 / 85
/**
 * A worker within this distance of a base is assumed to mine there. Up to `WORKERS_PER_GEYSER` per geyser gather gas
 * instead.
 */
const MINING_RADIUS_PIXELS = 320
const WORKERS_PER_GEYSER = 3
/** A field with at most this many minerals is a path blocker, which one trip removes. */
const MINERALS_PER_TRIP = 8
/** The time from the last click on a neutral that is being removed until it disappears. */
const REMOVAL_DELAY_FRAMES = 120

/** Returns, for each base, the cumulative minerals mined per field at the end of each step of `MINING_STEP_FRAMES`. */
function estimateMinedMinerals(
  { terrain, frames }: EstimationInput,
  lifecycles: readonly UnitLifecycle[],
  movements: readonly Pick<MovementResult, 'trajectory'>[],
): Map<Base, number[]> {
  const minedByBase = new Map(
    terrain.bases.map((base) => [base, new Array<number>(Math.floor(frames / MINING_STEP_FRAMES) + 1).fill(0)]),
  )
  lifecycles.forEach((lifecycle, index) => {
    const completionFrame = getCompletionFrame(lifecycle)
    if (!hasTrait(getFormAtFrame(lifecycle, completionFrame).type, 'worker')) return
    let base: Base | undefined
    for (
      let step = Math.ceil(completionFrame / MINING_STEP_FRAMES);
      step * MINING_STEP_FRAMES < Math.min(lifecycle.deathFrame, frames);
      step++
    ) {
      if (!hasTrait(getFormAtFrame(lifecycle, step * MINING_STEP_FRAMES).type, 'worker')) continue
      const { x, y } = movements[index].trajectory.seekFrame(step * MINING_STEP_FRAMES)
      const isNearWorker = ({ position }: Base): boolean =>
        Math.abs(position[0] - x) < MINING_RADIUS_PIXELS && getDistance(position, [x, y]) < MINING_RADIUS_PIXELS
      if (!base || !isNearWorker(base)) base = terrain.bases.find(isNearWorker)
      const workerCounts = base && minedByBase.get(base)
      if (workerCounts) workerCounts[step]++
    }
  })
  for (const [{ minerals, geysers }, series] of minedByBase) {
    let total = 0
    series.forEach((workerCount, step) => {
      const minerCount = workerCount - Math.min(workerCount / 4, WORKERS_PER_GEYSER * geysers.length)
      series[step] = total +=
        MINING_STEP_FRAMES *
        Math.min(MAX_FIELD_MINERALS_PER_FRAME, (WORKER_MINERALS_PER_FRAME * minerCount) / (minerals.length || 1))
    })
  }
  return minedByBase
}

/**
 * Returns the frame at which each of the map's neutrals disappeared, or `NEVER`. It is after the last click on the
 * neutral, no later than the reuse of its unit index and, for a mineral field, near the estimated depletion time.
 */
export function estimateNeutralRemovals(
  game: EstimationInput,
  lifecycles: readonly UnitLifecycle[],
  movements: readonly Pick<MovementResult, 'trajectory'>[],
): Frame[] {
  const { terrain, neutralTags, taggedUnits, frames } = game
  const holdersByRank = Map.groupBy(taggedUnits, ({ allocationRank }) => allocationRank)
  const creationFrames = new Map<TaggedUnit | null, Frame>(
    lifecycles.map(({ taggedUnit, forms }) => [taggedUnit, forms[0].frame]),
  )
  const minedByField = new Map(
    [...estimateMinedMinerals(game, lifecycles, movements)].flatMap(([base, series]) =>
      base.minerals.map((field) => [field, series]),
    ),
  )
  return terrain.map.neutrals.map(({ type, resources }, index) => {
    if (hasTrait(UNIT_TYPES[type], 'geyser')) return NEVER
    const neutralUnit = holdersByRank
      .get(neutralTags.allocationRanks[index])
      ?.find((holder) => neutralTags.neutralIndexByUnit.has(holder))
    const nextHolder = holdersByRank.get(neutralTags.allocationRanks[index])?.find((holder) => holder !== neutralUnit)
    const lastObservedFrame = neutralUnit ? getLastObservedFrame(neutralUnit) : 0
    const reuseFrame = nextHolder
      ? Math.max(
          lastObservedFrame + 1,
          Math.min(nextHolder.observedFrames[0], creationFrames.get(nextHolder) ?? Infinity),
        )
      : Infinity
    const isMineral = hasTrait(UNIT_TYPES[type], 'mineral')
    const depletionStep = isMineral
      ? (minedByField.get(index)?.findIndex((minedAmount) => minedAmount >= resources) ?? -1)
      : -1
    const isRemovedByPlayer =
      neutralUnit?.targetingCommands.length && (isMineral ? resources <= MINERALS_PER_TRIP : nextHolder)
    const expectedFrame = isRemovedByPlayer
      ? lastObservedFrame
      : depletionStep >= 0
        ? depletionStep * MINING_STEP_FRAMES
        : Infinity
    const removalFrame = Math.min(reuseFrame, Math.max(expectedFrame, lastObservedFrame + REMOVAL_DELAY_FRAMES))
    return removalFrame <= frames ? removalFrame : NEVER
  })
}
