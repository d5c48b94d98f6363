// Accumulates, tick by tick, the signals measured near each unit after its `aliveUntilFrame`.
import { isOnMap } from '../../../../tracking/movement/map-bounds.ts'
import type { MovementResult } from '../../../../tracking/movement/simulate-movement.ts'
import { findIndexAfter } from '../../../../tracking/timeline.ts'
import { MAX_SELECTION_SIZE, getOrderId, type ResolvedCommand, type SelectCommand } from '../commands/command-log.ts'
import type { EstimationInput } from '../estimation-input.ts'
import { ORDER } from '../ids.ts'
import { createLifecycleIndexLookup, type UnitLifecycle } from '../lifecycle/unit-lifecycle.ts'
import { DensityGrid } from './density-grid.ts'
import { SIGNAL_COUNT, SIGNALS, TICK_FRAMES, FeatureAccumulator } from './feature-accumulator.ts'
import { NEVER } from '../../../../tracking/unit-tracks.ts'

const [
  GROUND_THREAT_LAYER,
  AIR_THREAT_LAYER,
  CONFIRMED_GROUND_THREAT_LAYER,
  CONFIRMED_AIR_THREAT_LAYER,
  ATTACK_COMMAND_LAYER,
  LOSS_LAYER,
  ALLY_LAYER,
  MINE_TRIGGER_LAYER,
] = [0, 1, 2, 3, 4, 5, 6, 7]
const KERNEL_RADII = [2, 2, 2, 2, 2, 2, 1, 1]
/** A box selection centered within this distance of a unit, on both axes, would probably have included it. */
const SELECTION_RADIUS_PIXELS = 192

/** A multi-unit select command, located at the middle unit of its member list. */
interface SelectionBox {
  readonly centerUnit: FeatureAccumulator
  readonly weight: number
}

function isAttackCommand(resolved: ResolvedCommand, teamBySlot: readonly number[]): boolean {
  const order = getOrderId(resolved)
  if (order === ORDER.attackMove || order === ORDER.attack || order === ORDER.storm) return true
  return (
    resolved.target !== null &&
    resolved.target.owner >= 0 &&
    teamBySlot[resolved.target.owner] !== teamBySlot[resolved.slot]
  )
}

function addUnitSources(grid: DensityGrid, accumulator: FeatureAccumulator, tick: number): void {
  const { team, lifecycle } = accumulator
  const squareOffset = grid.getSquareOffset(accumulator.x, accumulator.y)
  const aliveProbability = accumulator.estimateAliveProbability(tick * TICK_FRAMES)
  if (aliveProbability === 1) grid.addSource(squareOffset, ALLY_LAYER, team, 1)
  if (tick === accumulator.firstTick && lifecycle.deadByFrame < NEVER) grid.addSource(squareOffset, LOSS_LAYER, team, 1)
  if (accumulator.groundThreatWeight)
    grid.addSource(
      squareOffset,
      aliveProbability === 1 ? CONFIRMED_GROUND_THREAT_LAYER : GROUND_THREAT_LAYER,
      team,
      aliveProbability * accumulator.groundThreatWeight,
    )
  if (accumulator.airThreatWeight)
    grid.addSource(
      squareOffset,
      aliveProbability === 1 ? CONFIRMED_AIR_THREAT_LAYER : AIR_THREAT_LAYER,
      team,
      aliveProbability * accumulator.airThreatWeight,
    )
  if (accumulator.canTriggerMines) grid.addSource(squareOffset, MINE_TRIGGER_LAYER, team, aliveProbability)
}

function accumulateUnitSignals(
  grid: DensityGrid,
  accumulator: FeatureAccumulator,
  tick: number,
  boxes: readonly SelectionBox[],
): void {
  const { team, cumulativeSums, x, y, isFlying, lifecycle } = accumulator
  const rowOffset = (tick - accumulator.firstTick) * SIGNAL_COUNT
  if (rowOffset)
    for (let signal = 0; signal < SIGNAL_COUNT; signal++)
      cumulativeSums[rowOffset + signal] = cumulativeSums[rowOffset - SIGNAL_COUNT + signal]
  const squareOffset = grid.getSquareOffset(x, y)
  const confirmedThreat = grid.getEnemyDensity(
    squareOffset,
    isFlying ? CONFIRMED_AIR_THREAT_LAYER : CONFIRMED_GROUND_THREAT_LAYER,
    team,
  )
  cumulativeSums[rowOffset + SIGNALS.threat] += accumulator.isMine
    ? grid.getEnemyDensity(squareOffset, MINE_TRIGGER_LAYER, team)
    : confirmedThreat + grid.getEnemyDensity(squareOffset, isFlying ? AIR_THREAT_LAYER : GROUND_THREAT_LAYER, team)
  cumulativeSums[rowOffset + SIGNALS.confirmedThreat] += confirmedThreat
  cumulativeSums[rowOffset + SIGNALS.attackCommands] += grid.getEnemyDensity(squareOffset, ATTACK_COMMAND_LAYER, team)
  cumulativeSums[rowOffset + SIGNALS.losses] +=
    grid.getOwnDensity(squareOffset, LOSS_LAYER, team) - +(!rowOffset && lifecycle.deadByFrame < NEVER)
  cumulativeSums[rowOffset + SIGNALS.allies] += grid.getOwnDensity(squareOffset, ALLY_LAYER, team)
  for (let index = 0; rowOffset && index < boxes.length; index++) {
    const { centerUnit, weight } = boxes[index]
    if (
      Math.abs(centerUnit.x - x) > SELECTION_RADIUS_PIXELS ||
      Math.abs(centerUnit.y - y) > SELECTION_RADIUS_PIXELS ||
      centerUnit.lifecycle.slot !== lifecycle.slot
    )
      continue
    cumulativeSums[rowOffset + SIGNALS.missedSelections] += weight
    if (centerUnit.type === accumulator.type) cumulativeSums[rowOffset + SIGNALS.missedSameTypeSelections] += weight
  }
}

/** Adds the sources of every unit that may be alive at `tick`, and removes the others from `activeUnits` in place. */
function addAllSources(grid: DensityGrid, activeUnits: FeatureAccumulator[], tick: number): void {
  let retainedCount = 0
  for (let index = 0; index < activeUnits.length; index++) {
    const accumulator = activeUnits[index]
    if (accumulator.lifecycle.deadByFrame < tick * TICK_FRAMES) continue
    accumulator.advanceToFrame(tick * TICK_FRAMES)
    addUnitSources(grid, (activeUnits[retainedCount++] = accumulator), tick)
  }
  activeUnits.length = retainedCount
}

function accumulateAllSignals(
  grid: DensityGrid,
  activeUnits: readonly FeatureAccumulator[],
  tick: number,
  boxes: readonly SelectionBox[],
): void {
  for (let index = 0; index < activeUnits.length; index++)
    if (tick >= activeUnits[index].firstTick && tick <= activeUnits[index].lastTick)
      accumulateUnitSignals(grid, activeUnits[index], tick, boxes)
}

/** Returns the events after the previous tick, up to and including `tick`. */
const getEventsInTick = <Event extends ResolvedCommand | SelectCommand>(
  events: readonly Event[],
  tick: number,
): Event[] => events.slice(findIndexAfter(events, (tick - 1) * TICK_FRAMES), findIndexAfter(events, tick * TICK_FRAMES))

/** Returns one filled `FeatureAccumulator` per lifecycle. `movements` has one entry per lifecycle. */
export function accumulateSignals(
  game: EstimationInput,
  lifecycles: readonly UnitLifecycle[],
  movements: readonly MovementResult[],
): FeatureAccumulator[] {
  const { terrain, frames, players, resolvedCommands, selectCommands } = game
  const teams = [...new Set(players.map(({ team }) => team))]
  const teamBySlot: number[] = []
  for (const { slot, team } of players) teamBySlot[slot] = teams.indexOf(team)
  const grid = new DensityGrid(terrain, teams.length, KERNEL_RADII)
  const accumulators = lifecycles.map(
    (lifecycle, index) => new FeatureAccumulator(lifecycle, movements[index], teamBySlot[lifecycle.slot], frames),
  )
  const getLifecycleIndex = createLifecycleIndexLookup(game, lifecycles)
  const pendingUnits = accumulators.toSorted((a, b) => b.lifecycle.forms[0].frame - a.lifecycle.forms[0].frame)
  const activeUnits: FeatureAccumulator[] = []

  function addAttackCommand(resolved: ResolvedCommand): void {
    const { command, slot } = resolved
    if (isAttackCommand(resolved, teamBySlot) && 'position' in command && isOnMap(terrain, command.position))
      grid.addSource(
        grid.getSquareOffset(command.position[0], command.position[1]),
        ATTACK_COMMAND_LAYER,
        teamBySlot[slot],
        1,
      )
  }

  function createSelectionBoxes(selectCommands: readonly SelectCommand[]): SelectionBox[] {
    const boxes: SelectionBox[] = []
    for (const { members } of selectCommands) {
      const index = members.length > 1 ? getLifecycleIndex(members[members.length >> 1]) : undefined
      // A full selection could not have included more units, so it is weaker evidence.
      if (index !== undefined)
        boxes.push({ centerUnit: accumulators[index], weight: members.length < MAX_SELECTION_SIZE ? 1 : 0.3 })
    }
    return boxes
  }

  for (let tick = 0; tick * TICK_FRAMES <= frames; tick++) {
    while (
      pendingUnits.length &&
      pendingUnits[pendingUnits.length - 1].lifecycle.forms[0].frame < (tick + 1) * TICK_FRAMES
    )
      activeUnits.push(pendingUnits.pop() as FeatureAccumulator)
    addAllSources(grid, activeUnits, tick)
    getEventsInTick(resolvedCommands, tick).forEach(addAttackCommand)
    grid.convolveSources()
    accumulateAllSignals(grid, activeUnits, tick, createSelectionBoxes(getEventsInTick(selectCommands, tick)))
  }
  return accumulators
}
