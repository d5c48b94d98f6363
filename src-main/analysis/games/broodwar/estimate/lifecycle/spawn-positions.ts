import { hasTrait } from '../../../../model/unit-types.ts'
import { toCell, getCellCenter, type Pixel } from '../../../../grid/coordinates.ts'
import { findNearestCell } from '../../../../grid/nearest-cell.ts'
import { hasCell } from '../../../../terrain/tile-masks.ts'
import type { TaggedUnit } from '../commands/command-log.ts'
import { getStartLocation, type EstimationInput } from '../estimation-input.ts'
import { UNIT } from '../ids.ts'
import { getFormAtFrame, getCompletionFrame, getBuildingPosition, type UnitLifecycle } from './unit-lifecycle.ts'

/**
 * Maps each larva to its hatchery. Players usually select a hatchery just before its larvae, and larvae selected
 * together share one. The fallback is the hatchery last assigned for the same owner.
 */
function findHatcheries(
  { taggedUnits }: EstimationInput,
  lifecycleByUnit: ReadonlyMap<TaggedUnit, UnitLifecycle>,
): Map<TaggedUnit, UnitLifecycle> {
  const hatcheryByLarva = new Map<TaggedUnit, UnitLifecycle>()
  const larvae = taggedUnits.flatMap((taggedUnit) => {
    const firstForm = lifecycleByUnit.get(taggedUnit)?.forms[0]
    return firstForm?.type.id === UNIT.egg
      ? [{ taggedUnit, selections: taggedUnit.selections.filter(({ frame }) => frame <= firstForm.frame) }]
      : []
  })
  for (const { taggedUnit, selections } of larvae) {
    for (const { previousSingleUnit, frame, members } of selections) {
      const lifecycle = previousSingleUnit && lifecycleByUnit.get(previousSingleUnit)
      if (lifecycle && members.length <= 3 && hasTrait(getFormAtFrame(lifecycle, frame).type, 'townHall'))
        hatcheryByLarva.set(taggedUnit, lifecycle)
    }
  }
  const latestHatcheryBySlot = new Map<number, UnitLifecycle>()
  for (const { taggedUnit, selections } of larvae) {
    const coSelectedLarva = selections.flatMap(({ members }) => members).find((member) => hatcheryByLarva.has(member))
    const hatchery =
      hatcheryByLarva.get(taggedUnit) ??
      (coSelectedLarva && hatcheryByLarva.get(coSelectedLarva)) ??
      latestHatcheryBySlot.get(taggedUnit.owner)
    if (!hatchery) continue
    hatcheryByLarva.set(taggedUnit, hatchery)
    latestHatcheryBySlot.set(taggedUnit.owner, hatchery)
  }
  return hatcheryByLarva
}

/**
 * Sets each unit's `position` to the nearest passable cell at the exit of its producer, and resolves `producer` for
 * Zerg units.
 */
export function assignSpawnPositions(
  game: EstimationInput,
  lifecycles: readonly UnitLifecycle[],
  lifecycleByUnit: ReadonlyMap<TaggedUnit, UnitLifecycle>,
): void {
  const { terrain } = game
  const hatcheryByLarva = findHatcheries(game, lifecycleByUnit)
  for (const lifecycle of lifecycles) {
    const { type, frame, position } = lifecycle.forms[0]
    if (position || (frame === 0 && lifecycle.position[0])) continue
    const larva = type.id === UNIT.egg ? lifecycle.taggedUnit : type.race === 'Zerg' ? lifecycle.producer : null
    const producer = larva
      ? hatcheryByLarva.get(larva)
      : lifecycle.producer
        ? lifecycleByUnit.get(lifecycle.producer)
        : undefined
    const completionFrame = getCompletionFrame(lifecycle)
    const [x, y] = producer ? getBuildingPosition(producer, completionFrame) : getStartLocation(game, lifecycle.slot)
    const exitPosition: Pixel = [x - 32 + ((frame * 7) % 64), y + 56]
    const cell = findNearestCell(
      terrain,
      toCell(exitPosition),
      (column, row) => hasCell(terrain.clearance, column, row),
      16,
    )
    lifecycle.producer = producer?.taggedUnit ?? lifecycle.producer
    lifecycle.position = cell ? getCellCenter(cell) : [x, y]
  }
}
