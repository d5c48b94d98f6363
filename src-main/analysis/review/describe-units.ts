import type { Match } from '../model/match.ts'
import type { UnitType } from '../model/rules.ts'
import { getBaseLabel, getDefaultModeType } from '../model/unit-types.ts'
import type { Frame } from '../grid/coordinates.ts'
import { getPlayer } from '../model/sides.ts'
import { findKeyIndex } from '../tracking/snapshot.ts'
import { sumUnitValues } from '../model/unit-value.ts'
import type { UnitNameParam } from '../model/message.ts'

export const getPlayerName = (match: Match, slot: number): string => getPlayer(match, slot).name

/** Describes a count and a unit type: `a Zealot`, `an SCV`, `4 Factories`. */
export const describeUnitCount = (type: UnitType, count: number): UnitNameParam => ({ unit: getBaseLabel(type), count })

/** `describeForce` lists types until they cover this fraction of the force's value, up to `MAX_LISTED_TYPES`. */
const LISTED_VALUE_FRACTION = 0.85
const MAX_LISTED_TYPES = 3

/** Lists the highest-value groups in `types` (one type id per unit), such as `8 Dragoons and 4 Zealots`. */
export function describeForce(match: Match, types: readonly number[]): UnitNameParam[] {
  const { units } = match.rules
  const groups = [...Map.groupBy(types, (id) => getDefaultModeType(match.rules, units[id]))]
    .map(([type, members]) => ({
      unitCount: describeUnitCount(type, members.length),
      value: sumUnitValues(match, members),
    }))
    .sort((a, b) => b.value - a.value)
  let remainingValue = LISTED_VALUE_FRACTION * sumUnitValues(match, types)
  const lastIndex = groups.findIndex(({ value }) => (remainingValue -= value) <= 0)
  return groups.slice(0, Math.min(MAX_LISTED_TYPES, lastIndex + 1)).map(({ unitCount }) => unitCount)
}

export const getUnitTypesAtFrame = ({ tracks }: Match, units: readonly number[], frame: Frame): number[] =>
  units.map((unit) => tracks.keyType[findKeyIndex(tracks, unit, frame)])
