import { Buffer } from 'node:buffer'
import {
  LEAVE_REASON_DROPPED,
  HOTKEY_ACTIONS,
  type Command,
} from '../../src-main/analysis/games/broodwar/replay/decode-command.ts'
import {
  CHAT_BYTES,
  KIND,
  LAND_ORDER,
  PAYLOAD_LENGTH_BY_ID,
  NO_UNIT_TYPE,
  WIDE_ID,
} from '../../src-main/analysis/games/broodwar/replay/command-kinds.ts'
import type { Frame } from '../../src-main/analysis/grid/coordinates.ts'
import { encodeUint8, encodeUint32, encodeFixedString, encodeUint16 } from './encode-fields.ts'

type OptionalField = 'queued' | 'target' | 'targetType' | 'dropped'
type WithDefaults<Variant> = Variant extends unknown ? Omit<Variant, OptionalField> & Partial<Variant> : never

/** A parsed `Command` with its usually empty fields made optional, or raw bytes starting at the command id. */
export type CommandSpec = WithDefaults<Exclude<Command, { kind: 'other' }>> | { kind: 'raw'; bytes: readonly number[] }
export type TimedCommand = CommandSpec & { readonly frame: Frame; readonly slot: number }

const MAX_BLOCK_BYTES = 255
const QUIT_REASON = 1

function encodeCommandFields(
  command: Exclude<CommandSpec, { kind: 'raw' }>,
  encodeTags: typeof encodeUint16,
): Buffer[] {
  const createSlotMask = (slots: readonly number[], bitsPerSlot: number): number =>
    slots.reduce((sum, slot) => sum | (1 << (slot * bitsPerSlot)), 0)
  const queued = encodeUint8('queued' in command && command.queued ? 1 : 0)
  switch (command.kind) {
    case 'select':
    case 'selectAdd':
    case 'selectRemove':
      return [encodeUint8(command.tags.length), encodeTags(...command.tags)]
    case 'hotkey':
      return [encodeUint8(HOTKEY_ACTIONS.indexOf(command.action), command.group)]
    case 'rightClick':
    case 'targetedOrder': {
      const targetFields = [
        encodeUint16(...command.position),
        encodeTags(command.target ?? 0),
        encodeUint16(command.targetType ?? NO_UNIT_TYPE),
      ]
      return command.kind === 'rightClick'
        ? [...targetFields, queued]
        : [...targetFields, encodeUint8(command.order), queued]
    }
    case 'build':
    case 'land':
      return [
        encodeUint8(command.kind === 'land' ? LAND_ORDER : command.order),
        encodeUint16(...command.tile, command.type),
      ]
    case 'train':
    case 'unitMorph':
    case 'buildingMorph':
      return [encodeUint16(command.type)]
    case 'tech':
    case 'upgrade':
      return [encodeUint8(command.id)]
    case 'cancelTrain':
      return [encodeUint16(command.queueIndex)]
    case 'unload':
      return [encodeTags(command.tag)]
    case 'liftOff':
    case 'minimapPing':
      return [encodeUint16(...command.position)]
    case 'alliance':
      return [encodeUint32(createSlotMask(command.slots, 2))]
    case 'vision':
      return [encodeUint16(createSlotMask(command.slots, 1))]
    case 'chat':
      return [encodeUint8(command.sender), encodeFixedString(command.text, CHAT_BYTES)]
    case 'leaveGame':
      return [encodeUint8(command.dropped ? LEAVE_REASON_DROPPED : QUIT_REASON)]
    default:
      return [Buffer.concat([queued], PAYLOAD_LENGTH_BY_ID[KIND[command.kind]])]
  }
}

function encodeCommand(command: CommandSpec, useWideTags: boolean): Buffer {
  if (command.kind === 'raw') return encodeUint8(...command.bytes)
  const wideIds: Partial<Record<string, number>> = useWideTags ? WIDE_ID : {}
  const id = wideIds[command.kind] ?? KIND[command.kind === 'land' ? 'build' : command.kind]
  return Buffer.concat([encodeUint8(id), ...encodeCommandFields(command, useWideTags ? encodeUint32 : encodeUint16)])
}

/**
 * Encodes the command section. `useWideTags` selects the 1.21 commands, with 32-bit tags. Commands on the same frame
 * keep their order.
 */
export function writeCommands(
  commands: readonly TimedCommand[],
  getPlayerId: (slot: number) => number,
  useWideTags: boolean,
): Buffer {
  const blocks: { frame: Frame; body: Buffer }[] = []
  for (const command of commands.toSorted((a, b) => a.frame - b.frame)) {
    const body = Buffer.concat([encodeUint8(getPlayerId(command.slot)), encodeCommand(command, useWideTags)])
    const lastBlock = blocks.at(-1)
    if (lastBlock?.frame === command.frame && lastBlock.body.length + body.length <= MAX_BLOCK_BYTES) {
      lastBlock.body = Buffer.concat([lastBlock.body, body])
    } else {
      blocks.push({ frame: command.frame, body })
    }
  }
  return Buffer.concat(blocks.flatMap(({ frame, body }) => [encodeUint32(frame), encodeUint8(body.length), body]))
}
