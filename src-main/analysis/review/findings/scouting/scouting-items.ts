// Lists the enemies' plans, and when the player first saw each.
import { getDistance, type Frame } from '../../../grid/coordinates.ts'
import { listUnitSpans, type UnitSpan } from '../../../economy/unit-spans.ts'
import type { Match } from '../../../model/match.ts'
import { describeUnit } from '../../../model/message-params.ts'
import { createMessage } from '../../../model/message.ts'
import { memoizeByObject } from '../../../memoize-by-object.ts'
import { getSides } from '../../../model/sides.ts'
import { areEnemies, type Player } from '../../../model/replay-info.ts'
import type { GameRules, UnitType } from '../../../model/rules.ts'
import { getBaseLabel, hasTrait, isArmy } from '../../../model/unit-types.ts'
import { getUnitPosition, isAliveAtFrame } from '../../../tracking/snapshot.ts'
import { compareByFrame } from '../../../tracking/timeline.ts'
import { computeAdvanceFraction, getBaseOwnerships, getNearestBaseDistances } from '../../bases/base-ownership.ts'
import { describeForce } from '../../describe-units.ts'
import { hasRecordedDeaths } from '../../fights/losses.ts'
import { describeLocation } from '../../locations.ts'
import type { ScoutingItem } from '../../review.ts'
import { secondsToFrames } from '../../samples.ts'
import { getBattles, type Battle } from '../battles/battles.ts'
import { findDensestPosition, listTypes, sumValues } from '../battles/forces.ts'
import type { PlayerContext } from '../review-context.ts'
import { findSightingFrame, findSightingFrames, type SightingQuery } from './sightings.ts'
import { getGameEndFrame } from '../../game-end.ts'

/** A building is a proxy if it is started this early, this far from its owner's bases. */
const MAX_PROXY_SECONDS = 6 * 60
const MIN_PROXY_DISTANCE_PIXELS = 1200
/** A building that exists for less time was canceled. */
const MIN_BUILDING_SECONDS = 30
/** After a building finishes, its first units or its workers' income take about this long. */
const GRACE_SECONDS = { tech: 30, proxy: 0, expansion: 90 }
/** An attack is seen in time if this long remains before it hits. */
const ATTACK_WARNING_SECONDS = 15
const MAX_APPROACH_SECONDS = 90
/** In minerals plus gas. */
const MIN_ATTACK_VALUE = 150
/** An attack has most of the army. With estimated positions, it must have this multiple of the part that stayed away. */
const MIN_ESTIMATED_ATTACK_RATIO = 2
/** Later, estimated battles are too often misdated for an attack's sighting to be judged. */
const MAX_ESTIMATED_ATTACK_SECONDS = 11 * 60
/** An attack is seen once this fraction of its value has been. */
const SEEN_ATTACK_FRACTION = 0.25

/** Returns the army types that need `building`, directly or through the unit that they morph from. */
function findUnlockedTypes({ units }: GameRules, building: number): UnitType[] {
  const isUnlocked = (type: UnitType): boolean =>
    type.requires.some((id) => id === building || (id !== type.id && isArmy(units[id]) && isUnlocked(units[id])))
  const labels = new Set(units.filter((type) => isArmy(type) && isUnlocked(type)).map(getBaseLabel))
  return units.filter((type) => isArmy(type) && hasTrait(type, 'playable') && labels.has(getBaseLabel(type)))
}

const getUnlockedTypeCache = memoizeByObject<GameRules, Map<number, UnitType[]>>(() => new Map())

export const listUnlockedTypes = (rules: GameRules, building: number): readonly UnitType[] =>
  getUnlockedTypeCache(rules).getOrInsertComputed(building, () => findUnlockedTypes(rules, building))

/** Whether `type` unlocks army units and is not one of the first buildings of every game, such as a Barracks. */
const isTechBuilding = (rules: GameRules, type: UnitType): boolean =>
  !hasTrait(type, 'addon') &&
  !hasTrait(type, 'townHall') &&
  type.requires.some((id) => {
    const required = rules.units[id]
    return hasTrait(required, 'building') && (required.supplyProvided === 0 || required.gas > 0)
  }) &&
  listUnlockedTypes(rules, type.id).length > 0

function isProxy(match: Match, owner: number, { type, frame, position }: UnitSpan): boolean {
  const canThreaten = type.groundWeapon !== null || listUnlockedTypes(match.rules, type.id).length > 0
  return (
    frame <= secondsToFrames(match, MAX_PROXY_SECONDS) &&
    canThreaten &&
    !hasTrait(type, 'townHall') &&
    getNearestBaseDistances(match, owner, position, frame).own >= MIN_PROXY_DISTANCE_PIXELS &&
    computeAdvanceFraction(match, owner, position, frame) >= 0.35
  )
}

/** Allies share their vision, so one search serves the whole team. */
const getSeenFrameCache = memoizeByObject<Match, Map<string, (Frame | null)[]>>(() => new Map())

function listBuildingItems({ match, player }: PlayerContext, enemy: Player): ScoutingItem[] {
  const { rules, tracks } = match
  const sidesKey = getSides(match, player.slot).join('')

  const allSpans = listUnitSpans(tracks, rules, enemy.slot)
  const spans = allSpans
    // In a state file, a building that morphs keeps its old type until it is finished.
    .map((span, index, all) =>
      !span.isCompleted && all[index + 1]?.unit === span.unit ? { ...span, type: all[index + 1].type } : span,
    )
    .filter(
      ({ type, frame, unit, isCompleted }) =>
        hasTrait(type, 'building') &&
        !isCompleted &&
        frame > 0 &&
        tracks.death[unit] - frame >= secondsToFrames(match, MIN_BUILDING_SECONDS),
    )
    .sort(compareByFrame)
  const items: Omit<ScoutingItem, 'seenFrame'>[] = []
  const queries: SightingQuery[] = []
  for (const span of spans) {
    const { type, frame, position, unit } = span
    const isExpansion =
      hasTrait(type, 'townHall') &&
      getBaseOwnerships(match).some(
        (ownership) =>
          ownership.frame === frame &&
          ownership.player === enemy.slot &&
          getDistance(ownership.base.position, position) < 128,
      )
    const kind = isExpansion
      ? 'expansion'
      : isProxy(match, enemy.slot, span)
        ? 'proxy'
        : isTechBuilding(rules, type)
          ? 'tech'
          : null
    if (!kind || (kind !== 'expansion' && items.some((item) => item.type === type.id && item.kind === kind))) continue
    queries.push({
      frame,
      endFrame: kind === 'tech' ? tracks.frames : Math.min(tracks.frames, tracks.death[unit]),
      units: [
        unit,
        ...(kind === 'tech' ? allSpans.filter((other) => other.type === type).map((other) => other.unit) : []),
      ],
      getWeight: (seenUnit, seenType) =>
        +(seenUnit === unit ? hasTrait(rules.units[seenType], 'building') : seenType === type.id),
    })
    const location = describeLocation(match, position, frame, player.slot)
    items.push({
      kind,
      owner: enemy.slot,
      type: type.id,
      name: createMessage('scouting.buildingName', { kind, unit: describeUnit(type), location: location.phrase }),
      position,
      frame,
      deadlineFrame: frame + type.buildFrames + secondsToFrames(match, GRACE_SECONDS[kind]),
    })
  }
  const seenFrames = getSeenFrameCache(match).getOrInsertComputed(`${sidesKey} ${enemy.slot}`, () =>
    findSightingFrames(match, player.slot, queries),
  )
  return items.map((item, index) => ({ ...item, seenFrame: seenFrames[index] }))
}

/** Returns the attack that led to `battle`, or null unless most of an enemy's army came from its half of the map. */
function findAttackItem({ match, player }: PlayerContext, battle: Battle): ScoutingItem | null {
  const { rules, tracks } = match
  const force = battle.enemyForce.filter(
    ({ unit, type }) => !hasTrait(rules.units[type], 'building') && isAliveAtFrame(tracks, unit, battle.frame),
  )
  const value = sumValues(force)
  const minRatio = tracks.source === 'exact' ? 1 : MIN_ESTIMATED_ATTACK_RATIO
  if (!battle.isAtHome || value < Math.max(MIN_ATTACK_VALUE, minRatio * sumValues(battle.absentEnemyForce))) return null
  const [{ owner }] = force
  const stepFrames = Math.round(rules.framesPerSecond)
  const getForceAt = (frame: Frame): typeof force =>
    force.map((combatant) => ({ ...combatant, position: getUnitPosition(tracks, combatant.unit, frame) }))
  const isAtHome = (frame: Frame): boolean =>
    2 *
      sumValues(
        getForceAt(frame).filter(({ position }) => computeAdvanceFraction(match, owner, position, frame) < 0.3),
      ) >=
    value
  const lastFrame = Math.floor(battle.frame / stepFrames) * stepFrames
  let frame = lastFrame
  while (!isAtHome(frame)) {
    frame -= 3 * stepFrames
    if (frame < Math.max(0, lastFrame - MAX_APPROACH_SECONDS * stepFrames)) return null
  }
  // An army that was seen at home shortly before it left is no surprise either.
  const valueByUnit = new Map(force.map((combatant) => [combatant.unit, combatant.value]))
  const seenFrame = findSightingFrame(match, player.slot, {
    frame: Math.max(0, frame - ATTACK_WARNING_SECONDS * stepFrames),
    endFrame: lastFrame,
    units: [...valueByUnit.keys()],
    getWeight: (unit) => valueByUnit.get(unit) ?? 0,
    minWeight: SEEN_ATTACK_FRACTION * value,
  })
  const [mainUnits] = [...Map.groupBy(force, ({ type }) => type).values()].sort((a, b) => sumValues(b) - sumValues(a))
  return {
    kind: 'attack',
    owner,
    type: mainUnits[0].type,
    name: createMessage('scouting.attackName', { force: describeForce(match, listTypes(force)) }),
    position: findDensestPosition(getForceAt(frame)),
    frame,
    seenFrame: Math.max(frame, seenFrame ?? lastFrame),
    deadlineFrame: Math.max(frame, battle.frame - secondsToFrames(match, ATTACK_WARNING_SECONDS)),
  }
}

export function listScoutingItems(context: PlayerContext): ScoutingItem[] {
  const { match, player } = context
  const attacks: ScoutingItem[] = []
  const lastFrame = hasRecordedDeaths(match) ? Infinity : secondsToFrames(match, MAX_ESTIMATED_ATTACK_SECONDS)
  for (const battle of getBattles(match, player.slot).filter(({ frame }) => frame <= lastFrame)) {
    const item = findAttackItem(context, battle)
    // An army that fights twice on one trip is one attack.
    if (item && item.frame > (attacks.at(-1)?.deadlineFrame ?? -1)) attacks.push(item)
  }
  const enemies = match.players.filter((other) => areEnemies(player, other))
  return [...enemies.flatMap((enemy) => listBuildingItems(context, enemy)), ...attacks]
    .filter((item) => item.deadlineFrame < getGameEndFrame(match) || item.seenFrame !== null)
    .sort(compareByFrame)
}
