import type { Match } from '../../model/match.ts'
import type { GameRules, UnitType } from '../../model/rules.ts'
import { getDefaultModeType, hasTrait } from '../../model/unit-types.ts'
import type { Frame } from '../../grid/coordinates.ts'
import { findSampleIndex, type Economy } from '../../economy/economy.ts'
import { createInputError } from '../../input-error.ts'
import { getPlayer } from '../../model/sides.ts'
import { isAliveAtFrame, findKeyIndex } from '../../tracking/snapshot.ts'
import { COMPLETED } from '../../tracking/unit-tracks.ts'
import { findPlayerStart, getEntrances } from '../starts.ts'
import type { WallRules } from '../wall-rules.ts'
import type { PlayerSituation } from '../wall.ts'
import { getRemovedNeutrals, getIntervalsAt, getBuildingIntervals } from './building-intervals.ts'
import { findFirstEnemyFrame } from './first-enemy.ts'
import { getMapAtFrame } from './map-at-frame.ts'

/** Returns the frame at which `unit` is complete; `frame` if it already is. */
function findCompletionFrame({ tracks, rules }: Match, unit: number, frame: Frame): Frame {
  let key = findKeyIndex(tracks, unit, frame)
  for (let laterKey = key; laterKey < tracks.firstKey[unit + 1]; laterKey++)
    if (tracks.keyFlags[laterKey] & COMPLETED) return Math.max(frame, tracks.keyFrame[laterKey])
  // The unit is destroyed or cancelled first, or the game ends.
  while (key > tracks.firstKey[unit] && tracks.keyType[key - 1] === tracks.keyType[key]) key--
  return Math.max(frame, tracks.keyFrame[key] + rules.units[tracks.keyType[key]].buildFrames)
}

/** Returns the building types that `type` has morphed from, such as the Lair and the Hatchery for a Hive. */
function listOriginalTypes(rules: GameRules, wallRules: WallRules, type: UnitType): number[] {
  const originalType = rules.units.at(wallRules.originalTypeByType[type.id] ?? type.builtBy ?? Infinity)
  return originalType && hasTrait(originalType, 'building') && !hasTrait(type, 'addon')
    ? [originalType.id, ...listOriginalTypes(rules, wallRules, originalType)]
    : []
}

/** Returns the index and the default-mode type of each unit that player `slot` has at `frame`. */
function listPlayerUnits({ tracks, rules }: Match, slot: number, frame: Frame): { unit: number; type: UnitType }[] {
  const units = []
  for (let unit = 0; unit < tracks.count; unit++)
    if (tracks.owner[unit] === slot && isAliveAtFrame(tracks, unit, frame))
      units.push({
        unit,
        type: getDefaultModeType(rules, rules.units[tracks.keyType[findKeyIndex(tracks, unit, frame)]]),
      })
  return units
}

export function getReadyFrameByType(
  match: Match,
  wallRules: WallRules,
  slot: number,
  frame: Frame,
): PlayerSituation['readyFrameByType'] {
  const readyFrameByType: Record<number, Frame> = {}
  for (const { unit, type } of listPlayerUnits(match, slot, frame)) {
    if (!hasTrait(type, 'building')) continue
    readyFrameByType[type.id] = Math.min(readyFrameByType[type.id] ?? Infinity, findCompletionFrame(match, unit, frame))
    for (const originalType of listOriginalTypes(match.rules, wallRules, type)) readyFrameByType[originalType] = frame
  }
  return readyFrameByType
}

/** Returns the state of player `slot` at `frame` that a wall check or search needs. `economy` supplies the bank and the supply. */
export function getPlayerSituation(
  match: Match,
  wallRules: WallRules,
  slot: number,
  frame: Frame,
  economy?: Economy,
): PlayerSituation {
  const { tracks, rules } = match
  const start = findPlayerStart(match, slot)
  const { name, race } = getPlayer(match, slot)
  if (!start) throw createInputError('wall.playerWithoutStart', { player: name })
  const units = listPlayerUnits(match, slot, frame)
  const standing = getIntervalsAt(getBuildingIntervals(match, slot), frame).map(({ unit, building }) => {
    const completionFrame = findCompletionFrame(match, unit, frame)
    // A building keeps its hit points and its creep while it morphs.
    const isMorph = listOriginalTypes(rules, wallRules, rules.units[building.type]).length > 0
    return completionFrame > frame && !isMorph ? { ...building, completionFrame } : building
  })
  const series = economy?.players.find((player) => player.slot === slot)?.series
  const [minerals, supplyUsed, supplyCap] = (['minerals', 'supplyUsed', 'supplyCap'] as const).map(
    (name) => economy && series?.[name].values[findSampleIndex(economy, frame)],
  )
  const pendingGains = units
    .filter(({ type }) => type.supplyProvided > 0 && listOriginalTypes(rules, wallRules, type).length === 0)
    .map(({ unit, type }) => ({ frame: findCompletionFrame(match, unit, frame), supply: type.supplyProvided }))
    .filter((gain) => gain.frame > frame)
  const outerEntrance = getEntrances(match, start).at(-1)?.center ?? start.position
  return {
    source: tracks.source,
    frame,
    start: start.tile,
    standing,
    readyFrameByType: getReadyFrameByType(match, wallRules, slot, frame),
    rusherFrames: units
      .filter(({ type }) => type.id === wallRules.races[race].rusher)
      .map(({ unit }) => findCompletionFrame(match, unit, frame))
      .sort((a, b) => a - b),
    workers: units.filter(({ type }) => hasTrait(type, 'worker')).length,
    minerals,
    supplyGains:
      supplyCap === undefined ? undefined : [{ frame, supply: supplyCap - (supplyUsed ?? 0) }, ...pendingGains],
    gone: getRemovedNeutrals(match, frame),
    map: getMapAtFrame(match, wallRules, frame),
    firstEnemy: findFirstEnemyFrame(match, wallRules, slot, start, outerEntrance),
  }
}
