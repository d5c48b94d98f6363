import { LRUCache } from 'lru-cache'
import type { Match } from '../model/match.ts'
import type { UnitType } from '../model/rules.ts'
import { hasTrait } from '../model/unit-types.ts'
import { TILE_SIZE, type Frame, type Pixel } from '../grid/coordinates.ts'
import type { Field } from '../grid/field.ts'
import { createInputError } from '../input-error.ts'
import { FLYING } from '../tracking/unit-tracks.ts'
import { UpgradedStatsCache } from '../combat/upgraded-stats-cache.ts'
import { estimateLoadFraction } from './bunker-load.ts'
import { isPowered } from '../vision/power.ts'
import { createObservation, type UnitObservation } from '../vision/unit-observation.ts'
import { VisionModel } from '../vision/vision-model.ts'
import { isActive } from '../combat/damage.ts'
import { traceFrontLine } from './front-line.ts'
import { GridSolver } from './grid-solver.ts'
import { GroundLayers, type GroundLayer } from './ground-layers.ts'
import { createAirGrid } from './influence-grids.ts'
import { isMining } from './mining.ts'
import { getSides } from '../model/sides.ts'
import { computeStrength } from './strength.ts'
import { DEFAULT_DECAY, DEFAULT_MOMENTUM } from '../model/requests/defaults.ts'
import type { InfluenceQuery } from '../model/threat-query.ts'

/**
 * The armed units of one frame, as parallel arrays. `sourceIndex` is the tile index, plus the tile count if the unit's
 * strength propagates through the air.
 */
interface InfluenceSources {
  readonly owner: Uint8Array
  readonly sourceIndex: Int32Array
  readonly strength: Float32Array
}

interface WeightedUnit {
  readonly observation: UnitObservation
  readonly stats: UnitType
  readonly weight: number
}

/** Earlier frames are ignored once their total remaining weight is below this value. */
const MIN_HISTORY_WEIGHT = 1e-3
const MAX_CACHED_HISTORIES = 8

/** Computes influence maps (territorial control) at any frame of one match. See docs/internals/threat.md for the formulas. */
export class InfluenceModel {
  readonly #match: Match
  readonly #statsCache: UpgradedStatsCache
  readonly #field: Field
  readonly #sourceStrengths: Float64Array
  readonly #vision: VisionModel
  /** The sources of each past second, by layer and viewpoint. */
  readonly #histories = new LRUCache<string, Map<number, InfluenceSources>>({
    max: MAX_CACHED_HISTORIES,
    memoMethod: () => new Map(),
  })
  readonly #groundLayers: GroundLayers
  /** The ground layer of the most recently computed field, if it has ground sources. */
  #groundLayer?: GroundLayer
  #airSolver?: GridSolver

  constructor(match: Match, vision = new VisionModel(match)) {
    const { width, height } = match.terrain.map
    this.#match = match
    this.#vision = vision
    this.#groundLayers = new GroundLayers(match)
    this.#statsCache = new UpgradedStatsCache(match)
    this.#field = { width, height, cellSize: TILE_SIZE, values: new Float32Array(width * height) }
    this.#sourceStrengths = new Float64Array(2 * width * height)
  }

  /** Returns the influence on each tile, positive for the side of `player`. The next call overwrites the values. */
  computeField(query: InfluenceQuery): Field {
    const { decay = DEFAULT_DECAY, momentum = DEFAULT_MOMENTUM } = query
    if (!(decay > 0 && decay < 1)) throw createInputError('query.invalidDecay', { decay })
    if (!(momentum >= 0 && momentum < 1)) throw createInputError('query.invalidMomentum', { momentum })
    const { map } = this.#match.terrain
    const { values } = this.#field
    this.#accumulateSources(query, momentum)

    // With this `loss`, influence along a corridor is multiplied by 1 − decay per tile.
    const loss = (decay * decay) / (1 - decay)
    const scale = 1 / computeSelfInfluence(loss)
    const groundSources = this.#sourceStrengths.subarray(0, values.length)
    const airSources = this.#sourceStrengths.subarray(values.length)
    values.fill(0)
    this.#groundLayer = hasNonZeroValue(groundSources)
      ? this.#groundLayers.getLayer(this.#vision.getNeutrals(query))
      : undefined
    this.#groundLayer?.solver.solveSystem(loss, groundSources, scale, values)
    if (hasNonZeroValue(airSources))
      (this.#airSolver ??= new GridSolver(createAirGrid(map))).solveSystem(loss, airSources, scale, values)
    return this.#field
  }

  /** Returns the zero contour of the most recently computed field, as segments (x1, y1, x2, y2) in pixels. */
  computeFrontLine(): Float32Array {
    return traceFrontLine(this.#field, this.#groundLayer?.grid ?? null)
  }

  /**
   * Fills `#sourceStrengths` with an exponential moving average of the sources. Propagation is linear, so averaging the
   * sources and solving once equals averaging the past fields.
   */
  #accumulateSources(query: InfluenceQuery, momentum: number): void {
    const { frame } = query
    const sides = getSides(this.#match, query.player)
    const sourceStrengths = this.#sourceStrengths.fill(0)
    const addSources = ({ owner, sourceIndex, strength }: InfluenceSources, weight: number): void => {
      for (let row = 0; row < owner.length; row++)
        sourceStrengths[sourceIndex[row]] += sides[owner[row]] * strength[row] * weight
    }
    const { rules, tracks } = this.#match
    const stepFrames = Math.round(rules.framesPerSecond)
    const currentFrame = Math.min(frame, tracks.frames)
    let second = Math.ceil(currentFrame / stepFrames) - 1
    let historyWeight = second < 0 ? 0 : momentum ** (currentFrame / stepFrames - second)
    addSources(this.#collectSources(query, frame), 1 - historyWeight)
    const cache = this.#getHistory(query)
    for (; second >= 0 && historyWeight > MIN_HISTORY_WEIGHT; second--, historyWeight *= momentum) {
      const sources = cache.getOrInsertComputed(second, () => this.#collectSources(query, second * stepFrames))
      addSources(sources, second === 0 ? historyWeight : historyWeight * (1 - momentum))
    }
  }

  #getHistory({ layer, player, view, active, memory, memoryHalfLife }: InfluenceQuery): Map<number, InfluenceSources> {
    const key = view === 'known' ? [layer, player, active, memory, memoryHalfLife].join() : layer
    return this.#histories.memo(key)
  }

  /** Lists the units at `frame` as `query` knows them, each with its stats and the fraction of its strength that counts. */
  #listUnits(query: InfluenceQuery, frame: Frame): WeightedUnit[] {
    const match = this.#match
    const viewpoint = { ...query, frame }
    const observedSlots = this.#vision.getObservedSlots(viewpoint)
    const getUpgradedStats = this.#statsCache.getLookup(frame)
    const { snapshot } = this.#vision.getViewedState(viewpoint)
    const units: WeightedUnit[] = []
    for (let row = 0; row < snapshot.count; row++) {
      if (!isActive(snapshot.flags[row]) || observedSlots.includes(snapshot.owner[row])) continue
      const observation = createObservation(snapshot, row)
      const stats = getUpgradedStats(observation.owner, observation.type)
      const isBunker = stats.name === match.rules.combat.bunker.typeName
      const weight = isBunker
        ? Math.sqrt(estimateLoadFraction(match, snapshot, observation.owner, observation.position))
        : 1
      units.push({ observation, stats, weight })
    }
    if (query.view !== 'known') return units
    const { getEnemyStats } = this.#vision.getKnowledge(query.player, frame)
    for (const unit of this.#vision.getKnownUnits(viewpoint))
      if (isActive(unit.flags))
        units.push({ observation: unit, stats: getEnemyStats(unit.owner, unit.type), weight: unit.weight })
    return units
  }

  #collectSources(query: InfluenceQuery, frame: Frame): InfluenceSources {
    const { rules, terrain } = this.#match
    const { width, height } = terrain.map
    const { layer } = query
    const units = this.#listUnits(query, frame)
    const townHallsByOwner: Pixel[][] = []
    for (const { observation, stats } of units)
      if (hasTrait(stats, 'townHall')) (townHallsByOwner[observation.owner] ??= []).push(observation.position)

    const sources: Record<keyof InfluenceSources, number[]> = { owner: [], sourceIndex: [], strength: [] }
    for (const { observation, stats, weight } of units) {
      const { unit, owner, position, flags, health, observedFrame } = observation
      const [x, y] = position
      const strength = computeStrength(rules, stats, layer) * Math.sqrt(health / 255) * weight
      if (strength === 0 || !isPowered(this.#match, unit, stats, observedFrame)) continue
      if (hasTrait(stats, 'worker') && isMining(x, y, townHallsByOwner[owner] ?? [])) continue
      const tile =
        Math.min(height - 1, Math.floor(y / TILE_SIZE)) * width + Math.min(width - 1, Math.floor(x / TILE_SIZE))
      const isAirSource = layer === 'air' || (layer === 'general' && (flags & FLYING) !== 0)
      const sourceIndex = isAirSource ? width * height + tile : this.#groundLayers.nearestOpenTiles[tile]
      if (sourceIndex < 0) continue
      sources.owner.push(owner)
      sources.sourceIndex.push(sourceIndex)
      sources.strength.push(strength)
    }
    // Typed arrays limit memory use: a long game caches thousands of these.
    return {
      owner: new Uint8Array(sources.owner),
      sourceIndex: new Int32Array(sources.sourceIndex),
      strength: new Float32Array(sources.strength),
    }
  }
}

function hasNonZeroValue(sourceStrengths: Float64Array): boolean {
  for (let tile = 0; tile < sourceStrengths.length; tile++) if (sourceStrengths[tile] !== 0) return true
  return false
}

/**
 * Returns the value that a unit source produces on its own tile of an infinite open grid (the lattice Green's function
 * at the origin): the reciprocal of the arithmetic-geometric mean of `a` and `b`.
 */
function computeSelfInfluence(loss: number): number {
  let a = loss + 4
  let b = Math.sqrt(loss * (loss + 8))
  while (a - b > 1e-12 * a) [a, b] = [(a + b) / 2, Math.sqrt(a * b)]
  return 1 / a
}
