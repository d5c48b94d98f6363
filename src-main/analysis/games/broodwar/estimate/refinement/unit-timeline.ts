import type { Frame } from '../../../../grid/coordinates.ts'
import { hasTrait } from '../../../../model/unit-types.ts'
import type { UnitForm } from '../../../../tracking/movement/movement-spec.ts'
import type { Trajectory } from '../../../../tracking/movement/trajectory.ts'
import { COMPLETED, FLYING, HIDDEN } from '../../../../tracking/unit-tracks.ts'
import type { UnitLifecycle } from '../lifecycle/unit-lifecycle.ts'

/** The interval between the samples of a `UnitTimeline`. Tick `t` is at frame `t * TICK_FRAMES`. */
export const TICK_FRAMES = 48

/** One unit's estimated state at every tick from its creation until it is almost certainly dead. */
export class UnitTimeline {
  readonly lifecycle: UnitLifecycle
  /** Its forms, with the owner's speed and range upgrades applied. */
  readonly forms: readonly UnitForm[]
  /** The index of its team, from 0. */
  readonly team: number
  /** The last frame at which it may be alive. */
  readonly horizonFrame: Frame
  /** The inclusive range of ticks of the arrays below. It is never empty. */
  readonly firstTick: number
  readonly lastTick: number
  readonly x: Uint16Array
  readonly y: Uint16Array
  /** The radius in pixels that contains the true position with probability 0.8. */
  readonly radius: Uint16Array
  /** The probability that it is alive, which never increases. */
  readonly survival: Float32Array
  /** The damage that it is expected to take in the tick if alive, as a fraction of its hit points plus shields. */
  readonly damage: Float32Array
  /** The remaining fractions of its hit points and of its shields, scaled to 0-255. */
  readonly hp: Uint8Array
  readonly shields: Uint8Array
  trajectory: Trajectory

  /** Its state as of the last call to `advanceToTick`. `index` is the tick's index in the arrays. */
  index = 0
  form: UnitForm
  isHidden = false
  isBuilding = false
  isWorker = false
  isArmed = false
  isMobile = false
  #nextFormIndex = 0

  constructor(
    lifecycle: UnitLifecycle,
    forms: readonly UnitForm[],
    trajectory: Trajectory,
    team: number,
    horizonFrame: Frame,
  ) {
    this.lifecycle = lifecycle
    this.forms = forms
    this.form = forms[0]
    this.team = team
    this.horizonFrame = horizonFrame
    this.firstTick = Math.ceil(forms[0].frame / TICK_FRAMES)
    this.lastTick = Math.max(this.firstTick, Math.floor(horizonFrame / TICK_FRAMES))
    const tickCount = this.lastTick - this.firstTick + 1
    const buffer = new ArrayBuffer(16 * tickCount)
    this.survival = new Float32Array(buffer, 0, tickCount)
    this.damage = new Float32Array(buffer, 4 * tickCount, tickCount)
    this.x = new Uint16Array(buffer, 8 * tickCount, tickCount)
    this.y = new Uint16Array(buffer, 10 * tickCount, tickCount)
    this.radius = new Uint16Array(buffer, 12 * tickCount, tickCount)
    this.hp = new Uint8Array(buffer, 14 * tickCount, tickCount).fill(255)
    this.shields = new Uint8Array(buffer, 15 * tickCount, tickCount).fill(255)
    this.trajectory = trajectory
    this.setTrajectory(trajectory)
    this.sampleSurvivalCurve()
  }

  /** Returns the index in the arrays of the tick nearest to `tick`. */
  getIndex(tick: number): number {
    return (tick < this.firstTick ? this.firstTick : tick > this.lastTick ? this.lastTick : tick) - this.firstTick
  }

  /** Returns the probability that it dies after `startTick` and by `endTick`. */
  getDeathProbability(startTick: number, endTick: number): number {
    return this.survival[this.getIndex(startTick)] - this.survival[this.getIndex(endTick)]
  }

  setTrajectory(trajectory: Trajectory): void {
    this.trajectory = trajectory
    this.x.fill(trajectory.getX(trajectory.length - 1))
    this.y.fill(trajectory.getY(trajectory.length - 1))
    const movingCount = trajectory.getFrame(trajectory.length - 1) / TICK_FRAMES - this.firstTick
    for (let index = 0; index < this.x.length && index < movingCount; index++) {
      trajectory.seekFrame((this.firstTick + index) * TICK_FRAMES)
      this.x[index] = trajectory.x
      this.y[index] = trajectory.y
    }
  }

  /** Is fastest if `tick` increases from call to call. */
  advanceToTick(tick: number): void {
    const { forms } = this
    const frame = tick * TICK_FRAMES
    if (tick - this.firstTick < this.index) this.#nextFormIndex = 0
    this.index = tick - this.firstTick
    while (this.#nextFormIndex < forms.length && forms[this.#nextFormIndex].frame <= frame) {
      const { type, flags, isImmobile } = (this.form = forms[this.#nextFormIndex++])
      const isCompleted = (flags & COMPLETED) !== 0
      this.isBuilding = hasTrait(type, 'building') && !(flags & FLYING)
      this.isWorker = hasTrait(type, 'worker')
      this.isArmed =
        isCompleted &&
        (type.groundWeapon ?? type.airWeapon) !== null &&
        (isImmobile === true || !hasTrait(type, 'attacksOnlyBurrowed'))
      this.isMobile = isCompleted && !isImmobile && !this.isBuilding && type.speed > 0 && !hasTrait(type, 'mine')
    }
    this.isHidden = (this.form.flags & HIDDEN) !== 0 || this.trajectory.isHidden(frame)
  }

  /** Fills `survival` from the lifecycle's `survivalCurve`. */
  sampleSurvivalCurve(): void {
    const { survivalCurve, aliveUntilFrame } = this.lifecycle
    let previous = { frame: aliveUntilFrame, probability: 1 }
    const provenCount = Math.min(aliveUntilFrame - 1, this.horizonFrame) / TICK_FRAMES - this.firstTick
    const startIndex = Math.max(0, Math.floor(provenCount))
    this.survival.fill(1, 0, startIndex)
    for (let index = startIndex, pointIndex = 0, minimum = 1; index < this.survival.length; index++) {
      const frame = (this.firstTick + index) * TICK_FRAMES
      while (pointIndex < survivalCurve.length && survivalCurve[pointIndex].frame <= frame)
        previous = survivalCurve[pointIndex++]
      let { probability } = previous
      if (frame > aliveUntilFrame && pointIndex < survivalCurve.length) {
        const next = survivalCurve[pointIndex]
        probability += ((next.probability - probability) * (frame - previous.frame)) / (next.frame - previous.frame)
      }
      this.survival[index] = minimum = Math.min(minimum, probability)
    }
  }
}

/** Calls `visitTick` for every `periodTicks`-th tick in order, with the `timelines` that include the tick advanced to it. */
export function sweepTicks(
  timelines: readonly UnitTimeline[],
  visitTick: (tick: number, activeUnits: readonly UnitTimeline[]) => void,
  periodTicks = 1,
): void {
  const pendingUnits = timelines.toSorted((a, b) => b.firstTick - a.firstTick)
  const activeUnits: UnitTimeline[] = []
  for (let tick = 0; pendingUnits.length || activeUnits.length; tick += periodTicks) {
    while (pendingUnits.length && pendingUnits[pendingUnits.length - 1].firstTick <= tick)
      activeUnits.push(pendingUnits.pop() as UnitTimeline)
    let retainedCount = 0
    for (let index = 0; index < activeUnits.length; index++) {
      const unit = activeUnits[index]
      if (unit.lastTick < tick) continue
      unit.advanceToTick(tick)
      activeUnits[retainedCount++] = unit
    }
    activeUnits.length = retainedCount
    visitTick(tick, activeUnits)
  }
}
