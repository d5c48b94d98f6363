import type { ActiveCast } from '../casts/active-casts.ts'
import { createStatsLookup, type UpgradedStatsCache, type UpgradedStatsLookup } from '../combat/upgraded-stats-cache.ts'
import type { Pixel } from '../grid/coordinates.ts'
import { memoizeByObject } from '../memoize-by-object.ts'
import type { Match } from '../model/match.ts'
import type { GameRules, UnitType } from '../model/rules.ts'
import { ENEMY, FRIEND, getSides } from '../model/sides.ts'
import type { Viewpoint } from '../model/threat-query.ts'
import { getUnitTypeById, hasTrait } from '../model/unit-types.ts'
import type { Snapshot } from '../tracking/snapshot.ts'
import { CLOAKED, COMPLETED, FLYING, HIDDEN } from '../tracking/unit-tracks.ts'
import type { KnownUnit } from '../vision/unit-observation.ts'
import { isPowered } from '../vision/power.ts'
import type { VisionModel } from '../vision/vision-model.ts'
import { isMining } from './mining.ts'

/** A known enemy with its upgrades, or a what-if unit, whose `unit` and `owner` are null. */
export interface Enemy extends Omit<KnownUnit, 'unit' | 'owner' | 'type' | 'health'> {
  readonly unit: number | null
  readonly owner: number | null
  readonly stats: UnitType
}

/** The enemies and casts that a viewpoint knows of at its frame. */
export interface ThreatContext {
  readonly match: Match
  /** The enemies that are armed or detect, except mining workers and buildings without power. */
  readonly enemies: readonly Enemy[]
  readonly casts: readonly ActiveCast[]
  readonly getEnemyStats: UpgradedStatsLookup
  /** All units. Unless `isOmniscient` is set, only the viewer's rows and those of `listFriendlyRows` may be read. */
  readonly snapshot: Snapshot | null
  /** Returns the rows of the viewer's side, without the allies that are out of the viewer's sight. */
  readonly listFriendlyRows: () => number[]
  readonly isOmniscient: boolean
}

/** The bits of a unit type's role. */
const [THREATENS, WORKER, TOWN_HALL] = [1, 2, 4]

const getRolesByType = memoizeByObject(({ units }: GameRules) =>
  Uint8Array.from(
    units,
    (type) =>
      (type.groundWeapon || type.airWeapon || type.detection > 0 ? THREATENS : 0) |
      (hasTrait(type, 'worker') ? WORKER : 0) |
      (hasTrait(type, 'townHall') ? TOWN_HALL : 0),
  ),
)

const isThreatening = (role: number, x: number, y: number, townHalls: readonly Pixel[]): boolean =>
  (role & THREATENS) !== 0 && !(role & WORKER && isMining(x, y, townHalls))

/** A route reads dozens of frames, so this creates no object for the many units that threaten nothing. */
function listActualEnemies(match: Match, snapshot: Snapshot, player: number, getStats: UpgradedStatsLookup): Enemy[] {
  const { frame, count, unit, owner, type, x, y, radius, flags } = snapshot
  const [roles, sides] = [getRolesByType(match.rules), getSides(match, player)]
  const townHalls: Pixel[] = []
  for (let row = 0; row < count; row++)
    if (roles[type[row]] & TOWN_HALL && sides[owner[row]] === ENEMY) townHalls.push([x[row], y[row]])
  const enemies: Enemy[] = []
  for (let row = 0; row < count; row++) {
    if (sides[owner[row]] !== ENEMY || flags[row] & HIDDEN) continue
    if (!isThreatening(roles[type[row]], x[row], y[row], townHalls)) continue
    const stats = getStats(owner[row], type[row])
    if (!isPowered(match, unit[row], stats, frame)) continue
    enemies.push({
      unit: unit[row],
      owner: owner[row],
      stats,
      position: [x[row], y[row]],
      radius: radius[row],
      flags: flags[row],
      observedFrame: frame,
      remembered: false,
      weight: 1,
    })
  }
  return enemies
}

function listKnownEnemies(match: Match, knownEnemies: readonly KnownUnit[], getStats: UpgradedStatsLookup): Enemy[] {
  const roles = getRolesByType(match.rules)
  const townHalls = knownEnemies.filter(({ type }) => roles[type] & TOWN_HALL).map(({ position }) => position)
  const enemies: Enemy[] = []
  for (const { unit, owner, type, position, radius, flags, observedFrame, remembered, weight } of knownEnemies) {
    if (!isThreatening(roles[type], position[0], position[1], townHalls)) continue
    const stats = getStats(owner, type)
    if (isPowered(match, unit, stats, observedFrame))
      enemies.push({ unit, owner, stats, position, radius, flags, observedFrame, remembered, weight })
  }
  return enemies
}

function listWhatIfEnemies(rules: GameRules, { frame: observedFrame, whatIf = [] }: Viewpoint): Enemy[] {
  return whatIf.map(({ type, position }) => {
    const stats = getUnitTypeById(rules, type)
    const flags =
      COMPLETED | (hasTrait(stats, 'attacksOnlyBurrowed') ? CLOAKED : 0) | (hasTrait(stats, 'flyer') ? FLYING : 0)
    return { unit: null, owner: null, stats, position, radius: 0, flags, observedFrame, remembered: false, weight: 1 }
  })
}

export function createThreatContext(
  match: Match,
  vision: VisionModel,
  statsCache: UpgradedStatsCache,
  viewpoint: Viewpoint,
): ThreatContext {
  const { frame, player, view } = viewpoint
  const whatIfEnemies = listWhatIfEnemies(match.rules, viewpoint)
  if (player === null) {
    const getEnemyStats = createStatsLookup(match.rules, [])
    return {
      match,
      enemies: whatIfEnemies,
      casts: [],
      getEnemyStats,
      snapshot: null,
      listFriendlyRows: () => [],
      isOmniscient: true,
    }
  }
  const state = vision.getViewedState(viewpoint)
  const knowledge = view === 'known' ? vision.getKnowledge(player, frame) : null
  const getEnemyStats = knowledge?.getEnemyStats ?? statsCache.getLookup(frame)
  const enemies = knowledge
    ? listKnownEnemies(match, vision.getKnownEnemies(viewpoint), getEnemyStats)
    : listActualEnemies(match, state.snapshot, player, getEnemyStats)
  enemies.push(...whatIfEnemies)
  const { casts } = knowledge ?? state
  const { snapshot } = state
  const listFriendlyRows = (): number[] => {
    const [sides, observedSlots] = [getSides(match, player), vision.getObservedSlots(viewpoint)]
    const isInSight = (row: number): boolean =>
      !observedSlots.includes(snapshot.owner[row]) ||
      knowledge?.observations.find(({ unit }) => unit === snapshot.unit[row])?.observedFrame === snapshot.frame
    const rows: number[] = []
    for (let row = 0; row < snapshot.count; row++)
      if (sides[snapshot.owner[row]] === FRIEND && isInSight(row)) rows.push(row)
    return rows
  }
  return { match, enemies, casts, getEnemyStats, snapshot, listFriendlyRows, isOmniscient: !knowledge }
}
