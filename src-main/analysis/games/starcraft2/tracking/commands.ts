import { TILE_SIZE, type Frame, type Pixel } from '../../../grid/coordinates.ts'
import type { GameEvent } from '../replay/game-events.ts'
import { EVENT } from '../replay/layouts.ts'
import type { Replay } from '../replay/replay.ts'
import { SelectionState } from './selection-state.ts'

type CommandAction = 'rightClick' | 'attack' | 'move' | 'patrol' | 'hold' | 'stop' | 'unload' | 'ability'

/** A command with the tags of the units that were selected when it was issued. */
export interface Command {
  readonly frame: Frame
  readonly action: CommandAction
  /** As in `GameEvent`. */
  readonly abilityId?: number
  readonly commandIndex?: number
  readonly queued: boolean
  readonly selectedTags: readonly number[]
  readonly point?: Pixel
  /** The target's tag. If set, `point` is that unit's position. */
  readonly target?: number
  /** False for a repeated command whose target was recorded in an earlier game loop and may have moved since. */
  readonly isTargetCurrent: boolean
}

const FLAG_QUEUED = 2
const POSITION_UNITS_PER_CELL = 4096
/**
 * Ability ids change between patches, but the list always starts with stop, move and attack, and the attack id has
 * moved only from 45 to 46. The most used id in this half-open range is taken as attack.
 */
const ATTACK_ABILITY_ID_RANGE = [44, 56]
const DEFAULT_ATTACK_ABILITY_ID = 46
const BASIC_ABILITY_COUNT = 10
const MOVE_ABILITY_ACTIONS: readonly CommandAction[] = ['move', 'patrol', 'hold', 'attack']
/** The command index of "unload at" in every transport's ability. */
const UNLOAD_COMMAND_INDEX = 2

function inferAttackAbilityId(events: readonly GameEvent[]): number {
  const useCounts = new Uint32Array(ATTACK_ABILITY_ID_RANGE[1])
  for (const { ability = 0, commandIndex, x } of events) {
    if (ability >= ATTACK_ABILITY_ID_RANGE[0] && ability < useCounts.length && commandIndex === 0 && x !== undefined)
      useCounts[ability]++
  }
  const maxUseCount = Math.max(...useCounts)
  return maxUseCount > 0 ? useCounts.indexOf(maxUseCount) : DEFAULT_ATTACK_ABILITY_ID
}

function classifyCommand({ ability, commandIndex = 0, x }: GameEvent, attackAbilityId: number): CommandAction {
  if (ability === undefined) return 'rightClick'
  if (ability === attackAbilityId) return 'attack'
  if (ability > attackAbilityId || ability < attackAbilityId - BASIC_ABILITY_COUNT)
    return commandIndex === UNLOAD_COMMAND_INDEX ? 'unload' : 'ability'
  return commandIndex === 0 && x === undefined ? 'stop' : (MOVE_ABILITY_ACTIONS[commandIndex] ?? 'ability')
}

/**
 * Yields the commands of a replay while tracking each user's selection. A repeated command is recorded only as a target
 * update and a repeat event.
 */
export function* iterateCommands({ game, width, height }: Replay): Generator<Command> {
  const events = game?.events ?? []
  const attackAbilityId = inferAttackAbilityId(events)
  const users: { selections: SelectionState; command?: GameEvent; targetEvent?: GameEvent }[] = []
  const toPixels = (coordinate: number, sideCells: number): number =>
    Math.max(0, Math.min(sideCells * TILE_SIZE - 1, (coordinate * TILE_SIZE) / POSITION_UNITS_PER_CELL))

  for (const event of events) {
    const user = (users[event.user] ??= { selections: new SelectionState() })
    const { kind } = event
    if (kind === EVENT.selection || kind === EVENT.controlGroup) user.selections.applyEvent(event)
    if (kind === EVENT.command) user.command = event
    if (kind === EVENT.command || kind === EVENT.newPoint || kind === EVENT.newTarget) user.targetEvent = event
    if ((kind !== EVENT.command && kind !== EVENT.repeat) || !user.command || !user.targetEvent) continue
    const { x, y, target } = user.targetEvent
    yield {
      frame: event.loop,
      action: classifyCommand(user.command, attackAbilityId),
      abilityId: user.command.ability,
      commandIndex: user.command.commandIndex,
      queued: ((user.command.flags ?? 0) & FLAG_QUEUED) !== 0,
      selectedTags: user.selections.selectedTags,
      point:
        x === undefined || y === undefined
          ? undefined
          : [toPixels(x, width), toPixels(height * POSITION_UNITS_PER_CELL - y, height)],
      target: target || undefined,
      isTargetCurrent: user.targetEvent.loop === event.loop,
    }
  }
}
