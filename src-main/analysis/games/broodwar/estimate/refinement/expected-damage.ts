// The combat model: in each tick, every armed unit spreads its damage over the enemies that may be in its range. The
// result is an input of the death and health networks, which learn how much it counts.
import { getLength } from '../../../../grid/distances.ts'
import type { UnitType } from '../../../../model/rules.ts'
import { hasTrait } from '../../../../model/unit-types.ts'
import { computeDamagePerSecond } from '../../../../combat/damage.ts'
import { findIndexAfter, findLatestEvent } from '../../../../tracking/timeline.ts'
import { CLOAKED, FLYING } from '../../../../tracking/unit-tracks.ts'
import { BROOD_WAR } from '../../rules.ts'
import { getOrderId } from '../commands/command-log.ts'
import { ORDER, UNIT_TYPES } from '../ids.ts'
import type { RefinementContext } from './refinement-context.ts'
import { sweepTicks, TICK_FRAMES, type UnitTimeline } from './unit-timeline.ts'

const BUCKET_SIZE_PIXELS = 256
/** The chance of being in range falls to 0 at this distance beyond it, plus the mean of the two radii up to a limit. */
const [MIN_RANGE_MARGIN_PIXELS, MAX_RANGE_MARGIN_PIXELS] = [64, 256]
/** Bounds the work per attacker. */
const MAX_TARGET_COUNT = 128
/** How much an attacker prefers a target, relative to an armed unit. */
const TARGET_PRIORITIES = { ordered: 20, unarmed: 0.3, building: 0.08, cloaked: 0.4 }
/** The fraction of its time that a unit attacks while it is carrying out a move order. */
const MOVING_ATTACK_FRACTION = 0.3
/** By order id, the typical damage to a unit at the center of a spell's area. */
const SPELL_DAMAGE = new Map<number, number>([
  [ORDER.storm, 60],
  [ORDER.plague, 120],
  [ORDER.irradiate, 60],
  [ORDER.emp, 40],
])
const SPELL_RADIUS_PIXELS = 64
const MIN_SURVIVAL_PROBABILITY = 0.03

/** By attacker type, target type and whether the target flies, the result of `getDamagePerTick`, or 0 until computed. */
const damageCache = new Float32Array(2 * UNIT_TYPES.length ** 2)

/** Returns the fraction of the health of `target` that `attacker` removes in a tick. It must have a weapon for it. */
function getDamagePerTick(attacker: UnitType, target: UnitType, isFlying: boolean): number {
  const index = 2 * (attacker.id * UNIT_TYPES.length + target.id) + +isFlying
  const weapon = UNIT_TYPES[attacker.id][isFlying ? 'airWeapon' : 'groundWeapon']
  if (!damageCache[index] && weapon) {
    const damagePerSecond = computeDamagePerSecond(BROOD_WAR, attacker, weapon, UNIT_TYPES[target.id])
    damageCache[index] = (damagePerSecond * TICK_FRAMES) / BROOD_WAR.framesPerSecond / (target.hp + target.shields)
  }
  return damageCache[index]
}

/** The visible units of one tick by bucket, as linked lists. */
class TargetGrid {
  readonly #width: number
  readonly #height: number
  readonly #listHeads: Int32Array
  readonly #teamMasks: Int32Array
  readonly #listLinks: number[] = []
  #units: readonly UnitTimeline[] = []
  /** The output of `findEnemies`. */
  readonly enemies: UnitTimeline[] = []

  constructor({ game: { terrain } }: RefinementContext) {
    this.#width = ((terrain.map.width * 32) / BUCKET_SIZE_PIXELS + 1) | 0
    this.#height = ((terrain.map.height * 32) / BUCKET_SIZE_PIXELS + 1) | 0
    this.#listHeads = new Int32Array(this.#width * this.#height)
    this.#teamMasks = new Int32Array(this.#width * this.#height)
  }

  rebuildIndex(units: readonly UnitTimeline[]): void {
    this.#units = units
    this.#listHeads.fill(-1)
    this.#teamMasks.fill(0)
    for (let index = 0; index < units.length; index++) {
      const unit = units[index]
      const bucket =
        ((unit.y[unit.index] / BUCKET_SIZE_PIXELS) | 0) * this.#width + ((unit.x[unit.index] / BUCKET_SIZE_PIXELS) | 0)
      this.#listLinks[index] = this.#listHeads[bucket]
      if (unit.isHidden) continue
      this.#listHeads[bucket] = index
      this.#teamMasks[bucket] |= 1 << unit.team
    }
  }

  /** Writes to the start of `enemies` the units not of `team` in the buckets within `radius`, and returns their count. */
  findEnemies(x: number, y: number, radius: number, team: number): number {
    let count = 0
    const left = Math.max(0, ((x - radius) / BUCKET_SIZE_PIXELS) | 0)
    const right = Math.min(this.#width - 1, ((x + radius) / BUCKET_SIZE_PIXELS) | 0)
    const bottom = Math.min(this.#height - 1, ((y + radius) / BUCKET_SIZE_PIXELS) | 0)
    for (let row = Math.max(0, ((y - radius) / BUCKET_SIZE_PIXELS) | 0); row <= bottom; row++) {
      for (let bucket = row * this.#width + left; bucket <= row * this.#width + right; bucket++) {
        if (!(this.#teamMasks[bucket] & ~(1 << team))) continue
        for (let index = this.#listHeads[bucket]; index >= 0; index = this.#listLinks[index])
          if (this.#units[index].team !== team && count < MAX_TARGET_COUNT) this.enemies[count++] = this.#units[index]
      }
    }
    return count
  }
}

/** Returns a weight that falls from 1 to 0 as `excessDistance` grows from 0 to `margin`. */
const getReachWeight = (excessDistance: number, margin: number): number =>
  excessDistance <= 0 ? 1 : excessDistance >= margin ? 0 : (1 - excessDistance / margin) ** 2

function getTargetPriority({ isArmed, isWorker, isBuilding, form }: UnitTimeline): number {
  const priority = isArmed && !isWorker ? 1 : isBuilding ? TARGET_PRIORITIES.building : TARGET_PRIORITIES.unarmed
  return form.flags & CLOAKED ? priority * TARGET_PRIORITIES.cloaked : priority
}

const reachWeights = new Float64Array(MAX_TARGET_COUNT)
const targetWeights = new Float64Array(MAX_TARGET_COUNT)

function spreadDamage({ timelines }: RefinementContext, grid: TargetGrid, attacker: UnitTimeline, tick: number): void {
  const { index, team } = attacker
  const { type } = attacker.form
  const x = attacker.x[index]
  const y = attacker.y[index]
  const maxRange = Math.max(type.groundWeapon?.maxRange ?? 0, type.airWeapon?.maxRange ?? 0)
  const count = grid.findEnemies(x, y, maxRange + (attacker.isWorker ? 0 : MAX_RANGE_MARGIN_PIXELS), team)
  if (!count) return
  const order = findLatestEvent(attacker.lifecycle.orders, tick * TICK_FRAMES)
  if (attacker.isWorker && order?.kind !== 'attack' && order?.kind !== 'attackMove') return
  const orderedTarget = order?.kind === 'attack' && order.target !== undefined ? timelines[order.target] : null
  let totalWeight = 0
  for (let targetIndex = 0; targetIndex < count; targetIndex++) {
    const target = grid.enemies[targetIndex]
    const weapon = target.form.flags & FLYING ? type.airWeapon : type.groundWeapon
    targetWeights[targetIndex] = 0
    if (!weapon) continue
    const reach = weapon.maxRange + type.box[0] + target.form.type.box[0]
    const margin = MIN_RANGE_MARGIN_PIXELS + (attacker.radius[index] + target.radius[target.index]) / 2
    const distance = getLength(target.x[target.index] - x, target.y[target.index] - y)
    reachWeights[targetIndex] = getReachWeight(distance - reach, Math.min(margin, MAX_RANGE_MARGIN_PIXELS))
    if (!reachWeights[targetIndex]) continue
    targetWeights[targetIndex] =
      reachWeights[targetIndex] * (target === orderedTarget ? TARGET_PRIORITIES.ordered : getTargetPriority(target))
    totalWeight += targetWeights[targetIndex] * target.survival[target.index]
  }
  const isMoving = order?.kind === 'move' && attacker.x[attacker.getIndex(tick - 1)] !== x
  const attackFraction = attacker.survival[index] * (isMoving ? MOVING_ATTACK_FRACTION : 1)
  for (let targetIndex = 0; targetIndex < count; targetIndex++) {
    const weight = targetWeights[targetIndex]
    if (!weight) continue
    const target = grid.enemies[targetIndex]
    // The damage is conditional on the target being alive, so its own weight counts in full.
    const fraction = (reachWeights[targetIndex] * weight) / (totalWeight + weight * (1 - target.survival[target.index]))
    target.damage[target.index] +=
      attackFraction * fraction * getDamagePerTick(type, target.form.type, (target.form.flags & FLYING) !== 0)
  }
}

function addSpellDamage({ game, teamBySlot }: RefinementContext, grid: TargetGrid, tick: number): void {
  const { resolvedCommands } = game
  const endIndex = findIndexAfter(resolvedCommands, tick * TICK_FRAMES)
  for (let index = findIndexAfter(resolvedCommands, (tick - 1) * TICK_FRAMES); index < endIndex; index++) {
    const { command, slot } = resolvedCommands[index]
    const damage = SPELL_DAMAGE.get(getOrderId(resolvedCommands[index]))
    if (!damage || !('position' in command)) continue
    const [x, y] = command.position
    for (const target of grid.enemies.slice(0, grid.findEnemies(x, y, MAX_RANGE_MARGIN_PIXELS, teamBySlot[slot]))) {
      const { type } = target.form
      if (hasTrait(type, 'building')) continue
      const excessDistance = getLength(target.x[target.index] - x, target.y[target.index] - y) - SPELL_RADIUS_PIXELS
      const margin = Math.min(MIN_RANGE_MARGIN_PIXELS + target.radius[target.index], MAX_RANGE_MARGIN_PIXELS)
      target.damage[target.index] += (damage * getReachWeight(excessDistance, margin)) / (type.hp + type.shields)
    }
  }
}

/** Fills the `damage` of every timeline from the current positions and survival probabilities. */
export function computeExpectedDamage(context: RefinementContext): void {
  const grid = new TargetGrid(context)
  for (const { damage } of context.timelines) damage.fill(0)
  sweepTicks(context.timelines, (tick, activeUnits) => {
    grid.rebuildIndex(activeUnits)
    for (let index = 0; index < activeUnits.length; index++) {
      const unit = activeUnits[index]
      if (unit.isArmed && !unit.isHidden && unit.survival[unit.index] > MIN_SURVIVAL_PROBABILITY)
        spreadDamage(context, grid, unit, tick)
    }
    addSpellDamage(context, grid, tick)
  })
}

/** The prefix sums of one unit's expected damage. */
export class DamageSums {
  readonly #firstTick: number
  readonly #sums: Float32Array

  constructor({ firstTick, damage }: UnitTimeline) {
    this.#firstTick = firstTick
    this.#sums = new Float32Array(damage.length + 1)
    for (let index = 0; index < damage.length; index++) this.#sums[index + 1] = this.#sums[index] + damage[index]
  }

  /** Returns the damage after `startTick` and up to `endTick`. */
  sumDamage(startTick: number, endTick: number): number {
    return this.#getSumUpTo(endTick) - this.#getSumUpTo(startTick)
  }

  #getSumUpTo(tick: number): number {
    return this.#sums[Math.min(Math.max(0, tick - this.#firstTick + 1), this.#sums.length - 1)]
  }
}
