import type { Frame } from '../../../../grid/coordinates.ts'
import { decodeCommand, type Command } from '../../replay/decode-command.ts'
import type { Replay } from '../../replay/replay.ts'
import {
  isClick,
  MAX_SELECTION_SIZE,
  type ResolvedCommand,
  type CommandLog,
  type UnitSelection,
  type SelectCommand,
  type TaggedUnit,
} from './command-log.ts'

const NON_UNIT_COMMAND_KINDS = new Set<Command['kind']>([
  'other',
  'chat',
  'alliance',
  'vision',
  'minimapPing',
  'leaveGame',
  'gameSpeed',
  'cheat',
])

function createSelection(
  members: readonly TaggedUnit[],
  frame: Frame,
  previousSelection: UnitSelection | undefined,
): UnitSelection {
  const previousSingleUnit = previousSelection?.members.length === 1 ? previousSelection.members[0] : null
  const selection = { frame, members, previousSingleUnit, lastUsedFrame: frame }
  for (const member of members) member.selections.push(selection)
  return selection
}

/** Appends `added` and keeps the last `2 * MAX_SELECTION_SIZE` members, because the older ones may be dead. */
const addMembers = (currentMembers: readonly TaggedUnit[], added: readonly TaggedUnit[]): TaggedUnit[] =>
  [...currentMembers.filter((member) => !member.nextHolder && !added.includes(member)), ...added].slice(
    -2 * MAX_SELECTION_SIZE,
  )

const removeMembers = (currentMembers: readonly TaggedUnit[], removed: readonly TaggedUnit[]): TaggedUnit[] =>
  currentMembers.filter((member) => !removed.includes(member))

/**
 * Replays commands in order, tracking the current holder of each unit index and each player's selection and hotkeys.
 */
class CommandResolver {
  readonly taggedUnits: TaggedUnit[] = []
  readonly selectCommands: SelectCommand[] = []
  readonly resolvedCommands: ResolvedCommand[] = []
  readonly nonClickCommands: ResolvedCommand[] = []
  readonly #indexBits: number
  readonly #unitLimit: number
  readonly #holderByIndex: (TaggedUnit | null)[]
  /**
   * One-element member lists, indexed by unit id. They are shared because bots select one unit before each of hundreds
   * of thousands of orders.
   */
  readonly #singletonLists: (readonly TaggedUnit[])[] = []
  /** Keyed by slot; `#hotkeySelections` is keyed by `slot * 256 + hotkey`. */
  readonly #currentSelections = new Map<number, UnitSelection>()
  readonly #hotkeySelections = new Map<number, UnitSelection>()

  constructor({ unitLimit, tagIndexBits }: Replay) {
    this.#indexBits = tagIndexBits
    this.#unitLimit = unitLimit
    this.#holderByIndex = new Array<TaggedUnit | null>(unitLimit + 1).fill(null)
  }

  processCommand(command: Command, slot: number, frame: Frame): void {
    const { kind } = command
    if (kind === 'select' || kind === 'selectAdd' || kind === 'selectRemove') this.#processSelect(command, slot, frame)
    else if (kind === 'hotkey') this.#processHotkey(command, slot, frame)
    else if (!NON_UNIT_COMMAND_KINDS.has(kind)) this.#processUnitCommand(command, slot, frame)
  }

  #processSelect({ kind, tags }: Extract<Command, { tags: unknown }>, slot: number, frame: Frame): void {
    const selection = this.#currentSelections.get(slot)
    const namedUnits = this.#observeTags(tags, frame)
    if (kind !== 'selectRemove') this.#recordSelectCommand({ frame, slot, members: namedUnits })
    const members =
      kind === 'select'
        ? namedUnits
        : (kind === 'selectAdd' ? addMembers : removeMembers)(selection?.members ?? [], namedUnits)
    this.#currentSelections.set(slot, createSelection(members, frame, selection))
  }

  #recordSelectCommand(selectCommand: SelectCommand): void {
    this.selectCommands.push(selectCommand)
    for (const member of selectCommand.members) {
      member.selectCommands.push(selectCommand)
      if (member.owner < 0 && selectCommand.members.length > 1) member.owner = selectCommand.slot
    }
  }

  #processHotkey({ action, group: hotkey }: Extract<Command, { kind: 'hotkey' }>, slot: number, frame: Frame): void {
    const key = slot * 256 + hotkey
    const savedSelection = this.#hotkeySelections.get(key)
    const selection = this.#currentSelections.get(slot)
    if (action === 'select') {
      if (!savedSelection) return
      savedSelection.lastUsedFrame = frame
      this.#currentSelections.set(slot, savedSelection)
    } else if (selection)
      this.#hotkeySelections.set(
        key,
        action === 'add' && savedSelection
          ? createSelection(addMembers(savedSelection.members, selection.members), frame, selection)
          : selection,
      )
  }

  #processUnitCommand(command: Command, slot: number, frame: Frame): void {
    const selection = this.#currentSelections.get(slot)
    if (!selection) return
    const tag = isClick(command) ? command.target : command.kind === 'unload' ? command.tag : 0
    const resolved = { frame, slot, command, selection, target: this.#observeTag(tag, frame) }
    this.resolvedCommands.push(resolved)
    if (!isClick(command)) this.nonClickCommands.push(resolved)
    resolved.target?.targetingCommands.push(resolved)
    selection.lastUsedFrame = frame
    for (const member of selection.members) {
      if (member.owner < 0) member.owner = slot
      if (!member.nextHolder && member.owner === slot) member.commands.push(resolved)
    }
  }

  #observeTags(tags: readonly number[], frame: Frame): readonly TaggedUnit[] {
    const members: TaggedUnit[] = []
    for (let tagIndex = 0; tagIndex < tags.length && tagIndex < MAX_SELECTION_SIZE; tagIndex++) {
      const member = this.#observeTag(tags[tagIndex], frame)
      if (member && !members.includes(member)) members.push(member)
    }
    // An array grown by `push` retains spare capacity; its copy does not.
    return members.length === 1 ? this.#singletonLists[members[0].id] : members.slice()
  }

  /**
   * Records that `tag` was named at `frame` and returns its unit, or null if its index is 0 or exceeds the unit limit.
   */
  #observeTag(tag: number, frame: Frame): TaggedUnit | null {
    const index = tag & ((1 << this.#indexBits) - 1)
    if (!index || index > this.#unitLimit) return null
    const holder = this.#holderByIndex[index]
    const taggedUnit = holder?.tag === tag ? holder : this.#registerTag(tag, index)
    taggedUnit.observedFrames.push(frame)
    return taggedUnit
  }

  #registerTag(tag: number, index: number): TaggedUnit {
    const [id, previousHolder] = [this.taggedUnits.length, this.#holderByIndex[index]]
    const allocationRank = index === 1 ? 0 : this.#unitLimit + 1 - index
    const generation = tag >>> this.#indexBits
    // prettier-ignore
    const taggedUnit: TaggedUnit = { id, tag, allocationRank, generation, owner: -1, previousHolder, nextHolder: null, observedFrames: [], selectCommands: [], selections: [], commands: [], targetingCommands: [] }
    if (previousHolder) previousHolder.nextHolder = taggedUnit
    this.taggedUnits.push((this.#holderByIndex[index] = taggedUnit))
    this.#singletonLists.push([taggedUnit])
    return taggedUnit
  }
}

/** Replays the selections and hotkeys of `slots` to determine which units received each command. */
export function resolveCommands(replay: Replay, slots: ReadonlySet<number>): CommandLog {
  const { commands } = replay
  const resolver = new CommandResolver(replay)
  for (let index = 0; index < commands.count; index++)
    if (slots.has(commands.slot[index]))
      resolver.processCommand(decodeCommand(commands, index), commands.slot[index], commands.frame[index])
  const { taggedUnits, selectCommands, resolvedCommands, nonClickCommands } = resolver
  return { taggedUnits, selectCommands, resolvedCommands, nonClickCommands }
}
