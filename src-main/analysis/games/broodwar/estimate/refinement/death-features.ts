// The input of the death network, for one unit and one interval in which it may die.
import type { Frame } from '../../../../grid/coordinates.ts'
import { findIndexAfter } from '../../../../tracking/timeline.ts'
import { COMPLETED } from '../../../../tracking/unit-tracks.ts'
import { getFrameGap, getFramesUntilNext, MISSING_VALUE } from '../models/frame-gaps.ts'
import { toLogFeature } from '../models/network-evaluator.ts'
import { getCombatEndFrame } from '../survival/combat-end.ts'
import { getDensity, LAYER, WINDOW_TICKS, type ActivityField } from './activity-field.ts'
import { DamageSums } from './expected-damage.ts'
import type { ExpectedSupply } from './expected-supply.ts'
import type { RefinementContext } from './refinement-context.ts'
import type { ReuseOrder } from './reuse-order.ts'
import { TICK_FRAMES, type UnitTimeline } from './unit-timeline.ts'

/** The hypothesis that a unit dies after `startFrame` and by `endFrame`. */
export interface DeathInterval {
  /** `absent` is for a unit that was never created, and `survival` for one that is alive at its `horizonFrame`. */
  readonly kind: 'absent' | 'death' | 'survival'
  readonly startFrame: Frame
  readonly endFrame: Frame
  /** The tick at which its features are computed: that of the most damage. */
  readonly tick: number
  /** Its probability by the survival trees, and then by the network. */
  probability: number
}

const toDamageFeature = (damage: number): number => toLogFeature(damage, 0.1)

const toSupplyFeature = (freeSupply: number): number => freeSupply / (Math.abs(freeSupply) + 10)

export class DeathFeatureExtractor {
  readonly #context: RefinementContext
  readonly #unit: UnitTimeline
  readonly #damageSums: DamageSums
  /** The other units of its last selection of several. */
  readonly #coSelectedUnits: readonly UnitTimeline[]
  /** The frames between the last enemy click on it and its `aliveUntilFrame`. */
  readonly #enemyClickGap: number

  constructor(context: RefinementContext, unit: UnitTimeline) {
    const { taggedUnit, aliveUntilFrame } = unit.lifecycle
    const members = taggedUnit?.selections.findLast(({ members }) => members.length > 1)?.members ?? []
    const enemyClick = taggedUnit?.targetingCommands.findLast(({ slot }) => context.teamBySlot[slot] !== unit.team)
    this.#context = context
    this.#unit = unit
    this.#damageSums = new DamageSums(unit)
    this.#coSelectedUnits = members.flatMap((member) => (member !== taggedUnit && context.getTimeline(member)) || [])
    this.#enemyClickGap = getFrameGap(enemyClick, aliveUntilFrame)
  }

  /** The unit must have been advanced to `interval.tick`, and `field` rebuilt for about that tick. */
  extractFeatures(
    interval: DeathInterval,
    field: ActivityField,
    reuseOrder: ReuseOrder,
    supply: ExpectedSupply,
  ): number[] {
    const { kind, startFrame, endFrame, tick } = interval
    const combatEndFrame = getCombatEndFrame(this.#context.game, this.#unit.lifecycle.slot)
    const unit = this.#unit
    const sums = this.#damageSums
    const { lifecycle, index, lastTick } = unit
    const { aliveUntilFrame, deadByFrame, taggedUnit, orders } = lifecycle
    const frame = tick * TICK_FRAMES
    const aliveTick = Math.floor(aliveUntilFrame / TICK_FRAMES)
    const nextOrderIndex = findIndexAfter(orders, frame)
    const order = nextOrderIndex ? orders[nextOrderIndex - 1] : undefined
    const ownDeathProbability = unit.getDeathProbability(tick - WINDOW_TICKS, tick + WINDOW_TICKS)
    const { own, enemy } = field
    field.samplePosition(unit.x[index], unit.y[index], unit.team)
    let coSelectedDeathCount = 0
    let coSelectedAliveCount = 0
    let coSelectedObservedCount = 0
    for (const coSelectedUnit of this.#coSelectedUnits) {
      coSelectedDeathCount += coSelectedUnit.getDeathProbability(tick - 3, tick + 3)
      coSelectedAliveCount +=
        tick > coSelectedUnit.lastTick ? 0 : coSelectedUnit.survival[coSelectedUnit.getIndex(tick)]
      coSelectedObservedCount += +(
        coSelectedUnit.lifecycle.aliveUntilFrame > aliveUntilFrame && coSelectedUnit.lifecycle.aliveUntilFrame <= frame
      )
    }
    return [
      +(kind === 'absent'),
      +(kind === 'survival'),
      toLogFeature(interval.probability, 0.002),
      kind === 'death' ? toLogFeature(endFrame - startFrame, TICK_FRAMES) : 0,
      unit.survival[index],
      unit.survival[unit.survival.length - 1],
      unit.getDeathProbability(tick - 5, tick),
      unit.getDeathProbability(tick, tick + 5),
      toLogFeature(frame - aliveUntilFrame, TICK_FRAMES),
      toLogFeature(Math.min(deadByFrame - frame, MISSING_VALUE), TICK_FRAMES),
      toLogFeature(combatEndFrame - frame, 240),
      +(unit.horizonFrame < Math.min(deadByFrame, combatEndFrame)),
      toLogFeature(this.#enemyClickGap, TICK_FRAMES),
      lifecycle.creationProbability,
      +!taggedUnit,
      // Damage before, at and after the tick.
      toDamageFeature(sums.sumDamage(aliveTick - 10, aliveTick)),
      toDamageFeature(sums.sumDamage(-1, aliveTick)),
      toDamageFeature(sums.sumDamage(aliveTick, tick - 1)),
      toDamageFeature(sums.sumDamage(aliveTick, tick - 6)),
      toDamageFeature(sums.sumDamage(tick - 6, tick - 3)),
      toDamageFeature(sums.sumDamage(tick - 3, tick - 1)),
      toDamageFeature(unit.damage[index]),
      toDamageFeature(sums.sumDamage(tick, tick + 2)),
      toDamageFeature(sums.sumDamage(tick + 2, tick + 6)),
      toDamageFeature(sums.sumDamage(tick, lastTick)),
      // The surroundings.
      toLogFeature(getDensity(own, LAYER.deaths) - field.selfWeight * ownDeathProbability, 0.1),
      toLogFeature(getDensity(enemy, LAYER.deaths), 0.1),
      toLogFeature(getDensity(own, LAYER.army), 0.5),
      toLogFeature(getDensity(enemy, LAYER.army), 0.2),
      toLogFeature(getDensity(own, LAYER.survivors), 0.3),
      toLogFeature(getDensity(enemy, LAYER.survivors), 0.3),
      toLogFeature(getDensity(own, LAYER.attackClicks), 0.3),
      toLogFeature(getDensity(enemy, LAYER.attackClicks), 0.2),
      toLogFeature(getDensity(own, LAYER.sightings), 0.2),
      toLogFeature(getDensity(enemy, LAYER.sightings), 0.2),
      toLogFeature(getDensity(enemy, LAYER.buildings), 0.3),
      toLogFeature(unit.radius[index], 64),
      +unit.isHidden,
      +unit.isMobile,
      unit.form.flags & COMPLETED,
      // Orders, and the units that received them too.
      toLogFeature(getFrameGap(order, frame), TICK_FRAMES),
      toLogFeature(getFramesUntilNext(orders, frame), TICK_FRAMES),
      toLogFeature(orders.length - nextOrderIndex, 1),
      +(order?.kind === 'move'),
      +(order?.kind === 'attack'),
      toLogFeature(this.#coSelectedUnits.length, 1),
      toLogFeature(coSelectedDeathCount, 0.3),
      toLogFeature(coSelectedAliveCount, 0.3),
      toLogFeature(coSelectedObservedCount, 1),
      // The owner's supply.
      supply.getUsedSupply(tick) / 100,
      toSupplyFeature(supply.getFreeSupply(tick - 5)),
      toSupplyFeature(supply.findMinFreeSupply(tick + 2, tick + 18)),
      toSupplyFeature(supply.findMinFreeSupply(tick + 18, tick + 70)),
      toLogFeature(supply.sumProducedSupply(tick - 12, tick), 4),
      toLogFeature(supply.sumProducedSupply(tick, tick + 12), 4),
      // The order in which indexes are reused.
      taggedUnit?.nextHolder ? +(taggedUnit.nextHolder.generation === taggedUnit.generation + 1) : -1,
      toLogFeature(reuseOrder.countEarlierConflicts(unit, tick), 0.5),
      toLogFeature(reuseOrder.countEarlierConflicts(unit, Math.max(aliveTick, tick - 3)), 0.5),
      toLogFeature(reuseOrder.countLaterConflicts(unit, tick), 0.5),
      toLogFeature(reuseOrder.countLaterConflicts(unit, tick + 3), 0.5),
      toLogFeature(reuseOrder.countUnreusedConflicts(unit, tick), 0.5),
    ]
  }
}
