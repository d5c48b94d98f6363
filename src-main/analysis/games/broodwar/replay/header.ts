import { readUint16, readUint32 } from '../../../archive/bytes.ts'
import type { Race } from '../../../model/rules.ts'
import type { Frame } from '../../../grid/coordinates.ts'
import { createInputError } from '../../../input-error.ts'
import type { DecodedText } from '../../../code-pages.ts'
import type { Message } from '../../../model/message.ts'
import { decodeNames, listAmbiguityWarnings, truncateAtNul } from '../map/text.ts'
import { LIMITS } from './limits.ts'
import type { ReplaySections } from './sections.ts'

export const GAME_TYPES = {
  Melee: 2,
  'Free For All': 3,
  'One on One': 4,
  'Capture The Flag': 5,
  Greed: 6,
  Slaughter: 7,
  'Sudden Death': 8,
  Ladder: 9,
  'Use Map Settings': 10,
  'Team Melee': 11,
  'Team Free For All': 12,
  'Team Capture The Flag': 13,
  'Top vs Bottom': 15,
}
export type GameType = keyof typeof GAME_TYPES | 'Unknown'

export interface HeaderPlayer {
  readonly slot: number
  /** The player id, which commands contain instead of the slot. */
  readonly id: number
  readonly name: string
  /** Null if the header stores "random" or "user's choice". */
  readonly race: Race | null
  /** The stored team number. In many game types it does not reflect alliances. */
  readonly team: number
  readonly computer: boolean
  /** `#rrggbb` */
  readonly color: string
}

export interface Header {
  readonly frames: Frame
  /** Unix time in milliseconds. */
  readonly playedAt: number | null
  readonly title: string
  readonly host: string
  /** Truncated to about 25 bytes. The scenario has the full name. */
  readonly mapName: string
  readonly gameType: GameType
  /** Sorted by slot, ascending. */
  readonly players: readonly HeaderPlayer[]
  readonly warnings: readonly Message[]
}

export const RACES = ['Zerg', 'Terran', 'Protoss'] as const
export const HEADER_OFFSETS = {
  frames: 1,
  time: 8,
  title: 0x18,
  size: 0x34,
  gameType: 0x3c,
  host: 0x48,
  map: 0x61,
  players: 0xa1,
  colors: 0x251,
}
export const PLAYER_OFFSETS = { slot: 0, id: 4, controller: 8, race: 9, team: 10, name: 11 }
export const PLAYER_BYTES = 36
export const LONG_NAME_BYTES = 96
export const PLAYER_SLOTS = 8
export const [CONTROLLER_COMPUTER, CONTROLLER_HUMAN] = [1, 2]

// prettier-ignore
const PLAYER_COLORS = [
  '#f40404', '#0c48cc', '#2cb494', '#88409c', '#f88c14', '#703014', '#cce0d0', '#fcfc38',
  '#088008', '#fcfc7c', '#ecc4b0', '#4068d4', '#74a47c', '#9090b8', '#fcfc7c', '#00e4fc',
  '#ffc4e4', '#787800', '#d2f53c', '#0000e6', '#4068d4', '#f032e6', '#808080', '#3c3c3c',
]

/**
 * Prefers the `CCLR` section, which has four floats (RGBA) per player, and falls back to the header's palette index.
 */
function readPlayerColor({ header, colors }: ReplaySections, entryIndex: number): string {
  const rgba = colors ? [...new Float32Array(colors.slice(entryIndex * 16, entryIndex * 16 + 16).buffer)] : []
  if (rgba[3] > 0 && rgba.every((channel) => channel >= 0 && channel <= 1)) {
    const toHexByte = (channel: number): string =>
      Math.round(channel * 255)
        .toString(16)
        .padStart(2, '0')
    return `#${rgba.slice(0, 3).map(toHexByte).join('')}`
  }
  return PLAYER_COLORS.at(readUint32(header, HEADER_OFFSETS.colors + entryIndex * 4)) ?? PLAYER_COLORS[entryIndex]
}

/** Returns the game's title, its host, the map's name, and then the name in each player entry. */
function readTexts({ header, longNames }: ReplaySections): DecodedText[] {
  const readField = (bytes: Uint8Array, offset: number, length: number): Uint8Array =>
    truncateAtNul(bytes.subarray(offset, offset + length))
  const nameFields = Array.from({ length: PLAYER_SLOTS }, (_, entryIndex) => {
    const longName = longNames && readField(longNames, entryIndex * LONG_NAME_BYTES, LONG_NAME_BYTES)
    const entryOffset = HEADER_OFFSETS.players + entryIndex * PLAYER_BYTES
    return longName?.length ? longName : readField(header, entryOffset + PLAYER_OFFSETS.name, 25)
  })
  return decodeNames([
    readField(header, HEADER_OFFSETS.title, 28),
    readField(header, HEADER_OFFSETS.host, 24),
    readField(header, HEADER_OFFSETS.map, 26),
    ...nameFields,
  ])
}

export function readHeader(sections: ReplaySections): Header {
  const { header } = sections
  const frames = readUint32(header, HEADER_OFFSETS.frames)
  if (frames > LIMITS.frames) throw createInputError('broodwar.tooLong')
  const [title, host, mapName, ...playerNames] = readTexts(sections)

  const players: HeaderPlayer[] = []
  for (let entryIndex = 0; entryIndex < PLAYER_SLOTS; entryIndex++) {
    const entryOffset = HEADER_OFFSETS.players + entryIndex * PLAYER_BYTES
    const slot = readUint16(header, entryOffset + PLAYER_OFFSETS.slot)
    const controller = header[entryOffset + PLAYER_OFFSETS.controller]
    if (
      !header[entryOffset + PLAYER_OFFSETS.name] &&
      controller !== CONTROLLER_HUMAN &&
      controller !== CONTROLLER_COMPUTER
    )
      continue
    if (slot >= PLAYER_SLOTS || players.some((player) => player.slot === slot)) continue
    players.push({
      slot,
      id: header[entryOffset + PLAYER_OFFSETS.id],
      name: playerNames[entryIndex].text || `Player ${slot + 1}`,
      race: RACES.at(header[entryOffset + PLAYER_OFFSETS.race]) ?? null,
      team: header[entryOffset + PLAYER_OFFSETS.team],
      computer: controller === CONTROLLER_COMPUTER,
      color: readPlayerColor(sections, entryIndex),
    })
  }

  const gameTypes = Object.keys(GAME_TYPES) as (keyof typeof GAME_TYPES)[]
  return {
    frames,
    playedAt: readUint32(header, HEADER_OFFSETS.time) * 1000 || null,
    title: title.text,
    host: host.text,
    mapName: mapName.text,
    gameType: gameTypes.find((name) => GAME_TYPES[name] === readUint16(header, HEADER_OFFSETS.gameType)) ?? 'Unknown',
    players: players.sort((a, b) => a.slot - b.slot),
    warnings: listAmbiguityWarnings(playerNames),
  }
}
