// The unit state of a running game, as one bot reports it, with a memory of the enemies that are out of sight.
import { DRIFT_SECONDS } from '../forecast/drift.ts'
import { getDistance, TILE_SIZE, type Frame, type Pixel } from '../grid/coordinates.ts'
import type { MapData } from '../model/map-data.ts'
import type { GameRules, UnitType } from '../model/rules.ts'
import type { Cast } from '../model/spells.ts'
import { hasTrait } from '../model/unit-types.ts'
import { isActive } from '../combat/damage.ts'
import { CLOAKED, FLYING, NEVER, type FinishedUpgrade } from '../tracking/unit-tracks.ts'
import type { Sighting } from '../vision/unit-observation.ts'
import { VisibilityGrid } from '../vision/visibility-grid.ts'

export interface LiveUnit {
  readonly tag: number
  readonly owner: number
  readonly type: number
  readonly x: number
  readonly y: number
  /** `health` is the remaining fraction of hit points plus shields, and `shields` that of shields alone. */
  readonly health: number
  readonly shields: number
  flags: number
  /** The first frame at which the unit was reported with its current type. */
  frame: Frame
  /** The last frame at which the unit was visible, or null while it is. */
  lastSeenFrame: Frame | null
}

/** A circle that damages the player's units, for a danger that no unit or spell describes. */
export interface DangerZone {
  readonly center: Pixel
  readonly radius: number
  readonly damagePerSecond: number
  /** Both layers if omitted. */
  readonly layer?: 'ground' | 'air'
}

export interface StateUpdate {
  readonly frame: Frame
  readonly units: readonly LiveUnit[]
  /** Whether `units` holds every visible unit, instead of only those that changed. */
  readonly isComplete: boolean
  /** The tags of the units that left sight, and of those that died. */
  readonly hidden: readonly number[]
  readonly destroyed: readonly number[]
  /** Indexes into the map's neutrals. */
  readonly destroyedNeutrals: readonly number[]
  readonly upgrades: readonly Omit<FinishedUpgrade, 'frame'>[]
  /** Each of the following replaces the previous value, unless it is undefined. */
  readonly casts?: readonly Cast[]
  readonly dangers?: readonly DangerZone[]
  readonly creep?: Uint8Array
}

/** A mobile enemy is forgotten after this time, which is the longest that the forecast models. */
const MAX_MEMORY_SECONDS = Math.max(...DRIFT_SECONDS)
/** Bounds the memory if tags never repeat. The enemies that were seen longest ago are forgotten first. */
const MAX_REMEMBERED_UNITS = 2000
/** The forecast gives an old sighting little weight, so the oldest are dropped beyond this count. */
const MAX_SIGHTINGS = 4000
/** A unit last seen this close to the edge of sight may have walked out of it, so an empty position disproves nothing. */
const SIGHT_EDGE_PIXELS = 2 * TILE_SIZE

const canVanishInSight = (type: UnitType): boolean =>
  hasTrait(type, 'attacksOnlyBurrowed') || hasTrait(type, 'canCloak') || hasTrait(type, 'cloaked')

export class LiveState {
  readonly player: number
  readonly friendlySlots: ReadonlySet<number>
  frame: Frame = 0
  /** Increases with every update. */
  revision = 0
  /** The visible and the remembered units, by tag. */
  readonly units = new Map<number, LiveUnit>()
  /** The first report of each enemy in each of its types, oldest first, keyed by both. */
  readonly sightings = new Map<string, Sighting>()
  /** Only ever appended to. */
  readonly upgrades: FinishedUpgrade[] = []
  readonly neutralRemovalFrames: Frame[]
  /** 1 for each tile with creep, in row-major order. */
  readonly creep: Uint8Array
  casts: readonly Cast[] = []
  dangers: readonly DangerZone[] = []
  readonly #rules: GameRules
  readonly #sight: VisibilityGrid
  readonly #detection: VisibilityGrid

  constructor(rules: GameRules, map: MapData, player: number, allies: readonly number[]) {
    this.#rules = rules
    this.player = player
    this.friendlySlots = new Set([player, ...allies])
    this.neutralRemovalFrames = map.neutrals.map(() => NEVER)
    this.creep = new Uint8Array(map.width * map.height)
    this.#sight = new VisibilityGrid(map)
    this.#detection = new VisibilityGrid(map)
  }

  /** `update.frame` must not precede the current frame. Takes ownership of `update.units`. */
  applyUpdate(update: StateUpdate): void {
    const { frame, casts = this.casts, dangers = this.dangers, creep } = update
    const { units } = this
    if (update.isComplete) for (const unit of units.values()) unit.lastSeenFrame ??= this.frame
    for (const tag of update.hidden) {
      const unit = units.get(tag)
      if (unit) unit.lastSeenFrame ??= this.frame
    }
    for (const unit of update.units) {
      const previous = units.get(unit.tag)
      if (previous?.type === unit.type) unit.frame = previous.frame
      else this.#recordSighting(unit, frame)
      units.set(unit.tag, unit)
    }
    for (const tag of update.destroyed) units.delete(tag)
    for (const index of update.destroyedNeutrals)
      this.neutralRemovalFrames[index] = Math.min(this.neutralRemovalFrames[index], frame)
    for (const { slot, upgrade, level } of update.upgrades) {
      const known = this.upgrades.findLast((finished) => finished.slot === slot && finished.upgrade === upgrade)
      if (level > (known?.level ?? 0)) this.upgrades.push({ slot, upgrade, level, frame })
    }
    if (creep) this.creep.set(creep)
    this.casts = casts.filter(({ endFrame }) => frame < endFrame)
    this.dangers = dangers
    this.frame = frame
    this.revision++
    this.#updateMemory()
  }

  /** Returns the position of the friendly town hall nearest to `point`, or undefined if there is none. */
  findNearestTownHall(point: Pixel): Pixel | undefined {
    let nearest: Pixel | undefined
    for (const { owner, type, x, y } of this.units.values()) {
      if (!this.friendlySlots.has(owner) || !hasTrait(this.#rules.units[type], 'townHall')) continue
      if (!nearest || getDistance([x, y], point) < getDistance(nearest, point)) nearest = [x, y]
    }
    return nearest
  }

  #recordSighting({ tag, owner, type }: LiveUnit, frame: Frame): void {
    const key = `${tag} ${type}`
    if (this.friendlySlots.has(owner) || this.sightings.has(key)) return
    if (this.sightings.size === MAX_SIGHTINGS) this.sightings.delete(this.sightings.keys().next().value as string)
    this.sightings.set(key, { type, observedFrame: frame })
  }

  #updateMemory(): void {
    const { units, frame } = this
    const { framesPerSecond, units: types } = this.#rules
    const remembered: LiveUnit[] = []
    for (const unit of units.values())
      if (unit.lastSeenFrame === null) continue
      else if (this.friendlySlots.has(unit.owner)) units.delete(unit.tag)
      else remembered.push(unit)
    if (remembered.length === 0) return

    this.#computeSight()
    for (const unit of remembered) {
      const type = types[unit.type]
      const isInSight = this.#sight.isVisible(unit.x, unit.y)
      if (isInSight && (canVanishInSight(type) || hasTrait(type, 'mine'))) unit.flags |= CLOAKED
      const isDisproved = isInSight && (!(unit.flags & CLOAKED) || this.#detection.isVisible(unit.x, unit.y))
      const isExpired =
        frame - (unit.lastSeenFrame as Frame) > MAX_MEMORY_SECONDS * framesPerSecond &&
        !hasTrait(type, 'building') &&
        !hasTrait(type, 'mine')
      if (isDisproved || isExpired) units.delete(unit.tag)
    }
    if (remembered.length <= MAX_REMEMBERED_UNITS) return
    remembered.sort((a, b) => (b.lastSeenFrame as Frame) - (a.lastSeenFrame as Frame))
    for (const { tag } of remembered.slice(MAX_REMEMBERED_UNITS)) units.delete(tag)
  }

  /** Computes the tiles that are certainly seen and detected on: a subset of those that the game shows. */
  #computeSight(): void {
    this.#sight.clear()
    this.#detection.clear()
    for (const { owner, type, x, y, flags } of this.units.values()) {
      if (!this.friendlySlots.has(owner) || !isActive(flags)) continue
      const { sight, detection } = this.#rules.units[type]
      if (sight > SIGHT_EDGE_PIXELS) this.#sight.addObserver(x, y, sight - SIGHT_EDGE_PIXELS, (flags & FLYING) !== 0)
      if (detection > SIGHT_EDGE_PIXELS) this.#detection.addObserver(x, y, detection - SIGHT_EDGE_PIXELS, true)
    }
    for (const { spell, owner, position } of this.casts) {
      if (spell.effect.kind !== 'scan' || !this.friendlySlots.has(owner) || !position || !spell.area) continue
      for (const grid of [this.#sight, this.#detection])
        grid.addObserver(position[0], position[1], spell.area.radius - SIGHT_EDGE_PIXELS, true)
    }
  }
}
