import { Buffer } from 'node:buffer'
import {
  CONTROLLER_COMPUTER,
  GAME_TYPES,
  HEADER_OFFSETS,
  CONTROLLER_HUMAN,
  PLAYER_OFFSETS,
  PLAYER_BYTES,
  PLAYER_SLOTS,
  RACES,
} from '../../src-main/analysis/games/broodwar/replay/header.ts'
import { SECTION_BYTES } from '../../src-main/analysis/games/broodwar/replay/sections.ts'
import type { Race } from '../../src-main/analysis/model/rules.ts'
import type { Frame } from '../../src-main/analysis/grid/coordinates.ts'
import { encodeUint8, encodeUint32, encodeFixedString, encodeUint16, type TextOrBytes } from './encode-fields.ts'

export interface PlayerSpec {
  readonly slot: number
  /** The player id, which identifies the player in commands instead of `slot`. */
  readonly id: number
  readonly name: TextOrBytes
  readonly race: Race | 'Random'
  readonly team: number
  readonly computer: boolean
  /** An index into the game's palette: 0 is red and 1 blue. */
  readonly color: number
}

export interface HeaderSpec {
  readonly title: TextOrBytes
  readonly gameType: keyof typeof GAME_TYPES
  /** Unix time in milliseconds. */
  readonly playedAt: number
  readonly frames: Frame
  readonly players: readonly PlayerSpec[]
  readonly mapName: TextOrBytes
  readonly mapSize: readonly [width: number, height: number]
}

const TOTAL_SLOT_COUNT = 12
const NO_PLAYER_ID = 0xffffffff
const RANDOM_RACE = 6
const FASTEST_GAME_SPEED = 6

export function writeHeader({ title, gameType, playedAt, frames, players, mapName, mapSize }: HeaderSpec): Buffer {
  const header = Buffer.alloc(SECTION_BYTES.header)
  const broodWarEngineId = 1
  header.set(encodeUint8(broodWarEngineId))
  header.set(encodeUint32(frames), HEADER_OFFSETS.frames)
  header.set(encodeUint32(playedAt / 1000), HEADER_OFFSETS.time)
  header.set(encodeFixedString(title, 28), HEADER_OFFSETS.title)
  header.set([...encodeUint16(...mapSize), players.length, players.length, FASTEST_GAME_SPEED], HEADER_OFFSETS.size)
  header.set(encodeUint16(GAME_TYPES[gameType], 1), HEADER_OFFSETS.gameType)
  header.set(encodeFixedString(players.at(0)?.name ?? '', 24), HEADER_OFFSETS.host)
  header.set(encodeFixedString(mapName, 26), HEADER_OFFSETS.map)

  for (let slot = 0; slot < TOTAL_SLOT_COUNT; slot++) {
    const offset = HEADER_OFFSETS.players + slot * PLAYER_BYTES
    const player = players.find((candidate) => candidate.slot === slot)
    header.set(encodeUint32(slot, player && !player.computer ? player.id : NO_PLAYER_ID), offset)
    if (slot < PLAYER_SLOTS) header.set(encodeUint32(player?.color ?? slot), HEADER_OFFSETS.colors + slot * 4)
    if (!player) continue
    const race = player.race === 'Random' ? RANDOM_RACE : RACES.indexOf(player.race)
    header.set(
      [player.computer ? CONTROLLER_COMPUTER : CONTROLLER_HUMAN, race, player.team],
      offset + PLAYER_OFFSETS.controller,
    )
    header.set(encodeFixedString(player.name, 25), offset + PLAYER_OFFSETS.name)
  }
  return header
}
