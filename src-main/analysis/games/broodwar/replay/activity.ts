import type { Frame } from '../../../grid/coordinates.ts'
import { decodeCommand } from './decode-command.ts'
import { KIND } from './command-kinds.ts'
import { type Commands } from './commands.ts'
import { PLAYER_SLOTS } from './header.ts'

/** The command statistics of one slot that are needed to infer teams, observers and the winner. */
export interface SlotActivity {
  commandCount: number
  lastFrame: Frame
  /** The number of train, unit morph and build commands. */
  productionCount: number
  /** The index of the first production command, or -1. */
  firstProductionIndex: number
  lastProductionFrame: Frame
  /** The indexes of the build commands. */
  buildIndexes: number[]
  departure: { readonly frame: Frame; readonly dropped: boolean } | null
}

export interface Activity {
  readonly slots: readonly Readonly<SlotActivity>[]
  readonly alliances: readonly { readonly frame: Frame; readonly slot: number; readonly allies: readonly number[] }[]
  /** The slot of the player who saved the replay. Null if there was no chat, which is the only evidence of it. */
  readonly savedBy: number | null
}

/** The kinds that `summarizeActivity` inspects beyond counting them, as a lookup table. */
const IS_INSPECTED_KIND = new Uint8Array(256)
for (const name of ['train', 'unitMorph', 'build', 'alliance', 'leaveGame', 'chat'] as const)
  IS_INSPECTED_KIND[KIND[name]] = 1

/** Summarizes `commands` in one pass over the columns, decoding only alliance and leave commands. */
export function summarizeActivity(commands: Commands): Activity {
  const slots = Array.from({ length: PLAYER_SLOTS }, (): SlotActivity => ({
    commandCount: 0,
    lastFrame: 0,
    productionCount: 0,
    firstProductionIndex: -1,
    lastProductionFrame: 0,
    buildIndexes: [],
    departure: null,
  }))
  const alliances: Activity['alliances'][number][] = []
  let savedBy: number | null = null
  const { count, slot: slotColumn, kind: kindColumn, frame: frameColumn } = commands
  for (let index = 0; index < count; index++) {
    const slot = slotColumn[index]
    if (slot >= slots.length) continue
    const kind = kindColumn[index]
    const frame = frameColumn[index]
    const activity = slots[slot]
    activity.commandCount++
    activity.lastFrame = frame
    if (IS_INSPECTED_KIND[kind] === 0) continue
    if (kind === KIND.chat) {
      savedBy = slot
    } else if (kind === KIND.alliance || kind === KIND.leaveGame) {
      const command = decodeCommand(commands, index)
      if (command.kind === 'alliance') alliances.push({ frame, slot, allies: command.slots })
      if (command.kind === 'leaveGame') activity.departure ??= { frame, dropped: command.dropped }
    } else {
      if (activity.productionCount++ === 0) activity.firstProductionIndex = index
      activity.lastProductionFrame = frame
      if (kind === KIND.build) activity.buildIndexes.push(index)
    }
  }
  return { slots, alliances, savedBy }
}
