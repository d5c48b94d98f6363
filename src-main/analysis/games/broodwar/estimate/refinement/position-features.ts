// The input of the position network. An anchor is a position where the unit may be instead of the simulated one: a
// point of its own trail, a click, or the center of other units. The network outputs a weight for each anchor.
import { CELL_SIZE, type Frame } from '../../../../grid/coordinates.ts'
import { getLength } from '../../../../grid/distances.ts'
import type { Order, PositionObservation } from '../../../../tracking/movement/movement-spec.ts'
import { findIndexAfter, findLatestEvent } from '../../../../tracking/timeline.ts'
import { FLYING } from '../../../../tracking/unit-tracks.ts'
import type { SelectCommand } from '../commands/command-log.ts'
import { getStartLocation } from '../estimation-input.ts'
import { getFrameGap } from '../models/frame-gaps.ts'
import { toLogFeature } from '../models/network-evaluator.ts'
import { getCentroidOffset, getDensity, LAYER, LAYER_COUNT, type ActivityField } from './activity-field.ts'
import type { RefinementContext } from './refinement-context.ts'
import { createScreenEvidenceLookup, isSettled, MAX_CLICK_GAP_FRAMES, type ScreenClick } from './screen-evidence.ts'
import { TICK_FRAMES, type UnitTimeline } from './unit-timeline.ts'

export const ANCHOR_COUNT = 30
/** The distances of the anchors back along the simulated trajectory, and the longest time searched for them. */
const LOOKBACK_DISTANCES_PIXELS = [100, 280, 560, 1100]
const MAX_LOOKBACK_TICKS = 40
/** The capacity of the feature buffer. */
const MAX_FEATURE_COUNT = 192

const hasDestination = ({ kind }: Order): boolean => kind !== 'stop' && kind !== 'hold' && kind !== 'disembark'

export class PositionFeatureExtractor {
  /** The x and y of each anchor, relative to the simulated position. The first anchor is that position. */
  readonly anchorOffsets = new Float64Array(2 * ANCHOR_COUNT)
  readonly #context: RefinementContext
  readonly #field: ActivityField
  readonly #getScreenEvidence: ReturnType<typeof createScreenEvidenceLookup>
  readonly #buffer = new Float64Array(MAX_FEATURE_COUNT)
  #features: Float64Array | undefined
  #featureCount = 0
  #anchorCount = 0
  /** The simulated position, and the unit vector of the movement that led to it. */
  #x = 0
  #y = 0
  #headingX = 0.5
  #headingY = 0.5

  constructor(context: RefinementContext, field: ActivityField) {
    this.#context = context
    this.#field = field
    this.#getScreenEvidence = createScreenEvidenceLookup(context)
  }

  /** Returns the features of `unit` at its current tick and fills `anchorOffsets`. The next call overwrites both. */
  extractFeatures(unit: UnitTimeline): Float64Array {
    const frame = (unit.firstTick + unit.index) * TICK_FRAMES
    this.#x = unit.x[unit.index]
    this.#y = unit.y[unit.index]
    this.#featureCount = 0
    this.#anchorCount = 1
    this.#addTrajectoryFeatures(unit)
    this.#addLastMovementFeatures(unit)
    this.#addOrders(unit, frame)
    this.#addGroup(unit, frame)
    const { observations, taggedUnit } = unit.lifecycle
    const observationIndex = findIndexAfter(observations, frame)
    this.#addObservation(observationIndex ? observations[observationIndex - 1] : undefined, frame)
    this.#addObservation(observations.at(observationIndex), frame)
    const selectCommands = taggedUnit?.selectCommands ?? []
    const selectIndex = findIndexAfter(selectCommands, frame)
    this.#addScreen(unit, selectIndex ? selectCommands[selectIndex - 1] : undefined, frame)
    this.#addScreen(unit, selectCommands.at(selectIndex), frame)
    this.#addSurroundings(unit)
    this.#addUnitState(unit, frame)
    return (this.#features ??= this.#buffer.subarray(0, this.#featureCount))
  }

  #addFeature(value: number): void {
    this.#buffer[this.#featureCount++] = value
  }

  #addLogFeature(value: number, scale: number): void {
    this.#addFeature(toLogFeature(value, scale))
  }

  /** Adds an anchor at offset (dx, dy), with its distance as a feature. Returns that distance. */
  #addAnchor(dx: number, dy: number): number {
    this.anchorOffsets[2 * this.#anchorCount] = dx
    this.anchorOffsets[2 * this.#anchorCount++ + 1] = dy
    const distance = getLength(dx, dy)
    this.#addFeature(distance / (distance + 300))
    return distance
  }

  /** Also adds how far ahead of the unit the anchor is. */
  #addDirectedAnchor(dx: number, dy: number): void {
    this.#addFeature((dx * this.#headingX + dy * this.#headingY) / (this.#addAnchor(dx, dy) + 150))
  }

  #addTickAnchor(unit: UnitTimeline, tick: number): void {
    const index = unit.getIndex(tick)
    this.#addAnchor(unit.x[index] - this.#x, unit.y[index] - this.#y)
  }

  #addTrajectoryFeatures(unit: UnitTimeline): void {
    const { x, y, firstTick } = unit
    const minIndex = Math.max(0, unit.index - MAX_LOOKBACK_TICKS)
    let index = unit.index
    let length = 0
    let segmentLength = 0
    for (const lookbackDistance of LOOKBACK_DISTANCES_PIXELS) {
      for (; length < lookbackDistance && index > minIndex; index--)
        length += segmentLength = getLength(x[index] - x[index - 1], y[index] - y[index - 1])
      const overshoot = length > lookbackDistance ? (length - lookbackDistance) / segmentLength : 0
      this.#addAnchor(
        x[index] + (overshoot && overshoot * (x[index + 1] - x[index])) - this.#x,
        y[index] + (overshoot && overshoot * (y[index + 1] - y[index])) - this.#y,
      )
      this.#addLogFeature(unit.index - index, 1)
    }
    const distance = getLength(this.anchorOffsets[4], this.anchorOffsets[5]) + 16
    this.#headingX = -this.anchorOffsets[4] / distance
    this.#headingY = -this.anchorOffsets[5] / distance
    for (const tickOffset of [-1, 1, 2, 4]) this.#addTickAnchor(unit, firstTick + unit.index + tickOffset)
  }

  /** Describes the movement since the unit last stood still. Its error grows with the length, and in chokes. */
  #addLastMovementFeatures({ x, y, index }: UnitTimeline): void {
    const minIndex = Math.max(0, index - MAX_LOOKBACK_TICKS)
    let endIndex = index
    while (endIndex > minIndex && x[endIndex] === x[endIndex - 1] && y[endIndex] === y[endIndex - 1]) endIndex--
    let startIndex = endIndex
    let length = 0
    let minAltitude = this.#getAltitude(x[index], y[index])
    for (; startIndex > minIndex; startIndex--) {
      const segmentLength = getLength(x[startIndex] - x[startIndex - 1], y[startIndex] - y[startIndex - 1])
      if (!segmentLength) break
      length += segmentLength
      minAltitude = Math.min(minAltitude, this.#getAltitude(x[startIndex], y[startIndex]))
    }
    this.#addDirectedAnchor(x[startIndex] - this.#x, y[startIndex] - this.#y)
    this.#addLogFeature(index - endIndex, 1)
    this.#addLogFeature(length, 256)
    this.#addFeature(length / (endIndex - startIndex + 1) / TICK_FRAMES)
    this.#addLogFeature(minAltitude, 32)
  }

  #getAltitude(x: number, y: number): number {
    const { altitude, width, height } = this.#context.game.terrain
    return altitude[Math.min(height - 1, (y / CELL_SIZE) | 0) * width + Math.min(width - 1, (x / CELL_SIZE) | 0)]
  }

  #addOrderAnchor(order: Order | undefined): void {
    if (order && hasDestination(order)) this.#addDirectedAnchor(order.x - this.#x, order.y - this.#y)
    else this.#addDirectedAnchor(0, 0)
  }

  #addOrders(unit: UnitTimeline, frame: Frame): void {
    const { orders } = unit.lifecycle
    const nextIndex = findIndexAfter(orders, frame)
    const order = nextIndex ? orders[nextIndex - 1] : undefined
    const nextOrder = orders.at(nextIndex)
    const kind = order?.kind ?? 'stop'
    this.#addOrderAnchor(order)
    this.#addOrderAnchor(nextOrder)
    this.#addOrderAnchor(order && findLatestEvent(orders, order.frame - TICK_FRAMES))
    this.#addTickAnchor(unit, Math.round((order?.frame ?? 0) / TICK_FRAMES))
    this.#addLogFeature(getFrameGap(order, frame), 24)
    this.#addLogFeature(getFrameGap(nextOrder, frame), 24)
    this.#addLogFeature(nextIndex - findIndexAfter(orders, frame - 5 * TICK_FRAMES), 1)
    this.#addFeature(+(kind === 'move'))
    this.#addFeature(+(kind === 'attackMove' || kind === 'patrol'))
    this.#addFeature(+(kind === 'attack'))
    this.#addFeature(+(kind === 'hold'))
    this.#addFeature(+(order?.target !== undefined))
    this.#addFeature(+(order?.range !== undefined))
    this.#addFeature(+(nextOrder?.kind === 'attackMove'))
    this.#addFeature(+(nextOrder?.kind === 'attack'))
  }

  /** Adds the center of the units that received the unit's last command, and the nearest click in time on one. */
  #addGroup(unit: UnitTimeline, frame: Frame): void {
    const { taggedUnit } = unit.lifecycle
    const selection = taggedUnit && findLatestEvent(taggedUnit.commands, frame)?.selection
    const tick = unit.firstTick + unit.index
    let sumX = 0
    let sumY = 0
    let totalWeight = 0
    let deathCount = 0
    let nearestObservation: PositionObservation | undefined
    for (const member of selection?.members ?? []) {
      const coSelectedUnit = this.#context.getTimeline(member)
      if (!coSelectedUnit || coSelectedUnit === unit || coSelectedUnit.lastTick < tick) continue
      const index = coSelectedUnit.getIndex(tick)
      sumX += coSelectedUnit.survival[index] * (coSelectedUnit.x[index] - this.#x)
      sumY += coSelectedUnit.survival[index] * (coSelectedUnit.y[index] - this.#y)
      totalWeight += coSelectedUnit.survival[index]
      deathCount += coSelectedUnit.getDeathProbability(tick - 5, tick + 5)
      const observation = findLatestEvent(coSelectedUnit.lifecycle.observations, frame + 2 * TICK_FRAMES)
      if (getFrameGap(observation, frame) < getFrameGap(nearestObservation, frame)) nearestObservation = observation
    }
    this.#addDirectedAnchor(sumX / (totalWeight + 0.01), sumY / (totalWeight + 0.01))
    this.#addObservation(nearestObservation, frame)
    this.#addLogFeature(totalWeight, 1)
    this.#addLogFeature(deathCount, 0.5)
    this.#addFeature(+!selection)
  }

  #addObservation(observation: PositionObservation | undefined, frame: Frame): void {
    this.#addDirectedAnchor(observation ? observation.x - this.#x : 0, observation ? observation.y - this.#y : 0)
    this.#addLogFeature(getFrameGap(observation, frame), 24)
  }

  /** These anchors are relative to the unit's simulated position at `selectCommand`, so they carry its error over. */
  #addScreen(unit: UnitTimeline, selectCommand: SelectCommand | undefined, frame: Frame): void {
    const evidence = selectCommand && this.#getScreenEvidence(selectCommand)
    const selectFrame = selectCommand?.frame ?? frame
    const { x, y } = unit.trajectory.seekFrame(selectFrame)
    this.#addDirectedAnchor(evidence ? evidence.centerX - x : 0, evidence ? evidence.centerY - y : 0)
    this.#addScreenClick(evidence?.previousClick, selectFrame, x, y)
    this.#addScreenClick(evidence?.nextClick, selectFrame, x, y)
    this.#addLogFeature(getFrameGap(selectCommand, frame), 24)
    this.#addLogFeature(getLength(x - this.#x, y - this.#y), 64)
    this.#addLogFeature(selectCommand?.members.length ?? 0, 1)
    this.#addLogFeature(evidence?.spread ?? 0, 64)
    this.#addFeature(evidence?.settledFraction ?? 0)
    this.#addFeature(+(evidence !== undefined && isSettled(unit, selectFrame)))
  }

  #addScreenClick(click: ScreenClick | null | undefined, selectFrame: Frame, x: number, y: number): void {
    this.#addDirectedAnchor(click ? click.position[0] - x : 0, click ? click.position[1] - y : 0)
    this.#addLogFeature(Math.min(getFrameGap(click, selectFrame), MAX_CLICK_GAP_FRAMES), 8)
  }

  #addCentroidAnchor(sample: Float64Array, layer: number): void {
    this.#addDirectedAnchor(getCentroidOffset(sample, layer, 0, this.#x), getCentroidOffset(sample, layer, 1, this.#y))
  }

  #addSurroundings(unit: UnitTimeline): void {
    const { own, enemy } = this.#field
    this.#field.samplePosition(this.#x, this.#y, unit.team)
    for (const layer of [LAYER.army, LAYER.deaths, LAYER.sightings]) this.#addCentroidAnchor(own, layer)
    for (const layer of [LAYER.army, LAYER.attackClicks, LAYER.buildings]) this.#addCentroidAnchor(enemy, layer)
    for (let layer = 0; layer < LAYER_COUNT; layer++) {
      this.#addLogFeature(getDensity(own, layer), 0.3)
      this.#addLogFeature(getDensity(enemy, layer), 0.3)
    }
    // What the unit has passed on its trail may have stopped it.
    if (this.anchorOffsets[4] || this.anchorOffsets[5])
      this.#field.samplePosition(this.#x + this.anchorOffsets[4], this.#y + this.anchorOffsets[5], unit.team)
    this.#addLogFeature(getDensity(own, LAYER.army), 0.3)
    this.#addLogFeature(getDensity(own, LAYER.deaths), 0.3)
    this.#addLogFeature(getDensity(own, LAYER.buildings), 0.3)
    this.#addLogFeature(getDensity(enemy, LAYER.army), 0.3)
    this.#addLogFeature(getDensity(enemy, LAYER.deaths), 0.3)
  }

  #addUnitState(unit: UnitTimeline, frame: Frame): void {
    const { game } = this.#context
    const { lifecycle, form } = unit
    const tick = unit.firstTick + unit.index
    const start = getStartLocation(game, lifecycle.slot)
    this.#addLogFeature(this.#getAltitude(this.#x, this.#y), 64)
    this.#addLogFeature(getLength(start[0] - this.#x, start[1] - this.#y), 512)
    this.#addLogFeature(frame - form.frame, 96)
    this.#addLogFeature(frame, 4800)
    this.#addLogFeature(frame - lifecycle.aliveUntilFrame, 96)
    this.#addLogFeature(lifecycle.aliveUntilFrame - frame, 96)
    this.#addFeature(unit.survival[unit.index])
    this.#addFeature(unit.getDeathProbability(tick - 2, tick + 6))
    this.#addFeature(lifecycle.typeProbability)
    this.#addFeature(+(lifecycle.taggedUnit?.generation === 1))
    this.#addFeature(unit.isMobile ? form.type.speed : 0)
    this.#addFeature(form.flags & FLYING)
    this.#addFeature(+unit.isWorker)
    this.#addFeature(+unit.isHidden)
  }
}
