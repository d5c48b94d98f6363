// Reads the triggers that change vision from a map's TRIG section. A trigger has 16 conditions, 64 actions, flags, and
// one byte for each player or group that runs it.
import { readFourCC, readUint16, readUint32 } from '../../../archive/bytes.ts'

/** The AI script "Turn ON/OFF Shared Vision for Player N": the player who runs it gains or loses the sight of `slot`. */
interface VisionChange {
  readonly slot: number
  readonly isShared: boolean
}

export interface VisionTrigger {
  /** Nonzero for each player slot and group that runs the trigger. */
  readonly groups: Uint8Array
  /** The changes that happen at the start of every game. */
  readonly changes: readonly VisionChange[]
  /** Whether the trigger repeats, and so reverts a player's `vision` command. */
  readonly isPreserved: boolean
  /** Whether it has another effect on vision, which depends on the game's state. */
  readonly isUndecidable: boolean
}

export const MAP_REVEALER = 101

const TRIGGER_BYTES = 2400
const CONDITIONS = { offset: 0, count: 16, bytes: 20, typeOffset: 15, flagsOffset: 17 }
const ACTIONS = { offset: 320, count: 64, bytes: 32, typeOffset: 26, flagsOffset: 28 }
const TRIGGER_FLAGS_OFFSET = 2368
const GROUPS_OFFSET = 2372
const [ACTION_SCRIPT_OFFSET, ACTION_UNIT_TYPE_OFFSET] = [20, 24]
const [FLAG_ENTRY_DISABLED, FLAG_TRIGGER_PRESERVED, FLAG_TRIGGER_DISABLED] = [2, 4, 8]
const [CONDITION_ALWAYS, CONDITION_NEVER] = [22, 23]
const ACTION_PRESERVE = 3
/** Wait and Transmission. Another trigger's wait can block them indefinitely. */
const WAIT_ACTIONS = [4, 7]
const SCRIPT_ACTIONS = [15, 16]
const CREATE_UNIT_ACTIONS = [11, 44]
/** The four forces follow this group. */
const GROUP_ALL_PLAYERS = 17

/** Returns the enabled conditions or actions of `trigger`. The type 0 ends the list. */
function listEntries(trigger: Uint8Array, layout: typeof ACTIONS): { type: number; bytes: Uint8Array }[] {
  const entries = []
  for (let index = 0; index < layout.count; index++) {
    const bytes = trigger.subarray(layout.offset + index * layout.bytes)
    if (bytes[layout.flagsOffset] & FLAG_ENTRY_DISABLED) continue
    if (bytes[layout.typeOffset] === 0) break
    entries.push({ type: bytes[layout.typeOffset], bytes })
  }
  return entries
}

function readVisionTrigger(trigger: Uint8Array): VisionTrigger | null {
  const flags = readUint32(trigger, TRIGGER_FLAGS_OFFSET)
  const conditionTypes = listEntries(trigger, CONDITIONS).map(({ type }) => type)
  if (flags & FLAG_TRIGGER_DISABLED || conditionTypes.includes(CONDITION_NEVER)) return null
  const changes: VisionChange[] = []
  let isCertain = conditionTypes.every((type) => type === CONDITION_ALWAYS)
  let isPreserved = (flags & FLAG_TRIGGER_PRESERVED) !== 0
  let isUndecidable = false
  for (const { type, bytes } of listEntries(trigger, ACTIONS)) {
    isPreserved ||= type === ACTION_PRESERVE
    isCertain &&= !WAIT_ACTIONS.includes(type)
    isUndecidable ||= CREATE_UNIT_ACTIONS.includes(type) && readUint16(bytes, ACTION_UNIT_TYPE_OFFSET) === MAP_REVEALER
    const script = SCRIPT_ACTIONS.includes(type) && /^([+-])Vi([0-7])$/.exec(readFourCC(bytes, ACTION_SCRIPT_OFFSET))
    if (script && isCertain) changes.push({ slot: Number(script[2]), isShared: script[1] === '+' })
    else if (script) isUndecidable = true
  }
  const groups = trigger.subarray(GROUPS_OFFSET)
  return changes.length > 0 || isUndecidable ? { groups, changes, isPreserved, isUndecidable } : null
}

/** Returns the triggers of the TRIG `sections` that affect vision, in the order in which they run. */
export function readVisionTriggers(sections: readonly Uint8Array[]): VisionTrigger[] {
  const triggers: VisionTrigger[] = []
  // Sections can overlap, so the same bytes could otherwise be read once for each section.
  let remainingBytes = sections.at(0)?.buffer.byteLength ?? 0
  for (const section of sections)
    for (let end = TRIGGER_BYTES; end <= section.length && remainingBytes > 0; end += TRIGGER_BYTES) {
      const trigger = readVisionTrigger(section.subarray(end - TRIGGER_BYTES, end))
      if (trigger) triggers.push(trigger)
      remainingBytes -= TRIGGER_BYTES
    }
  return triggers
}

/** Whether the player in `slot` runs `trigger`. `force` is from 1 to 4. */
export const isRunByPlayer = ({ groups }: VisionTrigger, slot: number, force: number): boolean =>
  groups[slot] > 0 || groups[GROUP_ALL_PLAYERS] > 0 || groups[GROUP_ALL_PLAYERS + force] > 0
