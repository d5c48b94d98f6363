import type { ChatLine } from '../../../model/chat.ts'
import { decodeNames } from '../map/text.ts'
import { KIND } from './command-kinds.ts'
import { readChatField } from './decode-command.ts'
import type { Replay } from './replay.ts'

/** The lines are decoded together, so that long ones decide the encoding of short ones. */
export function listChat({ commands: { count, kind, frame, offset, bytes } }: Replay): ChatLine[] {
  const indexes: number[] = []
  for (let index = 0; index < count; index++) if (kind[index] === KIND.chat) indexes.push(index)
  const texts = decodeNames(indexes.map((index) => readChatField(bytes, offset[index] + 1))).map(({ text }) => text)
  return indexes
    .map((index, lineIndex) => ({ frame: frame[index], slot: bytes[offset[index] + 1], text: texts[lineIndex] }))
    .filter(({ text }) => text)
}
