import { openArchive } from '../../../archive/mpq.ts'
import { replaceMembers } from '../../../archive/mpq-rewrite.ts'
import { createInputError, isInputError } from '../../../input-error.ts'
import type { BlankedReplay } from '../../game-adapter.ts'
import { readOptionalMember } from '../members.ts'
import { readChatEvents } from './chat.ts'
import { readGameEvents } from './game-events.ts'
import { readHeader } from './replay.ts'

const SPACE = 0x20

/**
 * Overwrites chat with spaces, so that every event keeps its offset. The message events hold the chat, and the game
 * events repeat it if the map has a trigger on chat.
 */
export function blankChat(file: Uint8Array): BlankedReplay {
  const { build, loops } = readHeader(file)
  const archive = openArchive(file)
  if (!archive) throw createInputError('starcraft2.missingArchive', { fileLength: file.length })
  const textReaders = {
    'replay.message.events': (bytes: Uint8Array) => readChatEvents(bytes).map(({ text }) => text),
    'replay.game.events': (bytes: Uint8Array) =>
      readGameEvents(bytes, build, loops).chatRanges.map((range) => bytes.subarray(...range)),
  }
  const replacements = new Map<string, Uint8Array>()
  let messageCount = 0
  try {
    for (const [name, readTexts] of Object.entries(textReaders))
      readOptionalMember(archive, name, (bytes) => {
        const texts = readTexts(bytes).filter((text) => text.some((byte) => byte !== SPACE))
        for (const text of texts) text.fill(SPACE)
        if (texts.length > 0) replacements.set(name, bytes)
        messageCount = Math.max(messageCount, texts.length)
      })
  } catch (error) {
    throw isInputError(error) ? createInputError('gameFile.unreadableChat') : error
  }
  return { bytes: messageCount > 0 ? replaceMembers(archive, replacements) : file, messageCount }
}
