import { hasTrait } from '../../../../model/unit-types.ts'
import type { Frame } from '../../../../grid/coordinates.ts'
import type { MovementResult } from '../../../../tracking/movement/simulate-movement.ts'
import { COMPLETED, FLYING, NEVER } from '../../../../tracking/unit-tracks.ts'
import type { UnitLifecycle } from '../lifecycle/unit-lifecycle.ts'

/** The interval between samples of a unit's surroundings. */
export const TICK_FRAMES = 96

/** The column of each signal that is accumulated near a unit. */
export const SIGNALS = {
  /** The supply of enemies close enough to attack it: of all that may be alive, and of those known to be alive. */
  threat: 0,
  confirmedThreat: 1,
  /** Nearby enemy attack commands. */
  attackCommands: 2,
  /** Nearby units of its team that are at their last observation and are known to die. */
  losses: 3,
  /** The owner's nearby select commands that did not include it: of any type, and of its own type. */
  missedSelections: 4,
  missedSameTypeSelections: 5,
  /** Nearby units of its team that are known to be alive. */
  allies: 6,
} as const
export const SIGNAL_COUNT = 7

/** Follows one lifecycle tick by tick and stores the cumulative sum of each signal from its `aliveUntilFrame` on. */
export class FeatureAccumulator {
  readonly lifecycle: UnitLifecycle
  readonly movement: MovementResult
  readonly team: number
  /** The inclusive range of ticks covered by `cumulativeSums`. */
  readonly firstTick: number
  readonly lastTick: number
  readonly cumulativeSums: Float32Array
  /** The frame at which its simulated damage reaches its full health, or `NEVER`. */
  readonly lethalDamageFrame: Frame
  /** Its state as of the last call to `advanceToFrame`. */
  x = 0
  y = 0
  type = 0
  isFlying = false
  /** Its weight as a threat to ground units and to air units. */
  groundThreatWeight = 0
  airThreatWeight = 0
  canTriggerMines = false
  isMine = false
  #nextFormIndex = 0

  constructor(lifecycle: UnitLifecycle, movement: MovementResult, team: number, frames: Frame) {
    this.lifecycle = lifecycle
    this.movement = movement
    this.team = team
    this.firstTick = Math.floor(lifecycle.aliveUntilFrame / TICK_FRAMES)
    this.lastTick = lifecycle.isEndKnown ? -1 : Math.floor(Math.min(lifecycle.deadByFrame, frames) / TICK_FRAMES)
    this.cumulativeSums = new Float32Array(Math.max(0, this.lastTick - this.firstTick + 1) * SIGNAL_COUNT)
    const lethalIndex = movement.damageHistory.findIndex((damageFraction, index) => index % 2 && damageFraction >= 1)
    this.lethalDamageFrame = lethalIndex < 0 ? NEVER : movement.damageHistory[lethalIndex - 1]
  }

  /** Updates its position and form to `frame`, which must not decrease between calls. */
  advanceToFrame(frame: Frame): void {
    const { forms } = this.lifecycle
    while (this.#nextFormIndex < forms.length && (!this.#nextFormIndex || forms[this.#nextFormIndex].frame <= frame)) {
      const { type, flags } = forms[this.#nextFormIndex++]
      this.isMine = hasTrait(type, 'mine')
      const weight = flags & COMPLETED && !hasTrait(type, 'worker') ? type.supply || (this.isMine ? 0.5 : 3) : 0
      this.type = type.id
      this.isFlying = (flags & FLYING) !== 0
      this.groundThreatWeight = type.groundWeapon ? weight : 0
      this.airThreatWeight = type.airWeapon ? weight : 0
      this.canTriggerMines = flags === COMPLETED && type.supply > 0 && !hasTrait(type, 'hovers')
    }
    const trajectory = this.movement.trajectory.seekFrame(frame)
    this.x = trajectory.x
    this.y = trajectory.y
  }

  /** Returns a coarse prior probability that it is alive at `frame`. */
  estimateAliveProbability(frame: Frame): number {
    const { aliveUntilFrame, deadByFrame } = this.lifecycle
    return frame <= aliveUntilFrame ? 1 : frame >= this.lethalDamageFrame ? 0.1 : deadByFrame < NEVER ? 0.4 : 0.7
  }

  getCumulativeSum(signal: number, frame: Frame): number {
    const tick = (frame / TICK_FRAMES) | 0
    const row = (tick < this.lastTick ? tick : this.lastTick) - this.firstTick
    return row < 0 ? 0 : this.cumulativeSums[row * SIGNAL_COUNT + signal]
  }

  /** Returns the fraction of its health lost by `frame`, by binary search of `damageHistory`. */
  getDamageFraction(frame: Frame): number {
    const { damageHistory } = this.movement
    let low = 0
    for (let high = damageHistory.length >> 1; low < high;) {
      const middle = (low + high) >>> 1
      if (damageHistory[2 * middle] <= frame) low = middle + 1
      else high = middle
    }
    return low ? damageHistory[2 * low - 1] : 0
  }
}
