/** The values of `Commands.kind`: the game's command ids, with the 1.21 variants mapped to their older equivalents. */
export const KIND = {
  select: 0x09,
  selectAdd: 0x0a,
  selectRemove: 0x0b,
  build: 0x0c,
  vision: 0x0d,
  alliance: 0x0e,
  gameSpeed: 0x0f,
  cheat: 0x12,
  hotkey: 0x13,
  rightClick: 0x14,
  targetedOrder: 0x15,
  cancelBuild: 0x18,
  cancelMorph: 0x19,
  stop: 0x1a,
  carrierStop: 0x1b,
  reaverStop: 0x1c,
  returnCargo: 0x1e,
  train: 0x1f,
  cancelTrain: 0x20,
  cloak: 0x21,
  decloak: 0x22,
  unitMorph: 0x23,
  unsiege: 0x25,
  siege: 0x26,
  trainFighter: 0x27,
  unloadAll: 0x28,
  unload: 0x29,
  mergeArchon: 0x2a,
  holdPosition: 0x2b,
  burrow: 0x2c,
  unburrow: 0x2d,
  cancelNuke: 0x2e,
  liftOff: 0x2f,
  tech: 0x30,
  cancelTech: 0x31,
  upgrade: 0x32,
  cancelUpgrade: 0x33,
  cancelAddon: 0x34,
  buildingMorph: 0x35,
  stim: 0x36,
  leaveGame: 0x57,
  minimapPing: 0x58,
  mergeDarkArchon: 0x5a,
  chat: 0x5c,
  /** Stored in the replay as a build command with `LAND_ORDER`. */
  land: 0xfe,
} as const

/** The ids that 1.21 uses for commands that contain tags, which it widened to 32 bits. */
export const WIDE_ID = {
  rightClick: 0x60,
  targetedOrder: 0x61,
  unload: 0x62,
  select: 0x63,
  selectAdd: 0x64,
  selectRemove: 0x65,
} as const

export const LAND_ORDER = 0x47
export const NO_UNIT_TYPE = 228
export const CHAT_BYTES = 80

const UNKNOWN_LENGTH = -1
/** Sentinel for a variable-length payload: a count, then that many tags. */
export const TAG_LIST_LENGTH = -2
/** Sentinel for a variable-length payload: four bytes, then a NUL-terminated file name. */
export const SAVE_NAME_LENGTH = -3

/**
 * Command ids by payload length in bytes. Ids that are not in `KIND` belong to the lobby, the network and voice chat.
 */
const IDS_BY_PAYLOAD_LENGTH: readonly (readonly [length: number, ids: readonly number[]])[] = [
  [0, [0x05, 0x08, 0x10, 0x11, 0x18, 0x19, 0x1b, 0x1c, 0x1d, 0x27, 0x2a, 0x2e, 0x31, 0x33, 0x34, 0x36, 0x38, 0x39]],
  [0, [0x3c, 0x54, 0x5a, 0x5b]],
  [1, [0x0f, 0x1a, 0x1e, 0x21, 0x22, 0x25, 0x26, 0x28, 0x2b, 0x2c, 0x2d, 0x30, 0x32, 0x3a, 0x3b, 0x3d, 0x42, 0x43]],
  [1, [0x55, 0x57]],
  [2, [0x0d, 0x13, 0x1f, 0x20, 0x23, 0x29, 0x35, 0x41, 0x44, 0x45]],
  [4, [0x0e, 0x12, 0x2f, 0x58, 0x62]],
  [5, [0x3e]],
  [6, [0x37]],
  [7, [0x0c, 0x3f]],
  [9, [0x14, 0x56]],
  [10, [0x15]],
  [11, [0x60]],
  [12, [0x48, 0x61]],
  [17, [0x40]],
  [1 + CHAT_BYTES, [0x5c]],
  [TAG_LIST_LENGTH, [0x09, 0x0a, 0x0b, 0x63, 0x64, 0x65]],
  [SAVE_NAME_LENGTH, [0x06, 0x07]],
]

export const PAYLOAD_LENGTH_BY_ID = new Int8Array(256).fill(UNKNOWN_LENGTH)
for (const [length, ids] of IDS_BY_PAYLOAD_LENGTH) for (const id of ids) PAYLOAD_LENGTH_BY_ID[id] = length

export const KIND_BY_ID = new Uint8Array(256).map((_, id) => id)
for (const [name, id] of Object.entries(WIDE_ID)) KIND_BY_ID[id] = KIND[name as keyof typeof WIDE_ID]

export const getTagBytes = (id: number): number => (id >= WIDE_ID.rightClick ? 4 : 2)
