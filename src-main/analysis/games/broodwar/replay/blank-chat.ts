import { createInputError } from '../../../input-error.ts'
import type { BlankedReplay } from '../../game-adapter.ts'
import { CHAT_BYTES, KIND } from './command-kinds.ts'
import { readCommands } from './commands.ts'
import { encodeSection } from './encode-section.ts'
import { readHeader } from './header.ts'
import { readSections, TAGGED_SECTIONS_POINTER_OFFSET } from './sections.ts'

/** The text follows the command's id and the sender's slot. */
const TEXT_OFFSET = 2

/** Zeroes the text of each chat command. The commands remain, because they identify the player who saved the replay. */
export function blankChat(file: Uint8Array): BlankedReplay {
  const sections = readSections(file)
  const { commands, badBlockCount } = readCommands(sections.commands, readHeader(sections))
  if (badBlockCount > 0) throw createInputError('gameFile.unreadableChat')
  const texts = [...commands.offset.filter((_, index) => commands.kind[index] === KIND.chat)]
    .map((offset) => commands.bytes.subarray(offset + TEXT_OFFSET, offset + TEXT_OFFSET + CHAT_BYTES))
    .filter((text) => text.some(Boolean))
  if (texts.length === 0) return { bytes: file, messageCount: 0 }

  for (const text of texts) text.fill(0)
  const [start, end] = sections.commandsRange
  const section = encodeSection(commands.bytes, sections.generation)
  const bytes = Buffer.concat([file.subarray(0, start), section, file.subarray(end)])
  if (sections.generation === '1.21 or later') {
    const pointer = bytes.readUInt32LE(TAGGED_SECTIONS_POINTER_OFFSET) + bytes.length - file.length
    bytes.writeUInt32LE(pointer >>> 0, TAGGED_SECTIONS_POINTER_OFFSET)
  }
  return { bytes, messageCount: texts.length }
}
