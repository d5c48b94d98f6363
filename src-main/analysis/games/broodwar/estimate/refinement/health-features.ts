// The input of the health network, for one unit at one tick.
import type { Frame } from '../../../../grid/coordinates.ts'
import { findIndexAfter, findLatestEvent, type TimedEvent } from '../../../../tracking/timeline.ts'
import { getFrameGap, getFramesUntilNext, MISSING_VALUE } from '../models/frame-gaps.ts'
import { toLogFeature } from '../models/network-evaluator.ts'
import type { DamageSums } from './expected-damage.ts'
import type { RefinementContext } from './refinement-context.ts'
import { TICK_FRAMES, type UnitTimeline } from './unit-timeline.ts'

/** The lower bound on the survival probability by which the chance of dying soon is divided. */
const MIN_SURVIVAL = 0.05

const toDamageFeature = (damage: number): number => toLogFeature(damage, 0.05)

/** Returns the probability that `unit` dies within `tickCount` ticks of its current tick, if it is alive then. */
export function getHazard(unit: UnitTimeline, tickCount: number): number {
  const tick = unit.firstTick + unit.index
  return unit.getDeathProbability(tick, tick + tickCount) / Math.max(unit.survival[unit.index], MIN_SURVIVAL)
}

/** A unit's estimated death. */
export interface DeathEvent extends TimedEvent {
  readonly unit: UnitTimeline
  readonly x: number
  readonly y: number
}

/** The deaths within this distance and time of a unit show that it was in a real fight. */
const [DEATH_RADIUS_PIXELS, DEATH_WINDOW_FRAMES] = [320, 192]
/** The points that shields, and a Zerg unit's hit points, regain in a tick. */
const [SHIELD_REGENERATION, ZERG_REGENERATION] = [(7 / 256) * TICK_FRAMES, (4 / 256) * TICK_FRAMES]

export class HealthFeatureExtractor {
  readonly #context: RefinementContext
  readonly #unit: UnitTimeline
  readonly #sums: DamageSums
  readonly #enemyClicks: readonly TimedEvent[]
  readonly #ownClicks: readonly TimedEvent[]
  readonly #stimCommands: readonly TimedEvent[]
  readonly #singleSelects: readonly TimedEvent[]

  readonly #deaths: readonly DeathEvent[]
  /** The tick of the last call to `extractFeatures`, and the sums up to it. */
  #lastTick = -1
  #shieldLoss = 0
  #hpLoss = 0
  #confirmedDamage = 0
  #nearbyDeathTotal = 0

  constructor(context: RefinementContext, unit: UnitTimeline, sums: DamageSums, deaths: readonly DeathEvent[]) {
    this.#deaths = deaths
    const { taggedUnit } = unit.lifecycle
    const clicks = taggedUnit?.targetingCommands ?? []
    this.#context = context
    this.#unit = unit
    this.#sums = sums
    this.#enemyClicks = clicks.filter(({ slot }) => context.teamBySlot[slot] !== unit.team)
    this.#ownClicks = clicks.filter(({ slot }) => context.teamBySlot[slot] === unit.team)
    this.#stimCommands = taggedUnit?.commands.filter(({ command }) => command.kind === 'stim') ?? []
    this.#singleSelects = taggedUnit?.selectCommands.filter(({ members }) => members.length === 1) ?? []
  }

  /** The last feature is `fullFraction`, the fraction of its full health that the unit has without any damage. */
  extractFeatures(ticksSinceFight: number, fullFraction: number): number[] {
    const unit = this.#unit
    const sums = this.#sums
    const { index, lifecycle } = unit
    const { aliveUntilFrame, deathFrame } = lifecycle
    const tick = unit.firstTick + index
    const frame = tick * TICK_FRAMES
    const order = findLatestEvent(lifecycle.orders, frame)
    const group = this.#describeGroup(tick, frame)
    const { ownCount, enemyCount } = this.#countNearbyDeaths(frame)
    this.#accumulateDamage(tick, ownCount)
    return [
      toLogFeature(ownCount, 0.3),
      toLogFeature(enemyCount, 0.3),
      toLogFeature(this.#nearbyDeathTotal, 1),
      toDamageFeature(this.#confirmedDamage),
      toDamageFeature(this.#shieldLoss),
      toDamageFeature(this.#hpLoss),
      toDamageFeature(unit.damage[index]),
      toDamageFeature(sums.sumDamage(tick - 2, tick - 1)),
      toDamageFeature(sums.sumDamage(tick - 5, tick - 2)),
      toDamageFeature(sums.sumDamage(tick - 12, tick - 5)),
      toDamageFeature(sums.sumDamage(tick - 30, tick - 12)),
      toDamageFeature(sums.sumDamage(tick - 80, tick - 30)),
      toDamageFeature(sums.sumDamage(-1, tick)),
      toDamageFeature(sums.sumDamage(tick, tick + 3)),
      toDamageFeature(sums.sumDamage(tick, (Math.min(aliveUntilFrame, frame + 1440) / TICK_FRAMES) | 0)),
      toDamageFeature(sums.sumDamage(tick, Math.min(deathFrame / TICK_FRAMES, unit.lastTick) | 0)),
      toLogFeature(ticksSinceFight, 2),
      unit.survival[index],
      getHazard(unit, 2),
      getHazard(unit, 6),
      getHazard(unit, 20),
      toLogFeature(Math.min(deathFrame - frame, MISSING_VALUE), TICK_FRAMES),
      toLogFeature(aliveUntilFrame - frame, TICK_FRAMES),
      toLogFeature(frame - aliveUntilFrame, TICK_FRAMES),
      toLogFeature(getFrameGap(findLatestEvent(this.#enemyClicks, frame), frame), 24),
      toLogFeature(getFramesUntilNext(this.#enemyClicks, frame), 24),
      toLogFeature(findIndexAfter(this.#enemyClicks, frame), 1),
      toLogFeature(findIndexAfter(this.#enemyClicks, frame) - findIndexAfter(this.#enemyClicks, frame - 480), 1),
      toLogFeature(getFrameGap(findLatestEvent(this.#ownClicks, frame), frame), 24),
      toLogFeature(getFramesUntilNext(this.#ownClicks, frame), 24),
      toLogFeature(getFrameGap(findLatestEvent(this.#singleSelects, frame), frame), 24),
      toLogFeature(getFramesUntilNext(this.#singleSelects, frame), 24),
      toLogFeature(findIndexAfter(this.#stimCommands, frame) - findIndexAfter(this.#stimCommands, frame - 240), 1),
      toLogFeature(index, 10),
      toLogFeature(frame, 4800),
      toLogFeature(unit.radius[index], 64),
      toLogFeature(getFrameGap(order, frame), 24),
      +(order?.kind === 'move'),
      +(order?.kind === 'attack'),
      toLogFeature(group.aliveCount, 1),
      toLogFeature(group.recentDeathCount, 0.5),
      toLogFeature(group.earlierDeathCount, 0.5),
      toLogFeature(group.futureDeathCount, 0.5),
      toDamageFeature(group.damage / (group.aliveCount + 0.1)),
      fullFraction,
    ]
  }

  #countNearbyDeaths(frame: Frame): { ownCount: number; enemyCount: number } {
    const [unit, deaths] = [this.#unit, this.#deaths]
    const counts = { ownCount: 0, enemyCount: 0 }
    const endIndex = findIndexAfter(deaths, frame + DEATH_WINDOW_FRAMES / 2)
    for (let index = findIndexAfter(deaths, frame - DEATH_WINDOW_FRAMES); index < endIndex; index++) {
      const death = deaths[index]
      const closeness =
        1 - ((death.x - unit.x[unit.index]) ** 2 + (death.y - unit.y[unit.index]) ** 2) / DEATH_RADIUS_PIXELS ** 2
      if (closeness <= 0 || death.unit === unit) continue
      if (death.unit.team === unit.team) counts.ownCount += closeness
      else counts.enemyCount += closeness
    }
    return counts
  }

  /** Applies the damage and the regeneration since the last call. Shields absorb damage first. */
  #accumulateDamage(tick: number, nearbyDeathCount: number): void {
    const { hp, shields, race } = this.#unit.form.type
    const tickCount = tick - this.#lastTick
    const damage = this.#sums.sumDamage(this.#lastTick, tick)
    const shieldLoss = Math.max(0, this.#shieldLoss - (tickCount * SHIELD_REGENERATION) / (hp + shields)) + damage / 2
    const hpGain = race === 'Zerg' ? (tickCount * ZERG_REGENERATION) / hp : 0
    this.#shieldLoss = Math.min(shieldLoss, shields / (hp + shields))
    this.#hpLoss = Math.min(1, Math.max(0, this.#hpLoss - hpGain) + shieldLoss - this.#shieldLoss)
    this.#confirmedDamage += damage * Math.min(1, nearbyDeathCount)
    this.#nearbyDeathTotal += nearbyDeathCount
    this.#lastTick = tick
  }

  /** Sums over the other units that received its last command. Their deaths show that a fight was real. */
  #describeGroup(
    tick: number,
    frame: Frame,
  ): Record<'aliveCount' | `${'recent' | 'earlier' | 'future'}DeathCount` | 'damage', number> {
    const { taggedUnit } = this.#unit.lifecycle
    const selection = taggedUnit && findLatestEvent(taggedUnit.commands, frame)?.selection
    const group = { aliveCount: 0, recentDeathCount: 0, earlierDeathCount: 0, futureDeathCount: 0, damage: 0 }
    for (const member of selection?.members ?? []) {
      const coSelectedUnit = this.#context.getTimeline(member)
      if (!coSelectedUnit || coSelectedUnit === this.#unit) continue
      group.recentDeathCount += coSelectedUnit.getDeathProbability(tick - 6, tick)
      group.earlierDeathCount += coSelectedUnit.getDeathProbability(tick - 60, tick - 6)
      group.futureDeathCount += coSelectedUnit.getDeathProbability(tick, tick + 4)
      if (coSelectedUnit.lastTick < tick) continue
      const index = coSelectedUnit.getIndex(tick)
      group.aliveCount += coSelectedUnit.survival[index]
      group.damage += coSelectedUnit.survival[index] * coSelectedUnit.damage[coSelectedUnit.getIndex(tick - 1)]
    }
    return group
  }
}
