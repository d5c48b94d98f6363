import type { Frame, Pixel } from '../grid/coordinates.ts'
import { memoizeByObject } from '../memoize-by-object.ts'
import { getGroundLevel } from '../model/ground-level.ts'
import type { Match } from '../model/match.ts'
import { isInPowerField } from '../model/power-field.ts'
import type { UnitType } from '../model/rules.ts'
import { hasTrait } from '../model/unit-types.ts'
import { findKeyIndex, getUnitPosition } from '../tracking/snapshot.ts'
import { COMPLETED } from '../tracking/unit-tracks.ts'

/** Returns a function that lists the power sources whose field has covered, or will cover, a building. */
const getSourceLister = memoizeByObject(({ rules, tracks, terrain: { map } }: Match) => {
  const sources = [...tracks.owner.keys()].filter((unit) =>
    hasTrait(rules.units[tracks.keyType[tracks.firstKey[unit]]], 'givesPower'),
  )
  const sourcesByBuilding: number[][] = []
  const { powerField } = rules.combat
  const getLevel = ([x, y]: Pixel): number => getGroundLevel(map, x, y)
  const canPower = (source: number, building: number): boolean => {
    const [sourceCenter, buildingCenter] = [getUnitPosition(tracks, source, 0), getUnitPosition(tracks, building, 0)]
    return (
      tracks.owner[source] === tracks.owner[building] &&
      isInPowerField(powerField, sourceCenter, buildingCenter) &&
      (powerField.reachesHigherGround || getLevel(sourceCenter) >= getLevel(buildingCenter))
    )
  }
  return (building: number): number[] =>
    (sourcesByBuilding[building] ??= sources.filter((source) => canPower(source, building)))
})

/**
 * Whether `unit`, whose type is `type`, has power at `frame` or needs none. A building can only be placed with power,
 * so if no source has ever covered it, the tracks lack that source and the building counts as powered.
 */
export function isPowered(match: Match, unit: number, type: UnitType, frame: Frame): boolean {
  const { tracks } = match
  // An estimated death of a power source is too often wrong to call a defense harmless.
  if (!hasTrait(type, 'needsPower') || (tracks.source === 'estimated' && !tracks.hasRecordedLifecycles)) return true
  let hasLostSource = false
  for (const source of getSourceLister(match)(unit)) {
    if (tracks.keyFrame[tracks.firstKey[source]] > frame) continue
    if (frame >= tracks.death[source]) hasLostSource = true
    else if (tracks.keyFlags[findKeyIndex(tracks, source, frame)] & COMPLETED) return true
  }
  return !hasLostSource
}
