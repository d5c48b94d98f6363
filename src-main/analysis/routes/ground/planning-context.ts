import type { Message } from '../../model/message.ts'
import { findCoverageGaps } from '../../model/unit-coverage.ts'
import type { Match } from '../../model/match.ts'
import type { UnitType } from '../../model/rules.ts'
import { getUnitTypeById } from '../../model/unit-types.ts'
import type { ThreatModel } from '../../threat/threat-model.ts'
import type { Viewpoint } from '../../model/threat-query.ts'
import { ThreatRaster } from '../../threat/threat-raster.ts'
import type { ThreatSource } from '../../threat/threat-source.ts'
import { getBlockers, listViewedBuildings } from './blockers.ts'
import type { Blocker } from './collision-checker.ts'
import { getCliffMode } from './cliff-modes.ts'
import { createSpeedLookup, type CreepEstimator, type SpeedLookup } from './creep-speed.ts'
import { canFly, createQueueLookup, mergeGroup, type QueueLookup } from './group.ts'
import { MovementCache, type Movement } from './movement-cache.ts'
import { addUncertaintyMargins } from './uncertainty-margins.ts'

/** The obstacles and the threat that apply to one unit type at one frame. */
export interface PlanningContext extends Movement {
  readonly match: Match
  /** The unit type, with its owner's upgrades applied. For a group, see `mergeGroup`. */
  readonly unit: UnitType
  /** The number of units that splash can hit: the members that move on the same layer as `unit`. */
  readonly groupSize: number
  /** Returns the damage per second in each walk cell. `sources` lists the contributing enemies. */
  readonly getThreat: () => Float32Array
  readonly sources: readonly ThreatSource[]
  /** Why the threat may lack enemies. */
  readonly gaps: readonly Message[]
  /** Returns the threat with uncertainty margins around estimated units, or that of `getThreat` if there are none. */
  readonly getThreatWithMargins: () => Float32Array
  /** Null unless several units walk together. */
  readonly getQueueFrames: QueueLookup | null
  /** Null if the unit moves at `unit.speed` everywhere. */
  readonly getSpeed: SpeedLookup | null
  /** The frames that crossing a cliff adds, for the member that it delays most. */
  readonly cliffDelayFrames: number
}

/**
 * A bot asks about several unit types in each frame. Each cached context takes four bytes per cell. Must be less than
 * the capacity of `MovementCache`, so that no cached context has a released grid.
 */
const MAX_CACHED_CONTEXTS = 6

/**
 * Creates planning contexts and caches the parts that rarely change. Buffers are reused, so a context is valid only
 * until the next one is requested.
 */
export class PlanningContextFactory {
  readonly #match: Match
  readonly #threatModel: ThreatModel
  readonly #estimateCreep?: CreepEstimator
  readonly #movementCache: MovementCache
  #raster?: ThreatRaster
  #marginRaster?: ThreatRaster
  #margins?: { readonly sources: readonly ThreatSource[]; readonly values: Float32Array }
  /** The contexts of one viewpoint, by unit types. The context with index `i` has its threat in `#threatBuffers[i]`. */
  readonly #contexts = new Map<string, PlanningContext>()
  readonly #threatBuffers: Float32Array[] = []
  #viewpointKey?: string
  #blockers?: readonly Blocker[]

  constructor(match: Match, threatModel: ThreatModel, estimateCreep?: CreepEstimator) {
    this.#match = match
    this.#threatModel = threatModel
    this.#estimateCreep = estimateCreep
    this.#movementCache = new MovementCache(match)
  }

  /** `otherUnitTypes` are the types of the other units in the group, if `unit` does not travel alone. */
  getContext(unit: number, viewpoint?: Viewpoint, otherUnitTypes: readonly number[] = []): PlanningContext {
    const [viewpointKey, key] = [JSON.stringify(viewpoint ?? null), [unit, ...otherUnitTypes].join()]
    const isSameViewpoint = viewpointKey === this.#viewpointKey
    let context = isSameViewpoint ? this.#contexts.get(key) : undefined
    if (context) return context
    if (!isSameViewpoint) [this.#viewpointKey, this.#blockers] = [viewpointKey, undefined]
    if (!isSameViewpoint || this.#contexts.size === MAX_CACHED_CONTEXTS) this.#contexts.clear()
    this.#contexts.set(key, (context = this.#createContext([unit, ...otherUnitTypes], viewpoint)))
    return context
  }

  #createContext(typeIds: readonly number[], viewpoint?: Viewpoint): PlanningContext {
    const match = this.#match
    const { terrain } = match
    const members = typeIds.map((typeId) => {
      const type = getUnitTypeById(match.rules, typeId)
      return viewpoint ? this.#threatModel.getTargetType({ ...viewpoint, layer: 'ground', unit: typeId }) : type
    })
    const unit = mergeGroup(members)
    const isAirborne = canFly(unit)
    const getQueueFrames = createQueueLookup(terrain, members, unit.speed)

    const groupSize = members.filter((member) => canFly(member) === isAirborne).length
    const layer = isAirborne ? 'air' : 'ground'
    const sources = viewpoint ? this.#threatModel.getSources({ ...viewpoint, layer, unit: unit.id, groupSize }) : []
    const gaps = findCoverageGaps(match, viewpoint)
    const bufferIndex = this.#contexts.size
    let threat: Float32Array | undefined
    const getThreat = (): Float32Array => (threat ??= this.#rasterizeThreat(sources, bufferIndex))
    const getThreatWithMargins = (): Float32Array => this.#rasterizeWithMargins(sources) ?? getThreat()
    const { clearance, terrainGrid, pathfinder } = isAirborne
      ? this.#movementCache.getAirMovement()
      : this.#movementCache.getGroundMovement(
          unit,
          getCliffMode(match.rules, members),
          (this.#blockers ??= getBlockers(match, this.#threatModel.vision, viewpoint)),
        )
    return {
      match,
      unit,
      groupSize,
      clearance,
      terrainGrid,
      pathfinder,
      getThreat,
      sources,
      gaps,
      getThreatWithMargins,
      getQueueFrames,
      getSpeed: createSpeedLookup(terrain.map, members, () => this.#getCreep(viewpoint)),
      cliffDelayFrames: Math.max(...members.map(({ name }) => match.rules.combat.cliffDelayFrames[name] ?? 0)),
    }
  }

  #getCreep(viewpoint?: Viewpoint): Uint8Array | null {
    const match = this.#match
    return (
      match.terrain.map.creep ??
      (viewpoint && this.#estimateCreep?.(listViewedBuildings(match, this.#threatModel.vision, viewpoint))) ??
      null
    )
  }

  #rasterizeThreat(sources: readonly ThreatSource[], bufferIndex: number): Float32Array {
    const { width, height } = this.#match.terrain
    const buffer = (this.#threatBuffers[bufferIndex] ??= new Float32Array(width * height))
    return (this.#raster ??= new ThreatRaster(width, height)).rasterizeSources(sources, buffer).values
  }

  #rasterizeWithMargins(sources: readonly ThreatSource[]): Float32Array | null {
    const { rules, terrain } = this.#match
    if (this.#margins?.sources === sources) return this.#margins.values
    if (sources.every(({ unit }) => unit === null) || this.#match.tracks.source === 'exact') return null
    const sourcesWithMargins = addUncertaintyMargins(rules, sources)
    if (sourcesWithMargins.length === sources.length) return null
    this.#marginRaster ??= new ThreatRaster(terrain.width, terrain.height)
    this.#margins = { sources, values: this.#marginRaster.rasterizeSources(sourcesWithMargins).values }
    return this.#margins.values
  }
}
