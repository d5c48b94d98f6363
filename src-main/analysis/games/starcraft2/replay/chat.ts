import { catchInputError } from '../../../input-error.ts'
import { openArchive } from '../../../archive/mpq.ts'
import type { ChatLine } from '../../../model/chat.ts'
import { listUserEvents } from '../actions.ts'
import { decodeUtf8, readOptionalMember } from '../members.ts'
import { BitReader } from './bit-reader.ts'
import { compileLayout, parseLayout } from './layout-compiler.ts'
import { MESSAGE_EVENT_LAYOUT } from './layouts.ts'
import { readHeader, type Replay } from './replay.ts'

/** Returns the chat events of `replay.message.events`. Each `text` is a view of `bytes`. */
export function readChatEvents(bytes: Uint8Array): { loop: number; user: number; text: Uint8Array }[] {
  const decodeEvent = compileLayout(parseLayout(MESSAGE_EVENT_LAYOUT))
  const events = []
  let loop = 0
  for (const reader = new BitReader(bytes); !reader.isAtEnd; reader.alignToByte()) {
    const event: { loopDelta: number; user: number; chatRange?: number[] } = { loopDelta: 0, user: 0 }
    decodeEvent(reader, event)
    loop += event.loopDelta
    if (event.chatRange) events.push({ loop, user: event.user, text: bytes.subarray(...event.chatRange) })
  }
  return events
}

/** Returns no lines if the message events cannot be decoded. */
export function listChat(replay: Replay, file: Uint8Array): ChatLine[] {
  const archive = openArchive(file)
  const events = archive && catchInputError(() => readOptionalMember(archive, 'replay.message.events', readChatEvents))
  const lobbyLoops = readHeader(file).loops - replay.loops
  const slotsByUser = new Map(listUserEvents(replay).map(({ slot, events }) => [events[0].user, slot]))
  return (events ?? [])
    .map(({ loop, user, text }) => ({
      frame: Math.max(0, loop - lobbyLoops),
      slot: slotsByUser.get(user) ?? null,
      text: decodeUtf8(text).trim(),
    }))
    .filter(({ text }) => text)
}
