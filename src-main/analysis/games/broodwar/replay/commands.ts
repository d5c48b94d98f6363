// The command section is a sequence of blocks: a frame, a length, and that many bytes of commands. A command is a
// player id, a command id, and a payload whose length depends on the command id.
import { createInputError } from '../../../input-error.ts'
import {
  KIND,
  KIND_BY_ID,
  LAND_ORDER,
  PAYLOAD_LENGTH_BY_ID,
  SAVE_NAME_LENGTH,
  TAG_LIST_LENGTH,
  getTagBytes,
} from './command-kinds.ts'
import type { Header } from './header.ts'
import { LIMITS } from './limits.ts'

/** All commands in replay order, as a struct of arrays. `decodeCommand` decodes one. */
export interface Commands {
  readonly count: number
  /** Non-decreasing. */
  readonly frame: Int32Array
  /** The slot of the issuing player, or `NO_SLOT`. Chat is attributed to the player who saved the replay. */
  readonly slot: Uint8Array
  /** A value of `KIND`, or the id of a command that does not affect play. */
  readonly kind: Uint8Array
  /** The offset of the command's id in `bytes`. */
  readonly offset: Uint32Array
  readonly bytes: Uint8Array
}

/** The slot value of a spectator outside the eight player slots. */
const NO_SLOT = 255

const BLOCK_HEADER_BYTES = 5
/** For the initial column capacity. Real games average at least 10 bytes per command. */
const ESTIMATED_COMMAND_BYTES = 8

function allocateColumns(bytes: Uint8Array, count: number): Commands {
  const buffer = new ArrayBuffer(count * 10)
  return {
    count,
    frame: new Int32Array(buffer, 0, count),
    offset: new Uint32Array(buffer, count * 4, count),
    slot: new Uint8Array(buffer, count * 8, count),
    kind: new Uint8Array(buffer, count * 9, count),
    bytes,
  }
}

export const createEmptyCommands = (): Commands => allocateColumns(new Uint8Array(), 0)

/**
 * Returns the payload length of the command whose id is at `idOffset`, or -1 if the id is unknown or the length cannot
 * be read before `end`.
 */
function getVariablePayloadLength(bytes: Uint8Array, idOffset: number, end: number): number {
  const length = PAYLOAD_LENGTH_BY_ID[bytes[idOffset]]
  if (length === TAG_LIST_LENGTH)
    return idOffset + 1 < end ? 1 + bytes[idOffset + 1] * getTagBytes(bytes[idOffset]) : -1
  if (length !== SAVE_NAME_LENGTH) return -1
  const nameLength = bytes.subarray(idOffset + 5, end).indexOf(0)
  return nameLength < 0 ? -1 : nameLength + 5
}

interface ScanResult {
  readonly count: number
  readonly blockCount: number
  /**
   * The number of blocks with an invalid frame, or with a command that is unknown or overruns the block. The rest of
   * such a block is skipped.
   */
  readonly badBlockCount: number
}

/** Fills the columns up to their capacity. Counting continues beyond it, so that the caller can reallocate. */
function scanCommands(
  { bytes, frame, slot, kind, offset, count: capacity }: Commands,
  slotByPlayerId: Uint8Array,
): ScanResult {
  let count = 0
  let blockCount = 0
  let badBlockCount = 0
  let currentFrame = 0
  // Local copies avoid a check of the module binding on each use.
  const payloadLengthById = PAYLOAD_LENGTH_BY_ID
  const kindById = KIND_BY_ID
  const maxFrame = LIMITS.frames
  const buildId = KIND.build
  const byteCount = bytes.length
  const view = new DataView(bytes.buffer, bytes.byteOffset, byteCount)
  for (let cursor = 0; cursor < byteCount; blockCount++) {
    const end =
      cursor + BLOCK_HEADER_BYTES > byteCount ? byteCount + 1 : cursor + BLOCK_HEADER_BYTES + bytes[cursor + 4]
    const blockFrame = end <= byteCount ? view.getInt32(cursor, true) : -1
    if (blockFrame >= 0 && blockFrame <= maxFrame) {
      currentFrame = Math.max(currentFrame, blockFrame)
      for (cursor += BLOCK_HEADER_BYTES; cursor + 2 <= end; count++) {
        const id = bytes[cursor + 1]
        const length =
          payloadLengthById[id] >= 0 ? payloadLengthById[id] : getVariablePayloadLength(bytes, cursor + 1, end)
        if (length < 0 || cursor + 2 + length > end) break
        if (count < capacity) {
          frame[count] = currentFrame
          slot[count] = slotByPlayerId[bytes[cursor]]
          kind[count] = id === buildId && bytes[cursor + 2] === LAND_ORDER ? KIND.land : kindById[id]
          offset[count] = cursor + 1
        }
        cursor += 2 + length
      }
    }
    if (cursor !== end) badBlockCount++
    cursor = end
  }
  return { count, blockCount, badBlockCount }
}

export function readCommands(
  bytes: Uint8Array,
  { players }: Header,
): Omit<ScanResult, 'count'> & { commands: Commands } {
  const slotByPlayerId = new Uint8Array(256).fill(NO_SLOT)
  for (const { id, slot, computer } of players) if (!computer) slotByPlayerId[id] = slot

  let columns = allocateColumns(bytes, Math.min(Math.ceil(bytes.length / ESTIMATED_COMMAND_BYTES), LIMITS.commands))
  const { count, blockCount, badBlockCount } = scanCommands(columns, slotByPlayerId)
  if (count > LIMITS.commands) throw createInputError('broodwar.tooManyCommands', { limit: LIMITS.commands })
  if (count > columns.count) scanCommands((columns = allocateColumns(bytes, count)), slotByPlayerId)

  const commands = {
    count,
    frame: columns.frame.subarray(0, count),
    slot: columns.slot.subarray(0, count),
    kind: columns.kind.subarray(0, count),
    offset: columns.offset.subarray(0, count),
    bytes,
  }
  return { commands, blockCount, badBlockCount }
}
