// Predicates that classify a command by what it implies about the unit that received it.
import { ORDER } from '../ids.ts'
import { getOrderId, type ResolvedCommand } from './command-log.ts'

const BUILDING_COMMAND_KINDS = new Set(['tech', 'upgrade', 'buildingMorph', 'train', 'liftOff'])

export const isRallyCommand = (resolved: ResolvedCommand): boolean =>
  getOrderId(resolved) === ORDER.rallyToPoint || getOrderId(resolved) === ORDER.rallyToUnit

export const isBuildingCommand = (resolved: ResolvedCommand): boolean =>
  BUILDING_COMMAND_KINDS.has(resolved.command.kind) || isRallyCommand(resolved)

/**
 * Whether the command replaces the unit's current order: a build command, or an unqueued order that is not a building
 * command.
 */
export function isInterruptingCommand(resolved: ResolvedCommand): boolean {
  const { command } = resolved
  return command.kind === 'build' || ('queued' in command && !command.queued && !isBuildingCommand(resolved))
}
