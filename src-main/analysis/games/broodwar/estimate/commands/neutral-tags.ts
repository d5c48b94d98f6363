import type { MapData } from '../../../../model/map-data.ts'
import { NEUTRAL_PLAYER, START_LOCATION, type PlacedUnit, type Scenario } from '../../map/chk.ts'
import type { TaggedUnit } from './command-log.ts'

export interface NeutralTags {
  /** The number of unit indexes allocated to the map's own units. */
  readonly count: number
  /** The allocation rank of each entry of `map.neutrals`. */
  readonly allocationRanks: readonly number[]
  /**
   * Each tagged map unit's index in `map.neutrals`, or -1 for a critter or another map unit that is not an obstacle.
   */
  readonly neutralIndexByUnit: ReadonlyMap<TaggedUnit, number>
}

/**
 * Identifies the tags of the map's units. The game creates them first, in file order, so their file order gives their
 * allocation ranks.
 */
export function findNeutralTags(scenario: Scenario, map: MapData, taggedUnits: readonly TaggedUnit[]): NeutralTags {
  const createdUnits = [
    ...scenario.unitSprites,
    ...scenario.units.filter(({ type, owner }) => type !== START_LOCATION && owner === NEUTRAL_PLAYER),
  ]
  let rank = -1
  const allocationRanks = map.neutrals.map(({ type, position: [x, y] }) => {
    const isSameUnit = (unit: PlacedUnit): boolean =>
      unit.type === type && unit.position[0] === x && unit.position[1] === y
    do rank++
    while (rank < createdUnits.length && !isSameUnit(createdUnits[rank]))
    return rank
  })
  const neutralIndexByRank = new Map(allocationRanks.map((rank, neutralIndex) => [rank, neutralIndex]))
  const neutralIndexByUnit = new Map<TaggedUnit, number>()
  for (const taggedUnit of taggedUnits) {
    if (taggedUnit.generation === 1 && !taggedUnit.previousHolder && taggedUnit.allocationRank < createdUnits.length)
      neutralIndexByUnit.set(taggedUnit, neutralIndexByRank.get(taggedUnit.allocationRank) ?? -1)
  }
  return { count: createdUnits.length, allocationRanks, neutralIndexByUnit }
}
