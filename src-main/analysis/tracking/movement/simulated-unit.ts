import type { Weapon } from '../../model/rules.ts'
import { hasTrait } from '../../model/unit-types.ts'
import type { Frame } from '../../grid/coordinates.ts'
import { getLength } from '../../grid/distances.ts'
import { CLOAKED, COMPLETED, FLYING, HIDDEN, NEVER } from '../unit-tracks.ts'
import { DetourPlanner } from './detour-planner.ts'
import { MovementController } from './movement-controller.ts'
import { correctTrajectory, type MobileInterval } from './correct-trajectory.ts'
import type { MovementParameters } from './movement-parameters.ts'
import type { ObstacleRouter, UnitForm, MovementSpec } from './movement-spec.ts'
import type { HierarchicalPathfinder } from '../../terrain/ground-distance/hierarchical-pathfinder.ts'

/** The fraction of its nominal damage rate that a unit in range deals, and the lower bound on its weapon cooldown. */
const DAMAGE_EFFICIENCY = 0.7
const MIN_COOLDOWN_FRAMES = 15
/** Damage stops accumulating once it reaches this multiple of a unit's health. */
const MAX_DAMAGE_FRACTION = 4
/** A unit within this distance of its next form's exact position moves straight there over `SNAP_FRAMES`. */
const SNAP_DISTANCE_PIXELS = 48
const SNAP_FRAMES = 12
const DEFAULT_CARGO_CAPACITY = 8

/** What all units of one simulation share. */
export interface MovementEnvironment {
  readonly pathfinder: HierarchicalPathfinder
  readonly parameters: MovementParameters
  readonly obstacles: ObstacleRouter | null
  readonly gameEndFrame: Frame
  readonly stepFrames: Frame
  readonly timingToleranceFrames: Frame
}

/** The simulation state of one unit: its form, position, cargo and accumulated damage. */
export class SimulatedUnit {
  readonly spec: MovementSpec
  /** The index of `spec` in the list of movement specs. */
  readonly index: number
  readonly parameters: MovementParameters
  readonly controller: MovementController
  readonly teamBit: number
  /** A form or an order may take effect this many frames early or late. */
  readonly timingToleranceFrames: Frame
  readonly spawnFrame: Frame
  /** The frame from which it is assumed to be in the fight that kills it, or `NEVER` if it survives. */
  readonly finalFightFrame: Frame
  form: UnitForm
  radius = 0.5
  /** In pixels per frame. */
  speed = 0.5
  /** In pixels. 0 for a unit that does not attack on its own. */
  maxWeaponRange = 0
  /** Whether it can be attacked at all, and whether enemies attack it without an explicit order. */
  isAttackable = false
  isAutoTargetable = false
  /** Whether it collides with other ground units. Buildings are obstacles instead, and miners pass through units. */
  isSolid = false
  isRemoved = false
  transport: SimulatedUnit | null = null
  cargo: readonly SimulatedUnit[] = []
  /** The frames of its last position observation and of the start of its last order. */
  lastObservedFrame: Frame
  lastOrderFrame: Frame = 0
  /** Flat pairs of a frame and the cumulative fraction of health lost since `spec.damageStartFrame`. */
  readonly damageHistory: number[] = []
  #damageFraction = 0
  #topSpeed = 0
  readonly #mobileIntervals: MobileInterval[] = []

  constructor(spec: MovementSpec, index: number, environment: MovementEnvironment) {
    const { pathfinder, parameters, obstacles, gameEndFrame } = environment
    this.index = index
    this.parameters = parameters
    this.spec = spec
    this.form = spec.forms[0]
    this.spawnFrame = this.lastObservedFrame = this.form.frame
    this.finalFightFrame =
      spec.endFrame < gameEndFrame ? spec.endFrame - Math.round(parameters.finalFightFrames) : NEVER
    this.controller = new MovementController(pathfinder, this.form.frame, spec.x, spec.y)
    this.teamBit = 1 << spec.team
    // Workers receive most orders, but travel little and mostly to buildings and resources, so they are simplified.
    const isWorker = hasTrait(spec.forms[spec.forms.length - 1].type, 'worker')
    this.timingToleranceFrames = isWorker ? environment.stepFrames >> 1 : environment.timingToleranceFrames
    if (obstacles && !isWorker) this.controller.detourPlanner = new DetourPlanner(obstacles, parameters, spec.team)
  }

  /** Switches to `form`. Forms change between steps, so `currentFrame` is up to half a step from `form.frame`. */
  applyForm(form: UnitForm, currentFrame: Frame): void {
    const { type, flags, isImmobile, position } = form
    const { controller } = this
    if (position) {
      const frame = Math.max(Math.min(currentFrame, form.frame), this.lastObservedFrame)
      this.correctPosition(position[0], position[1], SNAP_DISTANCE_PIXELS, frame)
      if (position[0] !== controller.x || position[1] !== controller.y)
        controller.setPosition(
          position[0],
          position[1],
          Math.max(frame - SNAP_FRAMES, controller.trajectory.getFrame(0)),
          frame,
        )
      this.lastObservedFrame = frame
    }
    this.form = form
    controller.isFlying = (flags & FLYING) !== 0
    this.radius = (type.box[0] + type.box[1] + type.box[2] + type.box[3]) / 4
    const isStationary = isImmobile || !(flags & COMPLETED) || (hasTrait(type, 'building') && !controller.isFlying)
    this.speed = isStationary
      ? 0
      : type.speed / (1 + (controller.isFlying ? this.parameters.airDelay : this.parameters.groundDelay))
    controller.turnFrames = controller.isFlying ? this.parameters.airTurnFrames : this.parameters.groundTurnFrames
    this.#topSpeed = this.speed || this.#topSpeed
    const lastInterval = this.#mobileIntervals.at(-1)
    if (this.speed && lastInterval?.endFrame !== NEVER)
      this.#mobileIntervals.push({ startFrame: form.frame, endFrame: NEVER })
    else if (!this.speed && lastInterval?.endFrame === NEVER) lastInterval.endFrame = form.frame
    const isPassive =
      !(flags & COMPLETED) || hasTrait(type, 'worker') || (hasTrait(type, 'attacksOnlyBurrowed') && !isImmobile)
    this.maxWeaponRange = isPassive ? 0 : Math.max(type.groundWeapon?.maxRange ?? 0, type.airWeapon?.maxRange ?? 0)
    this.#updateTargetFlags()
  }

  /**
   * Corrects the trajectory to pass through (x, y) at `frame`, unless the unit is already within `tolerancePixels` of
   * it.
   */
  correctPosition(x: number, y: number, tolerancePixels: number, frame: Frame): void {
    const { controller, lastObservedFrame, lastOrderFrame } = this
    if (getLength(x - controller.x, y - controller.y) <= tolerancePixels) return
    correctTrajectory(
      controller,
      { speed: this.#topSpeed, mobileIntervals: this.#mobileIntervals, lastObservedFrame, lastOrderFrame },
      x,
      y,
      frame,
    )
  }

  /** Whether its accumulated damage has reached its health. Such a unit keeps moving but no longer attacks. */
  get hasLethalDamage(): boolean {
    return this.#damageFraction >= 1
  }

  removeFromSimulation(): void {
    this.isRemoved = true
    this.#updateTargetFlags()
  }

  getWeaponAgainst({ controller }: SimulatedUnit): Weapon | null {
    return controller.isFlying ? this.form.type.airWeapon : this.form.type.groundWeapon
  }

  /** Returns the distance in pixels between the edges of the two units, approximated as circles. */
  getEdgeDistance({ controller, radius }: SimulatedUnit): number {
    return getLength(controller.x - this.controller.x, controller.y - this.controller.y) - this.radius - radius
  }

  /** Adds to `enemy` the damage that `weapon` deals from `startFrame` to `frame`. */
  applyDamage(enemy: SimulatedUnit, weapon: Weapon, startFrame: Frame, frame: Frame): void {
    if (
      this.hasLethalDamage ||
      enemy.#damageFraction >= MAX_DAMAGE_FRACTION ||
      frame < (enemy.spec.damageStartFrame ?? NEVER)
    )
      return
    const { armor, armorClasses, hp, shields } = enemy.form.type
    const damagePerHit = Math.max(0.5, weapon.damage - armor) * (weapon.factorAgainst[armorClasses[0]] ?? 1)
    enemy.#damageFraction +=
      (DAMAGE_EFFICIENCY * damagePerHit * weapon.hits * (frame - startFrame)) /
      Math.max(weapon.cooldown, MIN_COOLDOWN_FRAMES) /
      (hp + shields)
    if (enemy.damageHistory.at(-2) === frame)
      enemy.damageHistory[enemy.damageHistory.length - 1] = enemy.#damageFraction
    else enemy.damageHistory.push(frame, enemy.#damageFraction)
    enemy.#updateTargetFlags()
  }

  /** Returns false if `transport` lacks the capacity, is this unit, or either of them is already being carried. */
  boardTransport(transport: SimulatedUnit, frame: Frame): boolean {
    const cargoSize = [...transport.cargo, this].reduce((sum, { spec }) => sum + (spec.cargoSize ?? 1), 0)
    if (
      this.transport ||
      this.isRemoved ||
      transport.transport ||
      transport === this ||
      cargoSize > (transport.spec.cargoCapacity ?? DEFAULT_CARGO_CAPACITY)
    )
      return false
    const { visibilityChanges } = this.controller.trajectory
    transport.cargo = [...transport.cargo, this]
    this.transport = transport
    visibilityChanges.push(Math.max(frame, visibilityChanges.at(-1) ?? 0))
    this.#updateTargetFlags()
    return true
  }

  leaveTransport(frame: Frame): void {
    if (!this.transport) return
    const { controller } = this
    const { visibilityChanges } = controller.trajectory
    this.transport.cargo = this.transport.cargo.filter((passenger) => passenger !== this)
    this.transport = null
    const exitFrame = Math.max(frame, visibilityChanges[visibilityChanges.length - 1] + 1)
    const [x, y] = controller.findPassablePosition(controller.x, controller.y)
    controller.setPosition(x, y, exitFrame - 1, exitFrame)
    controller.trajectory.endHiddenInterval(exitFrame)
    this.#updateTargetFlags()
  }

  #updateTargetFlags(): void {
    const { type, flags, isImmobile } = this.form
    this.isAttackable = !this.isRemoved && !this.transport && !this.hasLethalDamage && !(flags & HIDDEN)
    this.isSolid =
      !this.isRemoved &&
      !this.transport &&
      (flags & (COMPLETED | FLYING | CLOAKED)) === COMPLETED &&
      !hasTrait(type, 'building') &&
      !hasTrait(type, 'worker')
    this.isAutoTargetable = this.isAttackable && (!(flags & CLOAKED) || isImmobile === true) && !hasTrait(type, 'egg')
  }
}
