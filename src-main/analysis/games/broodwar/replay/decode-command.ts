import { readUint16, readUint32 } from '../../../archive/bytes.ts'
import type { Pixel, Tile } from '../../../grid/coordinates.ts'
import { decodeNames, truncateAtNul } from '../map/text.ts'
import { CHAT_BYTES, KIND, NO_UNIT_TYPE, getTagBytes } from './command-kinds.ts'
import type { Commands } from './commands.ts'

/** The position and target of a click. */
interface Click {
  readonly position: Pixel
  /** The tag of the unit under the cursor, or 0. */
  readonly target: number
  /** The type of a targeted building that is under the fog of war and therefore has no tag. */
  readonly targetType: number | null
  readonly queued: boolean
}

interface Selection {
  readonly kind: 'select' | 'selectAdd' | 'selectRemove'
  readonly tags: readonly number[]
}

/**
 * A decoded command. It applies to its player's current selection. The replay does not record whether the game accepted
 * it.
 */
export type Command =
  | Selection
  | { readonly kind: 'hotkey'; readonly action: (typeof HOTKEY_ACTIONS)[number]; readonly group: number }
  | ({ readonly kind: 'rightClick' } & Click)
  | ({ readonly kind: 'targetedOrder'; readonly order: number } & Click)
  /** `tile` is the building's top-left tile. */
  | { readonly kind: 'build' | 'land'; readonly order: number; readonly tile: Tile; readonly type: number }
  | { readonly kind: 'train' | 'unitMorph' | 'buildingMorph'; readonly type: number }
  | { readonly kind: 'tech' | 'upgrade'; readonly id: number }
  /** `queueIndex` is the index in the production queue; 254 means the last entry. */
  | { readonly kind: 'cancelTrain'; readonly queueIndex: number }
  | { readonly kind: 'unload'; readonly tag: number }
  | { readonly kind: 'liftOff' | 'minimapPing'; readonly position: Pixel }
  | { readonly kind: QueueableKind; readonly queued: boolean }
  /** `slots` is the new set of slots that the player is allied with or shares vision with. */
  | { readonly kind: 'alliance' | 'vision'; readonly slots: readonly number[] }
  | { readonly kind: 'chat'; readonly sender: number; readonly text: string }
  | { readonly kind: 'leaveGame'; readonly dropped: boolean }
  | { readonly kind: ParameterlessKind }
  /** Lobby and network traffic. */
  | { readonly kind: 'other' }

type QueueableKind =
  | 'stop'
  | 'holdPosition'
  | 'returnCargo'
  | 'unloadAll'
  | 'siege'
  | 'unsiege'
  | 'burrow'
  | 'unburrow'
  | 'cloak'
  | 'decloak'
type ParameterlessKind =
  | 'stim'
  | 'trainFighter'
  | 'mergeArchon'
  | 'mergeDarkArchon'
  | 'carrierStop'
  | 'reaverStop'
  | 'cancelBuild'
  | 'cancelMorph'
  | 'cancelNuke'
  | 'cancelTech'
  | 'cancelUpgrade'
  | 'cancelAddon'
  | 'gameSpeed'
  | 'cheat'
type InfrequentKind = Exclude<
  Command['kind'],
  'hotkey' | 'rightClick' | 'targetedOrder' | 'select' | 'selectAdd' | 'selectRemove'
>

export const HOTKEY_ACTIONS = ['assign', 'select', 'add'] as const
export const LEAVE_REASON_DROPPED = 6

const SLOTS = [0, 1, 2, 3, 4, 5, 6, 7]
const KIND_NAMES = new Array<Command['kind']>(256).fill('other')
for (const [name, id] of Object.entries(KIND)) KIND_NAMES[id] = name as keyof typeof KIND

const readTag = (bytes: Uint8Array, offset: number, tagByteCount: number): number =>
  tagByteCount === 4 ? readUint32(bytes, offset) : readUint16(bytes, offset)

// Half of all commands are hotkeys and selections of one unit. They repeat, so equal ones share an object.
const HOTKEY_GROUP_COUNT = 18
const HOTKEY_COMMANDS = HOTKEY_ACTIONS.map((action) =>
  Array.from({ length: HOTKEY_GROUP_COUNT }, (_, group): Command => ({ kind: 'hotkey', action, group })),
)
const SELECTION_CACHE_SIZE = 4096
/** A direct-mapped cache, indexed by the low bits of the tag. */
const singleSelections = new Array<Selection>(SELECTION_CACHE_SIZE).fill({ kind: 'select', tags: [0] })
const singleSelectionTags = new Uint32Array(SELECTION_CACHE_SIZE)

function decodeHotkey(actionIndex: number, group: number): Command {
  if (actionIndex >= HOTKEY_ACTIONS.length) return { kind: 'other' }
  return group < HOTKEY_GROUP_COUNT
    ? HOTKEY_COMMANDS[actionIndex][group]
    : { kind: 'hotkey', action: HOTKEY_ACTIONS[actionIndex], group }
}

function decodeSelection(kind: Selection['kind'], bytes: Uint8Array, payloadOffset: number): Command {
  const tagByteCount = getTagBytes(bytes[payloadOffset - 1])
  if (bytes[payloadOffset] === 1 && kind === 'select') {
    const tag = readTag(bytes, payloadOffset + 1, tagByteCount)
    const slot = tag % SELECTION_CACHE_SIZE
    if (singleSelectionTags[slot] !== tag) {
      singleSelectionTags[slot] = tag
      singleSelections[slot] = { kind, tags: [tag] }
    }
    return singleSelections[slot]
  }
  const tags = new Array<number>(bytes[payloadOffset])
  for (let tagIndex = 0; tagIndex < tags.length; tagIndex++)
    tags[tagIndex] = readTag(bytes, payloadOffset + 1 + tagIndex * tagByteCount, tagByteCount)
  return { kind, tags }
}

function decodeClick(kind: 'rightClick' | 'targetedOrder', bytes: Uint8Array, payloadOffset: number): Command {
  const tagByteCount = getTagBytes(bytes[payloadOffset - 1])
  const position: Pixel = [readUint16(bytes, payloadOffset), readUint16(bytes, payloadOffset + 2)]
  const target = readTag(bytes, payloadOffset + 4, tagByteCount)
  const type = readUint16(bytes, payloadOffset + 4 + tagByteCount)
  const targetType = type < NO_UNIT_TYPE ? type : null
  const trailerOffset = payloadOffset + 6 + tagByteCount
  return kind === 'rightClick'
    ? { kind, position, target, targetType, queued: bytes[trailerOffset] !== 0 }
    : { kind, position, target, targetType, queued: bytes[trailerOffset + 1] !== 0, order: bytes[trailerOffset] }
}

/** Decodes the command at `index` from its raw bytes. The most frequent kinds come first, in functions small enough to inline. */
export function decodeCommand({ kind: kinds, offset, bytes }: Commands, index: number): Command {
  const kind = KIND_NAMES[kinds[index]]
  const payloadOffset = offset[index] + 1
  switch (kind) {
    case 'hotkey':
      return decodeHotkey(bytes[payloadOffset], bytes[payloadOffset + 1])
    case 'rightClick':
    case 'targetedOrder':
      return decodeClick(kind, bytes, payloadOffset)
    case 'select':
    case 'selectAdd':
    case 'selectRemove':
      return decodeSelection(kind, bytes, payloadOffset)
    default:
      return decodeInfrequentCommand(kind, bytes, payloadOffset)
  }
}

function decodeInfrequentCommand(kind: InfrequentKind, bytes: Uint8Array, payloadOffset: number): Command {
  switch (kind) {
    case 'build':
    case 'land':
      return {
        kind,
        order: bytes[payloadOffset],
        tile: [readUint16(bytes, payloadOffset + 1), readUint16(bytes, payloadOffset + 3)],
        type: readUint16(bytes, payloadOffset + 5),
      }
    case 'train':
    case 'unitMorph':
    case 'buildingMorph':
      return { kind, type: readUint16(bytes, payloadOffset) }
    case 'tech':
    case 'upgrade':
      return { kind, id: bytes[payloadOffset] }
    case 'cancelTrain':
      return { kind, queueIndex: readUint16(bytes, payloadOffset) }
    case 'unload':
      return { kind, tag: readTag(bytes, payloadOffset, getTagBytes(bytes[payloadOffset - 1])) }
    case 'liftOff':
    case 'minimapPing':
      return { kind, position: [readUint16(bytes, payloadOffset), readUint16(bytes, payloadOffset + 2)] }
    case 'stop':
    case 'holdPosition':
    case 'returnCargo':
    case 'unloadAll':
    case 'siege':
    case 'unsiege':
    case 'burrow':
    case 'unburrow':
    case 'cloak':
    case 'decloak':
      return { kind, queued: bytes[payloadOffset] !== 0 }
    case 'alliance':
      return { kind, slots: SLOTS.filter((slot) => (readUint16(bytes, payloadOffset) >> (slot * 2)) & 3) }
    case 'vision':
      return { kind, slots: SLOTS.filter((slot) => (bytes[payloadOffset] >> slot) & 1) }
    case 'chat':
      return {
        kind,
        sender: bytes[payloadOffset],
        text: decodeNames([readChatField(bytes, payloadOffset)])[0].text,
      }
    case 'leaveGame':
      return { kind, dropped: bytes[payloadOffset] === LEAVE_REASON_DROPPED }
    default:
      return { kind }
  }
}

/** Returns the text of the chat command whose payload is at `payloadOffset`, undecoded. */
export const readChatField = (bytes: Uint8Array, payloadOffset: number): Uint8Array =>
  truncateAtNul(bytes.subarray(payloadOffset + 1, payloadOffset + 1 + CHAT_BYTES))
