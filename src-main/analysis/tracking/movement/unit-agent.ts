import { hasTrait } from '../../model/unit-types.ts'
import type { Frame } from '../../grid/coordinates.ts'
import { getLength } from '../../grid/distances.ts'
import { COMPLETED, NEVER } from '../unit-tracks.ts'
import type { CrowdGrid } from './crowd-grid.ts'
import { SimulatedUnit } from './simulated-unit.ts'
import type { UnitSpatialIndex } from './unit-spatial-index.ts'
import { clampToMap } from './map-bounds.ts'
import type { Order } from './movement-spec.ts'

/** The edge-to-edge distance at which a unit has reached its target. */
const CONTACT_DISTANCE_PIXELS = 24
const MAX_QUEUED_ORDERS = 16
/** A unit ordered to follow a target that is estimated to be dead moves to the clicked position for up to this long. */
const LOST_TARGET_TIMEOUT_FRAMES = 480

/** The other units of a simulation. */
export interface Surroundings {
  readonly spatialIndex: UnitSpatialIndex
  readonly crowdGrid: CrowdGrid
  readonly allUnits: readonly UnitAgent[]
}

/** A simulated unit that executes its orders. */
export class UnitAgent extends SimulatedUnit {
  /** The unit need not be simulated before this frame unless an enemy is near. */
  wakeFrame: Frame = 0
  #order: Order | null = null
  #queue: Order[] = []
  /** No form, order or observation is due before this frame. */
  #nextEventFrame: Frame = 0
  #nextFormIndex = 0
  #nextOrderIndex = 0
  #nextObservationIndex = 0

  /** Simulates the unit from `startFrame` to `frame`. */
  simulateStep(startFrame: Frame, frame: Frame, surroundings: Surroundings): void {
    const hasDueEvent = this.#nextEventFrame <= frame
    const lastEventFrame = hasDueEvent ? this.#simulateEvents(startFrame, frame, surroundings) : startFrame
    this.#simulateInterval(lastEventFrame, frame, surroundings)
    if (hasDueEvent) {
      this.#applyObservations(startFrame, frame, surroundings.spatialIndex)
      this.#nextEventFrame = this.#getNextEventFrame(frame - startFrame)
    }
    this.wakeFrame = this.transport || (this.#order && this.speed) ? 0 : this.#nextEventFrame
  }

  /** Splits the step at each form or order that is not within `timingToleranceFrames` of a split. Returns the last. */
  #simulateEvents(startFrame: Frame, frame: Frame, surroundings: Surroundings): Frame {
    const { timingToleranceFrames } = this
    for (let splitFrame = startFrame; ;) {
      this.#applyFormsAndOrders(splitFrame, splitFrame + timingToleranceFrames)
      const eventFrame = this.#getNextChangeFrame()
      if (eventFrame >= frame - timingToleranceFrames) return splitFrame
      this.#simulateInterval(splitFrame, eventFrame, surroundings)
      splitFrame = eventFrame
    }
  }

  #simulateInterval(startFrame: Frame, frame: Frame, surroundings: Surroundings): void {
    if (this.transport)
      this.controller.setPosition(this.transport.controller.x, this.transport.controller.y, startFrame, frame)
    else if (this.#nextFormIndex && this.form.flags & COMPLETED)
      this.#executeOrder(Math.max(startFrame, this.speed ? this.form.frame : this.spawnFrame), frame, surroundings)
  }

  /** Applies at `startFrame` those up to `lastFrame`. */
  #applyFormsAndOrders(startFrame: Frame, lastFrame: Frame): void {
    const { forms, orders } = this.spec
    while (this.#nextFormIndex < forms.length && forms[this.#nextFormIndex].frame <= lastFrame) {
      if (forms[this.#nextFormIndex].position) this.#order = null
      this.applyForm(forms[this.#nextFormIndex++], startFrame)
    }
    while (this.#nextOrderIndex < orders.length && orders[this.#nextOrderIndex].frame <= lastFrame)
      this.#receiveOrder(orders[this.#nextOrderIndex++], startFrame)
  }

  /** Observations take effect at the nearest step end. */
  #applyObservations(startFrame: Frame, frame: Frame, spatialIndex: UnitSpatialIndex): void {
    const { observations } = this.spec
    while (
      this.#nextObservationIndex < observations.length &&
      observations[this.#nextObservationIndex].frame <= frame + (frame - startFrame) / 2
    ) {
      const { x, y, tolerancePixels } = observations[this.#nextObservationIndex++]
      this.leaveTransport(startFrame)
      this.#correctGroupPositions(x, y, tolerancePixels, frame, spatialIndex)
      this.correctPosition(x, y, tolerancePixels, frame)
      this.lastObservedFrame = frame
    }
  }

  /** Returns the frame of its next form or order, or `NEVER`. */
  #getNextChangeFrame(): Frame {
    const { forms, orders } = this.spec
    return Math.min(
      this.#nextFormIndex < forms.length ? forms[this.#nextFormIndex].frame : NEVER,
      this.#nextOrderIndex < orders.length ? orders[this.#nextOrderIndex].frame : NEVER,
    )
  }

  #getNextEventFrame(stepFrames: Frame): Frame {
    const { observations } = this.spec
    return Math.min(
      this.#getNextChangeFrame(),
      this.#nextObservationIndex < observations.length
        ? observations[this.#nextObservationIndex].frame - stepFrames
        : NEVER,
    )
  }

  #correctGroupPositions(
    x: number,
    y: number,
    tolerancePixels: number,
    frame: Frame,
    spatialIndex: UnitSpatialIndex,
  ): void {
    const { controller } = this
    if (
      getLength(x - controller.x, y - controller.y) < this.parameters.groupCorrectionPixels + tolerancePixels ||
      !this.maxWeaponRange
    )
      return
    for (const ally of spatialIndex.findNearbyAllies(this, this.parameters.groupRadiusPixels)) {
      const hasSameOrder =
        ally.lastOrderFrame === this.lastOrderFrame && ally.controller.isFlying === controller.isFlying
      if (ally === this || !hasSameOrder || ally.lastObservedFrame > this.lastOrderFrame) continue
      if (!ally.speed && hasTrait(ally.form.type, 'building')) continue
      const correctedPosition = clampToMap(spatialIndex.terrain, [
        x + (ally.controller.x - controller.x) / 2,
        y + (ally.controller.y - controller.y) / 2,
      ])
      ally.correctPosition(correctedPosition[0], correctedPosition[1], 0, frame)
    }
  }

  #receiveOrder(order: Order, frame: Frame): void {
    if (order.kind === 'disembark') return this.leaveTransport(frame)
    if (this.transport) return
    if (order.queued && this.#order) {
      if (this.#queue.length < MAX_QUEUED_ORDERS) this.#queue.push(order)
      return
    }
    if (this.#queue.length) this.#queue = []
    this.#order = order
    this.lastOrderFrame = frame
  }

  #executeOrder(startFrame: Frame, frame: Frame, { spatialIndex, crowdGrid, allUnits }: Surroundings): void {
    const order = this.#order
    if (!order && this.hasLethalDamage) return
    const kind = order?.kind ?? 'stop'
    const target = order?.target === undefined ? null : allUnits[order.target]
    const isTargetLost =
      target && (target.isRemoved || target.spawnFrame > frame || (kind === 'attack' && !target.isAttackable))
    if (kind === 'attack' && target && !isTargetLost && this.#attackTarget(target, startFrame, frame)) return

    const canAutoAttack =
      kind === 'stop' || kind === 'hold' || kind === 'attackMove' || kind === 'patrol' || !this.speed
    const enemy = canAutoAttack && this.maxWeaponRange ? spatialIndex.findAttackTarget(this) : null
    const weapon = enemy && this.getWeaponAgainst(enemy)
    if (enemy && weapon) this.applyDamage(enemy, weapon, startFrame, frame)
    if (!order) return
    if (
      kind === 'stop' ||
      kind === 'hold' ||
      (isTargetLost && (kind !== 'move' || frame - order.frame > LOST_TARGET_TIMEOUT_FRAMES))
    )
      return this.#finishOrder()

    const { controller } = this
    const x = target && !isTargetLost ? target.controller.x : order.x
    const y = target && !isTargetLost ? target.controller.y : order.y
    if (kind === 'warp') {
      controller.teleportToPoint(x, y, startFrame, frame)
      return this.#finishOrder()
    }
    const range =
      order.range ??
      (target ? this.radius + target.radius + CONTACT_DISTANCE_PIXELS : kind === 'attack' ? this.maxWeaponRange : 0)
    const remainingDistance = getLength(x - controller.x, y - controller.y) - range
    if (remainingDistance > 0) {
      const speedFactor = canAutoAttack ? this.#getCombatSpeedFactor(enemy, frame) : 1
      const maxDistance = (speedFactor * this.speed * (frame - startFrame)) / (1 + crowdGrid.getCongestionDelay(this))
      if (
        !maxDistance ||
        !controller.moveToward(
          x,
          y,
          Math.min(maxDistance, range ? remainingDistance + 1 : maxDistance),
          startFrame,
          frame,
        )
      )
        return
    }
    this.#handleArrival(order, target, frame)
  }

  #getCombatSpeedFactor(enemy: SimulatedUnit | null, frame: Frame): number {
    const { parameters } = this
    const isInFinalFight = frame > this.finalFightFrame
    if (!enemy) return isInFinalFight ? parameters.unseenEnemySpeedFactor : 1
    if (!enemy.maxWeaponRange) return parameters.unarmedEnemySpeedFactor
    return isInFinalFight
      ? parameters.losingSpeedFactor
      : frame > enemy.finalFightFrame
        ? parameters.winningSpeedFactor
        : parameters.passingSpeedFactor
  }

  #handleArrival({ kind, x, y }: Order, target: UnitAgent | null, frame: Frame): void {
    if (target && (kind === 'board' || kind === 'load')) {
      const [passenger, transport] = kind === 'board' ? [this, target] : [target, this]
      if (passenger.boardTransport(transport, frame))
        [passenger.#order, passenger.#queue, passenger.wakeFrame] = [null, [], 0]
    } else if (kind === 'unload') for (const passenger of this.cargo) passenger.leaveTransport(frame)
    else if (kind === 'patrol' && !this.#queue.length) {
      const { x: fromX, y: fromY } = this.controller.trajectory.seekFrame(this.lastOrderFrame)
      if (getLength(fromX - x, fromY - y) > 2 * CONTACT_DISTANCE_PIXELS)
        this.#queue.push({ frame, kind, x: fromX, y: fromY })
      this.lastOrderFrame = frame
    }
    // A move order that targets a unit keeps following it; one that targets a building finishes on arrival.
    const isFollowing = kind === 'move' && target && !target.isRemoved && !hasTrait(target.form.type, 'building')
    if (!isFollowing || this.#queue.length) this.#finishOrder()
  }

  #finishOrder(): void {
    this.#order = this.#queue.shift() ?? null
  }

  /** Moves into weapon range of `enemy` and attacks. Returns false if no weapon can hit it. */
  #attackTarget(enemy: UnitAgent, startFrame: Frame, frame: Frame): boolean {
    const weapon = this.getWeaponAgainst(enemy)
    if (!weapon) return false
    const remainingDistance = this.getEdgeDistance(enemy) - weapon.maxRange
    const maxDistance = this.speed * (frame - startFrame)
    if (remainingDistance > 0 && maxDistance)
      this.controller.moveToward(
        enemy.controller.x,
        enemy.controller.y,
        Math.min(maxDistance, remainingDistance + 1),
        startFrame,
        frame,
      )
    if (remainingDistance <= maxDistance / 2) this.applyDamage(enemy, weapon, startFrame, frame)
    return true
  }
}
