// Attributes each death to an enemy from the tracks alone, for sources that do not record killers.
import type { Frame } from '../grid/coordinates.ts'
import { getLength } from '../grid/distances.ts'
import { areEnemies, type Player } from '../model/replay-info.ts'
import type { GameRules, UnitType } from '../model/rules.ts'
import { hasTrait } from '../model/unit-types.ts'
import { computeDamagePerSecond, getUsableWeapon } from '../combat/damage.ts'
import { findKeyIndex, interpolateCoordinate } from './snapshot.ts'
import { FLYING, NEVER, NO_UNIT, type UnitTracks } from './unit-tracks.ts'

/** Deaths in one window of this length share one spatial index. */
const WINDOW_FRAMES = 48
/** A killer is searched for in the victim's bucket and the eight around it. */
const BUCKET_SIZE_PIXELS = 448
/** Bounds the work per death. It is above the number of units that fit in a bucket in a real game. */
const MAX_UNITS_PER_BUCKET = 256
/** A candidate's weight falls by a factor of e for each such distance beyond its weapon range, plus its radius. */
const RANGE_DECAY_PIXELS = 32
const MAX_DECAY_EXPONENT = 6
/** Workers are armed but seldom attack. */
const WORKER_WEIGHT = 0.02

interface LocatedUnit {
  readonly unit: number
  readonly owner: number
  readonly type: UnitType
  readonly flags: number
  readonly x: number
  readonly y: number
  readonly radius: number
}

function locateUnit(tracks: UnitTracks, rules: GameRules, unit: number, frame: Frame): LocatedUnit {
  const key = findKeyIndex(tracks, unit, frame)
  const x = interpolateCoordinate(tracks, tracks.keyX, unit, key, frame)
  const y = interpolateCoordinate(tracks, tracks.keyY, unit, key, frame)
  const type = rules.units[tracks.keyType[key]]
  return { unit, owner: tracks.owner[unit], type, flags: tracks.keyFlags[key], x, y, radius: tracks.keyRadius[key] }
}

const getBucketKey = (x: number, y: number): number =>
  Math.floor(y / BUCKET_SIZE_PIXELS) * 1024 + Math.floor(x / BUCKET_SIZE_PIXELS)

/** Returns the rate at which `attacker` is expected to damage `victim`, or 0 if it is far out of range. */
function computeAttackWeight(rules: GameRules, attacker: LocatedUnit, victim: LocatedUnit): number {
  const weapon = getUsableWeapon(attacker.type, attacker.flags, victim.type, victim.flags & FLYING ? 'air' : 'ground')
  if (!weapon) return 0
  const reach = weapon.maxRange + attacker.type.box[0] + victim.type.box[0]
  const excessDistance = Math.max(0, getLength(attacker.x - victim.x, attacker.y - victim.y) - reach)
  const exponent = excessDistance / (RANGE_DECAY_PIXELS + attacker.radius / 2)
  if (exponent > MAX_DECAY_EXPONENT) return 0
  const damageRate = computeDamagePerSecond(rules, attacker.type, weapon, victim.type)
  return damageRate * Math.exp(-exponent) * (hasTrait(attacker.type, 'worker') ? WORKER_WEIGHT : 1)
}

/** Returns the unit with the highest weight among those of the type with the highest total weight. */
function selectKiller(rules: GameRules, victim: LocatedUnit, enemies: readonly LocatedUnit[]): number {
  const groups = new Map<UnitType, { totalWeight: number; maxWeight: number; unit: number }>()
  for (const enemy of enemies) {
    const weight = computeAttackWeight(rules, enemy, victim)
    if (!weight) continue
    const group = groups.getOrInsert(enemy.type, { totalWeight: 0, maxWeight: weight, unit: enemy.unit })
    group.totalWeight += weight
    if (weight > group.maxWeight) Object.assign(group, { maxWeight: weight, unit: enemy.unit })
  }
  return [...groups.values()].sort((a, b) => b.totalWeight - a.totalWeight)[0]?.unit ?? NO_UNIT
}

/**
 * Returns `tracks` with `killer` set for each death that has an armed enemy in or near weapon range.
 * Owners that are not in `players` are enemies of all others.
 */
export function addLikelyKillers(tracks: UnitTracks, rules: GameRules, players: readonly Player[]): UnitTracks {
  const { death, firstKey, keyFrame } = tracks
  const playersBySlot = new Map(players.map((player) => [player.slot, player]))
  const isEnemy = (slot: number, otherSlot: number): boolean => {
    const [player, otherPlayer] = [playersBySlot.get(slot), playersBySlot.get(otherSlot)]
    return player && otherPlayer ? areEnemies(player, otherPlayer) : slot !== otherSlot
  }
  const units = [...death.keys()]
  const pendingUnits = units.toSorted((a, b) => keyFrame[firstKey[b]] - keyFrame[firstKey[a]])
  const nonDeathEndUnits = new Set(tracks.nonDeathEndUnits)
  const victims = units
    .filter((unit) => death[unit] !== NEVER && !nonDeathEndUnits.has(unit))
    .sort((a, b) => death[a] - death[b])
  const killer = new Int32Array(tracks.count).fill(NO_UNIT)
  let aliveUnits: number[] = []
  for (const windowVictims of Map.groupBy(victims, (unit) => Math.ceil(death[unit] / WINDOW_FRAMES)).values()) {
    const frame = death[windowVictims[0]] - 1
    while (pendingUnits.length && keyFrame[firstKey[pendingUnits[pendingUnits.length - 1]]] <= frame)
      aliveUnits.push(pendingUnits.pop() as number)
    aliveUnits = aliveUnits.filter((unit) => death[unit] > frame)
    const buckets = new Map<number, LocatedUnit[]>()
    for (const unit of aliveUnits) {
      const located = locateUnit(tracks, rules, unit, frame)
      if (!located.type.groundWeapon && !located.type.airWeapon) continue
      const bucket = buckets.getOrInsert(getBucketKey(located.x, located.y), [])
      if (bucket.length < MAX_UNITS_PER_BUCKET) bucket.push(located)
    }
    for (const unit of windowVictims) {
      const victim = locateUnit(tracks, rules, unit, death[unit] - 1)
      const enemies: LocatedUnit[] = []
      for (const dy of [-BUCKET_SIZE_PIXELS, 0, BUCKET_SIZE_PIXELS])
        for (const dx of [-BUCKET_SIZE_PIXELS, 0, BUCKET_SIZE_PIXELS])
          for (const candidate of buckets.get(getBucketKey(victim.x + dx, victim.y + dy)) ?? [])
            if (candidate.owner !== victim.owner && isEnemy(candidate.owner, victim.owner)) enemies.push(candidate)
      killer[unit] = selectKiller(rules, victim, enemies)
    }
  }
  return { ...tracks, killer }
}
