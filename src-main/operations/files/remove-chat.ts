import { appendCopyTrailer, stripCopyTrailer } from '../../analysis/copy-trailer.ts'
import type { BlankedReplay } from '../../analysis/games/game-adapter.ts'
import { getGameAdapter, readGame } from '../../analysis/games/registry.ts'
import { catchInputError } from '../../analysis/input-error.ts'
import { computeFileId } from './hashes.ts'

/** Returns a copy of `file` without the text of its chat, which has the same file id. A file without chat is returned as is. */
export function removeChat(file: Uint8Array): BlankedReplay {
  const { info } = readGame(file)
  if (info.kind === 'map') return { bytes: file, messageCount: 0 }
  const { bytes, messageCount } = getGameAdapter(info).blankChat(stripCopyTrailer(file))
  return { bytes: messageCount > 0 ? appendCopyTrailer(bytes, computeFileId(file)) : file, messageCount }
}

/** Returns null if the chat of `file` cannot be located. */
export const countChatMessages = (file: Uint8Array): number | null =>
  catchInputError(() => removeChat(file).messageCount)
