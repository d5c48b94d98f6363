// Game-wide statistics from which the survival features of each unit are computed.
import { hasTrait } from '../../../../model/unit-types.ts'
import type { Frame } from '../../../../grid/coordinates.ts'
import { toSortedFrames } from '../../../../tracking/timeline.ts'
import { BROOD_WAR } from '../../rules.ts'
import type { EstimationInput } from '../estimation-input.ts'
import { UNIT_TYPES, UNIT } from '../ids.ts'
import {
  getLastForm,
  getCompletionFrame,
  TYPICAL_LARVA_AGE_FRAMES,
  type UnitLifecycle,
} from '../lifecycle/unit-lifecycle.ts'
import { TICK_FRAMES } from './feature-accumulator.ts'

interface PlayerStatistics {
  /**
   * Per tick: the supply of units known to be alive, the supply of units that may be alive, and an upper bound on the
   * supply provided.
   */
  readonly confirmedSupply: Float32Array
  readonly unconfirmedSupply: Float32Array
  readonly providedSupply: Float32Array
  /** The frame at which production of each of the player's units started. */
  readonly productionFrames: Int32Array
  /**
   * By type id: the frame of the last command that requires a building of that type, and the number of units of that
   * type.
   */
  readonly lastRequiredFrames: ReadonlyMap<number, Frame>
  readonly countByType: ReadonlyMap<number, number>
}

/** All frame arrays are sorted in ascending order. */
export interface GameStatistics {
  /** When each unit index was first allocated. That happens only while no freed index is available. */
  readonly firstAllocationFrames: Int32Array
  /** When any unit index was allocated, and the `aliveUntilFrame` of each unit whose index was later reused. */
  readonly allocationFrames: Int32Array
  readonly lastSeenFrames: Int32Array
  /** Indexed by slot. */
  readonly players: readonly PlayerStatistics[]
}

function computePlayerStatistics(
  { frames, nonClickCommands }: EstimationInput,
  slot: number,
  lifecycles: readonly UnitLifecycle[],
): PlayerStatistics {
  const [confirmedSupply, unconfirmedSupply, providedSupply] = [0, 1, 2].map(
    () => new Float32Array(Math.floor(frames / TICK_FRAMES) + 2),
  )
  const addInterval = (deltas: Float32Array, startFrame: Frame, endFrame: Frame, amount: number): void => {
    if (endFrame <= startFrame || startFrame > frames) return
    deltas[Math.floor(startFrame / TICK_FRAMES)] += amount
    if (endFrame <= frames) deltas[Math.floor(endFrame / TICK_FRAMES)] -= amount
  }
  const countByType = new Map<number, number>()
  for (const lifecycle of lifecycles) {
    const { type, frame } = getLastForm(lifecycle)
    addInterval(confirmedSupply, lifecycle.forms[0].frame, lifecycle.aliveUntilFrame, type.supply)
    addInterval(unconfirmedSupply, lifecycle.aliveUntilFrame, lifecycle.deadByFrame, type.supply)
    addInterval(
      providedSupply,
      hasTrait(type, 'building') ? frame : getCompletionFrame(lifecycle),
      lifecycle.deadByFrame,
      type.supplyProvided,
    )
    countByType.set(type.id, (countByType.get(type.id) ?? 0) + 1)
  }
  for (const series of [confirmedSupply, unconfirmedSupply, providedSupply])
    for (let tick = 1; tick < series.length; tick++) series[tick] += series[tick - 1]

  const lastRequiredFrames = new Map<number, Frame>()
  for (const { slot: issuerSlot, command, frame } of nonClickCommands) {
    if (issuerSlot !== slot) continue
    if ('type' in command && command.kind !== 'land')
      for (const id of UNIT_TYPES.at(command.type)?.requires ?? []) lastRequiredFrames.set(id, frame)
    const researchBuildingId =
      command.kind === 'upgrade' ? BROOD_WAR.upgrades.find(({ id }) => id === command.id)?.at : null
    if (researchBuildingId) lastRequiredFrames.set(researchBuildingId, frame)
  }
  return {
    confirmedSupply,
    unconfirmedSupply,
    providedSupply,
    productionFrames: toSortedFrames(lifecycles, ({ forms }) => forms[0].frame),
    lastRequiredFrames,
    countByType,
  }
}

export function computeGameStatistics(
  game: EstimationInput,
  lifecycles: readonly UnitLifecycle[],
  firstAllocationFrames: readonly Frame[],
): GameStatistics {
  const playerStatistics: PlayerStatistics[] = []
  for (const { slot } of game.players)
    playerStatistics[slot] = computePlayerStatistics(
      game,
      slot,
      lifecycles.filter((lifecycle) => lifecycle.slot === slot),
    )
  const replacedUnits = lifecycles.filter(({ taggedUnit }) => taggedUnit?.nextHolder)
  return {
    firstAllocationFrames: Int32Array.from(firstAllocationFrames).sort(),
    allocationFrames: toSortedFrames(
      lifecycles,
      ({ forms: [{ frame, type }] }) => frame - (type.id === UNIT.egg ? TYPICAL_LARVA_AGE_FRAMES : 0),
    ),
    lastSeenFrames: toSortedFrames(replacedUnits, ({ aliveUntilFrame }) => aliveUntilFrame),
    players: playerStatistics,
  }
}
