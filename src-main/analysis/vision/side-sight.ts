import type { ActiveCast } from '../casts/active-casts.ts'
import type { FrameState } from '../casts/frame-state.ts'
import { getDistance, TILE_SIZE, type Pixel } from '../grid/coordinates.ts'
import type { Match } from '../model/match.ts'
import type { UnitType } from '../model/rules.ts'
import { getCollisionBox, hasTrait } from '../model/unit-types.ts'
import { ENEMY, FRIEND } from '../model/sides.ts'
import { isActive } from '../combat/damage.ts'
import { createRangeRegion, isInRangeRegion } from '../combat/range-region.ts'
import type { UpgradedStatsCache, UpgradedStatsLookup } from '../combat/upgraded-stats-cache.ts'
import type { Snapshot } from '../tracking/snapshot.ts'
import { findLatestEvent } from '../tracking/timeline.ts'
import { CLOAKED, COMPLETED, FLYING, HIDDEN } from '../tracking/unit-tracks.ts'
import { AttackerFinder } from './attacker-finder.ts'
import { isPowered } from './power.ts'
import { createObservedMask, listAlliedSightSources, type SightSources } from './sight-sources.ts'
import { VisibilityGrid } from './visibility-grid.ts'

/** Maximum sight range of a building under construction. */
const CONSTRUCTION_SIGHT_PIXELS = 128
/** An attack reveals this range around the attacker. */
const ATTACKER_REVEAL_PIXELS = TILE_SIZE

/** The tiles that one side sees and detects on, at the frame of the last `update`. */
export class SideSight {
  readonly visibility: VisibilityGrid
  /** By slot: 1 if the side keeps observations of that player's units. */
  readonly isObserved: Uint8Array
  readonly #detection: VisibilityGrid
  readonly #match: Match
  readonly #statsCache: UpgradedStatsCache
  readonly #sides: Int8Array
  readonly #sources: readonly SightSources[]
  /** By slot: 1 if the side sees through that player's units at the current frame. */
  readonly #isSource = new Uint8Array(256)
  readonly #attackerFinder: AttackerFinder
  /** The indexes of the watchtowers among the map's neutrals. */
  readonly #watchtowerIndexes: readonly number[]
  #radarPositions: Pixel[] = []

  constructor(
    match: Match,
    statsCache: UpgradedStatsCache,
    sides: Int8Array,
    sources: readonly SightSources[] = listAlliedSightSources(sides),
  ) {
    const { rules, terrain } = match
    const { seesUphill, watchtower } = rules.combat.vision
    this.#match = match
    this.#statsCache = statsCache
    this.#sides = sides
    this.#sources = sources
    this.isObserved = createObservedMask(sides, sources)
    this.visibility = new VisibilityGrid(terrain.map, seesUphill)
    this.#detection = new VisibilityGrid(terrain.map)
    this.#attackerFinder = new AttackerFinder(match, sides)
    this.#watchtowerIndexes = terrain.map.neutrals.flatMap(({ type }, index) =>
      rules.units[type].name === watchtower?.typeName ? index : [],
    )
  }

  update({ snapshot, casts }: FrameState): void {
    const getUpgradedStats = this.#statsCache.getLookup(snapshot.frame)
    this.#isSource.fill(0)
    for (const slot of findLatestEvent(this.#sources, snapshot.frame)?.slots ?? []) this.#isSource[slot] = 1
    this.visibility.clear()
    this.#detection.clear()
    this.#radarPositions = []
    this.#addUnits(snapshot, casts, getUpgradedStats)
    this.#addRevealedUnits(snapshot, casts)
    this.#addWatchtowers(snapshot)
    for (const { cast, center } of casts) {
      const { effect, area } = cast.spell
      if (effect.kind !== 'scan' || !this.#isSource[cast.owner] || !center || !area) continue
      this.#addObserver(center[0], center[1], area.radius, true)
      this.#detection.addObserver(center[0], center[1], area.radius, true)
    }
    this.#addAttackers(snapshot, getUpgradedStats)
  }

  /** Whether the side sees through the units of the player in `slot`. */
  hasSightOf(slot: number): boolean {
    return this.#isSource[slot] === 1
  }

  /** Whether a unit of `type` at (x, y) is on a visible tile. For a building, any one of its tiles is enough. */
  isInSight(type: UnitType, x: number, y: number): boolean {
    return (
      this.visibility.isVisible(x, y) ||
      (hasTrait(type, 'building') && this.visibility.isBoxVisible(getCollisionBox(type, [x, y])))
    )
  }

  /** Whether a unit with these `flags` needs no detector at (x, y), or has one. */
  isDetected(flags: number, x: number, y: number): boolean {
    return !(flags & CLOAKED) || this.#detection.isVisible(x, y)
  }

  /** Whether a unit with these `flags` at (x, y) shows on one of the side's radars. */
  isOnRadar(flags: number, x: number, y: number): boolean {
    if (this.#radarPositions.length === 0 || flags & CLOAKED) return false
    const range = this.#match.rules.combat.vision.radar?.range ?? 0
    return this.#radarPositions.some((position) => getDistance(position, [x, y]) <= range)
  }

  #addObserver(x: number, y: number, sight: number, isAirborne: boolean): void {
    this.visibility.addObserver(x, y, sight + this.#match.rules.combat.vision.marginTiles * TILE_SIZE, isAirborne)
  }

  #addUnits(snapshot: Snapshot, casts: readonly ActiveCast[], getUpgradedStats: UpgradedStatsLookup): void {
    const { frame, count, unit, owner, type, x, y, flags } = snapshot
    const radarTypeName = this.#match.rules.combat.vision.radar?.typeName
    const sharingUnits: number[] = []
    const blindSights = new Map<number, number>()
    for (const { cast, units } of casts) {
      const { effect } = cast.spell
      if (effect.kind === 'blind') blindSights.set(units[0], effect.sight)
      if (effect.kind === 'shareSight' && this.#isSource[cast.owner]) sharingUnits.push(units[0])
    }
    for (let row = 0; row < count; row++) {
      const isObserver =
        this.#isSource[owner[row]] === 1 || (sharingUnits.length > 0 && sharingUnits.includes(unit[row]))
      if (!isObserver || flags[row] & HIDDEN) continue
      const blindSight = blindSights.size > 0 ? blindSights.get(unit[row]) : undefined
      const stats = getUpgradedStats(owner[row], type[row])
      const isCompleted = (flags[row] & COMPLETED) !== 0
      const sight = isCompleted ? (blindSight ?? stats.sight) : Math.min(stats.sight, CONSTRUCTION_SIGHT_PIXELS)
      this.#addObserver(x[row], y[row], sight, (flags[row] & FLYING) !== 0 || hasTrait(stats, 'tall'))
      // The side also detects a unit that shares its sight.
      if (this.isObserved[owner[row]]) this.#detection.addObserver(x[row], y[row], 0, true)
      if (!isCompleted || blindSight !== undefined) continue
      if (stats.name === radarTypeName) this.#radarPositions.push([x[row], y[row]])
      if (stats.detection > 0 && isPowered(this.#match, unit[row], stats, frame))
        this.#detection.addObserver(x[row], y[row], stats.detection, true)
    }
  }

  /** Adds the tile of each unit that one of the side's `casts` reveals. */
  #addRevealedUnits({ count, unit, x, y, flags }: Snapshot, casts: readonly ActiveCast[]): void {
    for (const { cast, units } of casts) {
      const { effect } = cast.spell
      if (effect.kind !== 'reveal' || !this.#isSource[cast.owner]) continue
      for (let row = 0; row < count; row++) {
        if (flags[row] & HIDDEN || !units.includes(unit[row])) continue
        this.#addObserver(x[row], y[row], 0, true)
        if (effect.detects) this.#detection.addObserver(x[row], y[row], 0, true)
      }
    }
  }

  #addWatchtowers(snapshot: Snapshot): void {
    const { rules, terrain, tracks } = this.#match
    const { watchtower } = rules.combat.vision
    if (!watchtower) return
    for (const index of this.#watchtowerIndexes) {
      if (tracks.neutralRemovalFrames[index] <= snapshot.frame) continue
      const { type, position } = terrain.map.neutrals[index]
      const nearbySides = this.#listNearbySides(snapshot, rules.units[type], position, watchtower.captureRange)
      if (nearbySides.has(FRIEND) && !nearbySides.has(ENEMY))
        this.#addObserver(position[0], position[1], watchtower.sight, true)
    }
  }

  /** Returns the sides that have a ground unit within `maxRange` of the tower. */
  #listNearbySides(snapshot: Snapshot, tower: UnitType, position: Pixel, maxRange: number): Set<number> {
    const { count, owner, type, x, y, flags } = snapshot
    const nearbySides = new Set<number>()
    for (let row = 0; row < count; row++) {
      if (Math.abs(x[row] - position[0]) > 2 * maxRange || !isActive(flags[row]) || flags[row] & FLYING) continue
      const stats = this.#match.rules.units[type[row]]
      const region = createRangeRegion(tower, position, stats, { minRange: 0, maxRange })
      if (!hasTrait(stats, 'building') && isInRangeRegion(region, x[row], y[row]))
        nearbySides.add(this.#sides[owner[row]])
    }
    return nearbySides
  }

  #addAttackers(snapshot: Snapshot, getUpgradedStats: UpgradedStatsLookup): void {
    const { x, y, flags } = snapshot
    const canBeRevealed = (row: number): boolean =>
      !this.visibility.isVisible(x[row], y[row]) && this.isDetected(flags[row], x[row], y[row])
    for (const row of this.#attackerFinder.findAttackerRows(snapshot, this.#isSource, getUpgradedStats, canBeRevealed))
      this.#addObserver(x[row], y[row], ATTACKER_REVEAL_PIXELS, (flags[row] & FLYING) !== 0)
  }
}
