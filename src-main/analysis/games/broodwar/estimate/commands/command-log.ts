import type { Frame } from '../../../../grid/coordinates.ts'
import type { Command } from '../../replay/decode-command.ts'

export const MAX_SELECTION_SIZE = 12

/** One holder of a tag, with every command that refers to it. All lists are sorted by frame. */
export interface TaggedUnit {
  /** Its index in `CommandLog.taggedUnits`. */
  readonly id: number
  readonly tag: number
  /** The position of its unit index in the order in which the game first allocates indexes. */
  readonly allocationRank: number
  /** The tag's reuse counter: 1 for the first holder of a unit index. */
  readonly generation: number
  /** The owner's slot, or -1 if unknown. */
  owner: number
  /** The previous and next observed holders of the same unit index. */
  readonly previousHolder: TaggedUnit | null
  nextHolder: TaggedUnit | null
  /** The frames at which a command named its tag. Each proves that it was alive. */
  readonly observedFrames: Frame[]
  /** The select commands that named it. */
  readonly selectCommands: SelectCommand[]
  /** The selections that contained it, whether named directly or recalled by a hotkey. */
  readonly selections: UnitSelection[]
  /** The commands issued while it was selected, including those issued after it may have died. */
  readonly commands: ResolvedCommand[]
  /** The commands whose target it was. */
  readonly targetingCommands: ResolvedCommand[]
}

/** One select or select-add command and the units that it named. */
export interface SelectCommand {
  readonly frame: Frame
  readonly slot: number
  readonly members: readonly TaggedUnit[]
}

/**
 * A selection, which a hotkey may recall many times. The game records no command for a selection whose members are all
 * dead.
 */
export interface UnitSelection {
  readonly frame: Frame
  readonly members: readonly TaggedUnit[]
  /** The unit that was selected alone immediately before, such as the hatchery of selected larvae. */
  readonly previousSingleUnit: TaggedUnit | null
  lastUsedFrame: Frame
}

/** A unit command, with the selection that received it and its target tag resolved to a unit. */
export interface ResolvedCommand {
  readonly frame: Frame
  readonly slot: number
  readonly command: Command
  readonly selection: UnitSelection
  readonly target: TaggedUnit | null
}

export interface CommandLog {
  /** In order of first observation. */
  readonly taggedUnits: readonly TaggedUnit[]
  readonly selectCommands: readonly SelectCommand[]
  readonly resolvedCommands: readonly ResolvedCommand[]
  /** The subset of `resolvedCommands` that are not clicks on the map or on a unit. It is small, even for a bot. */
  readonly nonClickCommands: readonly ResolvedCommand[]
}

export const getLastObservedFrame = ({ observedFrames }: TaggedUnit): Frame => observedFrames[observedFrames.length - 1]

/** A unit is assumed to be alive for this many frames after its last observation. */
const ASSUMED_ALIVE_FRAMES = 72

/**
 * Whether `taggedUnit` was almost certainly alive for a command: it was selected alone, or the command is at most
 * `ASSUMED_ALIVE_FRAMES` after its last observation.
 */
export const isAliveForCommand = (taggedUnit: TaggedUnit, { frame, selection }: ResolvedCommand): boolean =>
  selection.members.length === 1 || frame <= getLastObservedFrame(taggedUnit) + ASSUMED_ALIVE_FRAMES

export const isClick = (command: Command): command is Extract<Command, { kind: 'rightClick' | 'targetedOrder' }> =>
  command.kind === 'rightClick' || command.kind === 'targetedOrder'

/** Returns the order id of a targeted order, or -1 for any other command. */
export const getOrderId = ({ command }: ResolvedCommand): number =>
  command.kind === 'targetedOrder' ? command.order : -1
