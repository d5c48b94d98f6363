// Kernel densities and centroids of what each team has and does near any position, at one tick.
import { CELL_SIZE } from '../../../../grid/coordinates.ts'
import { isOnMap } from '../../../../tracking/movement/map-bounds.ts'
import { findIndexAfter } from '../../../../tracking/timeline.ts'
import { getOrderId, isClick } from '../commands/command-log.ts'
import { ORDER } from '../ids.ts'
import type { RefinementContext } from './refinement-context.ts'
import { TICK_FRAMES, type UnitTimeline } from './unit-timeline.ts'

export const LAYER = {
  /** Armed units other than workers, weighted by supply and survival probability. */
  army: 0,
  /** Units and buildings, weighted by the probability that they die within `WINDOW_TICKS` of the tick. */
  deaths: 1,
  /** Units that a later command proves to be alive. */
  survivors: 2,
  buildings: 3,
  /** The team's attack commands, and any player's clicks on the team's units, within `WINDOW_TICKS` of the tick. */
  attackClicks: 4,
  sightings: 5,
} as const
export const LAYER_COUNT = 6
export const WINDOW_TICKS = 2

const NODE_SPACING_PIXELS = 256
/** Each layer has a total weight, and the weighted sums of x and y. */
const MOMENT_COUNT = 3
const TEAM_STRIDE = LAYER_COUNT * MOMENT_COUNT

/** Sources are spread over the four surrounding nodes of a grid, and read back, by bilinear interpolation. */
export class ActivityField {
  /** The output of `samplePosition`: `MOMENT_COUNT` values per layer, for the unit's team and for all the others. */
  readonly own = new Float64Array(TEAM_STRIDE)
  readonly enemy = new Float64Array(TEAM_STRIDE)
  /** The density that a source of weight 1 at the sampled position contributes there. */
  selfWeight = 0.5
  readonly #context: RefinementContext
  readonly #width: number
  readonly #nodeStride: number
  /** Indexed by node, team, layer and moment. */
  readonly #moments: Float32Array
  /** The output of `#locateCorners`. */
  readonly #cornerOffsets = new Int32Array(4)
  readonly #cornerWeights = new Float64Array(4)

  constructor(context: RefinementContext) {
    const { width, height } = context.game.terrain
    this.#context = context
    this.#width = Math.floor((width * CELL_SIZE) / NODE_SPACING_PIXELS) + 2
    this.#nodeStride = context.teamCount * TEAM_STRIDE
    const rowCount = Math.floor((height * CELL_SIZE) / NODE_SPACING_PIXELS) + 2
    this.#moments = new Float32Array(this.#width * rowCount * this.#nodeStride)
  }

  rebuildForTick(tick: number, activeUnits: readonly UnitTimeline[]): void {
    this.#moments.fill(0)
    for (const unit of activeUnits) {
      if (unit.isHidden) continue
      const { index, team } = unit
      const x = unit.x[index]
      const y = unit.y[index]
      const survival = unit.survival[index]
      const deathProbability = unit.getDeathProbability(tick - WINDOW_TICKS, tick + WINDOW_TICKS)
      if (unit.isArmed && !unit.isWorker)
        this.#addSource(LAYER.army, team, x, y, survival * (unit.isBuilding ? 3 : unit.form.type.supply || 0.5))
      if (deathProbability > 0.005) this.#addSource(LAYER.deaths, team, x, y, deathProbability)
      if (unit.isBuilding) this.#addSource(LAYER.buildings, team, x, y, survival)
      else if (tick * TICK_FRAMES <= unit.lifecycle.aliveUntilFrame) this.#addSource(LAYER.survivors, team, x, y, 1)
    }
    this.#addClicks(tick)
  }

  samplePosition(x: number, y: number, team: number): void {
    const { own, enemy } = this
    const moments = this.#moments
    const weights = this.#cornerWeights
    const offsets = this.#cornerOffsets
    this.#locateCorners(x, y)
    for (let moment = 0; moment < TEAM_STRIDE; moment++) own[moment] = enemy[moment] = 0
    for (let sourceTeam = 0; sourceTeam < this.#context.teamCount; sourceTeam++) {
      const sums = sourceTeam === team ? own : enemy
      for (let moment = 0, offset = sourceTeam * TEAM_STRIDE; moment < TEAM_STRIDE; moment++, offset++)
        sums[moment] +=
          weights[0] * moments[offsets[0] + offset] +
          weights[1] * moments[offsets[1] + offset] +
          weights[2] * moments[offsets[2] + offset] +
          weights[3] * moments[offsets[3] + offset]
    }
    this.selfWeight = weights[0] ** 2 + weights[1] ** 2 + weights[2] ** 2 + weights[3] ** 2
  }

  #addClicks(tick: number): void {
    const { game, teamBySlot, getTimeline } = this.#context
    const { resolvedCommands, terrain } = game
    const endIndex = findIndexAfter(resolvedCommands, (tick + WINDOW_TICKS) * TICK_FRAMES)
    for (let index = findIndexAfter(resolvedCommands, (tick - WINDOW_TICKS) * TICK_FRAMES); index < endIndex; index++) {
      const resolved = resolvedCommands[index]
      const { command, slot } = resolved
      if (!isClick(command) || !isOnMap(terrain, command.position)) continue
      const { position } = command
      const target = getTimeline(resolved.target)
      const orderId = getOrderId(resolved)
      if (target) this.#addSource(LAYER.sightings, target.team, position[0], position[1], 1)
      if (orderId === ORDER.attackMove || orderId === ORDER.storm || (target && target.team !== teamBySlot[slot]))
        this.#addSource(LAYER.attackClicks, teamBySlot[slot], position[0], position[1], 1)
    }
  }

  #addSource(layer: number, team: number, x: number, y: number, amount: number): void {
    const moments = this.#moments
    this.#locateCorners(x, y)
    for (let corner = 0; corner < 4; corner++) {
      const weight = amount * this.#cornerWeights[corner]
      const offset = this.#cornerOffsets[corner] + team * TEAM_STRIDE + layer * MOMENT_COUNT
      moments[offset] += weight
      moments[offset + 1] += weight * x
      moments[offset + 2] += weight * y
    }
  }

  #locateCorners(x: number, y: number): void {
    const column = (x / NODE_SPACING_PIXELS) | 0
    const row = (y / NODE_SPACING_PIXELS) | 0
    const xFraction = x / NODE_SPACING_PIXELS - column
    const yFraction = y / NODE_SPACING_PIXELS - row
    const offsets = this.#cornerOffsets
    const weights = this.#cornerWeights
    offsets[0] = (row * this.#width + column) * this.#nodeStride
    offsets[1] = offsets[0] + this.#nodeStride
    offsets[2] = offsets[0] + this.#width * this.#nodeStride
    offsets[3] = offsets[2] + this.#nodeStride
    weights[0] = (1 - xFraction) * (1 - yFraction)
    weights[1] = xFraction * (1 - yFraction)
    weights[2] = (1 - xFraction) * yFraction
    weights[3] = xFraction * yFraction
  }
}

/** Returns the density of `layer` in `sample`, which is the `own` or `enemy` of an `ActivityField`. */
export const getDensity = (sample: Float64Array, layer: number): number => sample[layer * MOMENT_COUNT]

/** Below this density, rounding errors dominate the centroid. */
const MIN_CENTROID_DENSITY = 0.02

/** Returns the offset from `origin` to the centroid of `layer` on `axis` (0 for x), or 0 if the layer is empty. */
export function getCentroidOffset(sample: Float64Array, layer: number, axis: 0 | 1, origin: number): number {
  const density = getDensity(sample, layer)
  return density < MIN_CENTROID_DENSITY ? 0 : sample[layer * MOMENT_COUNT + 1 + axis] / density - origin
}
