// A unit can only be selected on the player's screen, which also shows the other selected units and, unless the
// camera moved or the minimap was used, the clicks just before and after.
import type { Frame, Pixel } from '../../../../grid/coordinates.ts'
import { isOnMap } from '../../../../tracking/movement/map-bounds.ts'
import { findIndexAfter } from '../../../../tracking/timeline.ts'
import { isClick, type SelectCommand } from '../commands/command-log.ts'
import type { RefinementContext } from './refinement-context.ts'
import { TICK_FRAMES, type UnitTimeline } from './unit-timeline.ts'

/** A click further in time from a select command says nothing of the screen. */
export const MAX_CLICK_GAP_FRAMES = 96

/** The weight of a settled unit in the center of a selection, relative to any other. */
const SETTLED_WEIGHT = 4
const SETTLING_TICKS = 2

/** Whether `unit` has moved and has since stood still, so that an error in its speed no longer matters at `frame`. */
export function isSettled(unit: UnitTimeline, frame: Frame): boolean {
  const { x, y } = unit
  const index = unit.getIndex(Math.round(frame / TICK_FRAMES))
  const earlierIndex = Math.max(0, index - SETTLING_TICKS)
  return x[index] === x[earlierIndex] && y[index] === y[earlierIndex] && (x[index] !== x[0] || y[index] !== y[0])
}

export interface ScreenClick {
  readonly frame: Frame
  readonly position: Pixel
}

export interface ScreenEvidence {
  /** The weighted mean of the selected units' simulated positions, and their root mean square distance from it. */
  readonly centerX: number
  readonly centerY: number
  readonly spread: number
  /** The fraction of the weight that belongs to settled units. */
  readonly settledFraction: number
  readonly previousClick: ScreenClick | null
  readonly nextClick: ScreenClick | null
}

/** Returns a function that computes the evidence of a select command once, and caches it. */
export function createScreenEvidenceLookup({
  game,
  getTimeline,
}: RefinementContext): (selectCommand: SelectCommand) => ScreenEvidence {
  const clicksBySlot = new Map<number, ScreenClick[]>(game.players.map(({ slot }) => [slot, []]))
  for (const { command, frame, slot } of game.resolvedCommands)
    if (isClick(command) && isOnMap(game.terrain, command.position))
      clicksBySlot.get(slot)?.push({ frame, position: command.position })

  function computeEvidence({ frame, slot, members }: SelectCommand): ScreenEvidence {
    let sumX = 0
    let sumY = 0
    let sumOfSquares = 0
    let totalWeight = 0
    let settledWeight = 0
    for (const member of members) {
      const unit = getTimeline(member)
      if (!unit) continue
      const { x, y } = unit.trajectory.seekFrame(frame)
      const weight = isSettled(unit, frame) ? SETTLED_WEIGHT : 1
      sumX += weight * x
      sumY += weight * y
      sumOfSquares += weight * (x * x + y * y)
      totalWeight += weight
      if (weight > 1) settledWeight += weight
    }
    const centerX = sumX / totalWeight
    const centerY = sumY / totalWeight
    const clicks = clicksBySlot.get(slot) ?? []
    const nextIndex = findIndexAfter(clicks, frame - 1)
    const getClick = (index: number): ScreenClick | null =>
      index >= 0 && index < clicks.length && Math.abs(clicks[index].frame - frame) < MAX_CLICK_GAP_FRAMES
        ? clicks[index]
        : null
    const spread = Math.sqrt(Math.max(0, sumOfSquares / totalWeight - centerX ** 2 - centerY ** 2))
    return {
      centerX,
      centerY,
      spread,
      settledFraction: settledWeight / totalWeight,
      previousClick: getClick(nextIndex - 1),
      nextClick: getClick(nextIndex),
    }
  }

  const cache = new Map<SelectCommand, ScreenEvidence>()
  return (selectCommand) => cache.getOrInsertComputed(selectCommand, computeEvidence)
}
