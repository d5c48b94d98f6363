import type { ChatLine } from '../model/chat.ts'
import type { MapData } from '../model/map-data.ts'
import type { Player, ReplayInfo } from '../model/replay-info.ts'
import type { GameId, GameRules } from '../model/rules.ts'
import type { Spell } from '../model/spells.ts'
import type { ActionLog } from '../review/mechanics/actions.ts'
import type { StrategyRules } from '../review/strategies/strategy-rules.ts'
import type { WinProbabilityModel } from '../review/win-probability/model.ts'
import type { Terrain } from '../terrain/terrain.ts'
import type { GameReconstruction } from '../tracking/game-reconstruction.ts'
import type { WallRules } from '../walls/wall-rules.ts'

/** A parsed replay or map. `Replay` is the game's own record of a replay, which only its adapter reads. */
export interface GameFile<Replay = unknown> {
  readonly info: ReplayInfo
  /** Built lazily, so that listing a file does not compute its grids. */
  readonly map: MapData
  /** Null for a map file. */
  readonly replay: Replay | null
}

export interface BlankedReplay {
  readonly bytes: Uint8Array
  /** The number of chat messages whose text was removed. */
  readonly messageCount: number
}

/** Selects a game's rules. Without a `version`, as for a map file, the latest rules apply. */
export type GameVersion = Pick<ReplayInfo, 'game'> & Partial<Pick<ReplayInfo, 'version' | 'expansion'>>

/** How to find the map of a replay that references its map by hash and does not embed it. */
interface ExternalMaps<Replay = unknown> {
  /** Returns the path of the map with `hash`, relative to the directory in which Blizzard's games share data. */
  getCachePath(hash: string): string
  /** Returns the index of the best match for `replay` in `mapFiles`, or -1 if none matches. */
  findBestMapIndex(replay: Replay, mapFiles: readonly Uint8Array[]): number
}

/**
 * Everything that differs between games. Code outside `games/` asks the adapter or its rules and never tests `id`.
 * Coordinate and cost conventions are fields of `GameRules`, because the renderer needs them as plain data.
 */
export interface GameAdapter<Replay = unknown> {
  readonly id: GameId
  /** Without the dot, in the game's own letter case. The first of each list is used to write a file. */
  readonly extensions: Readonly<Record<ReplayInfo['kind'], readonly string[]>>
  /** A glob pattern for the game's replay directories, relative to the directory that holds its user data. */
  readonly replayDirectoryPattern: string
  /** Set if the game's replays do not embed their map. */
  readonly externalMaps?: ExternalMaps<Replay>
  readonly strategyRules: StrategyRules
  readonly winProbabilityModel: WinProbabilityModel
  /**
   * Detects the format from `bytes` and parses it. Returns null for another game's file and throws an `InputError` for
   * an invalid one. `mapBytes` is the map file of a replay, for a game with `externalMaps`.
   */
  read(bytes: Uint8Array, mapBytes?: Uint8Array): GameFile<Replay> | null
  /** Removes the text of a replay's chat, leaving `bytes` unchanged. Throws an `InputError` if any might remain. */
  blankChat(bytes: Uint8Array): BlankedReplay
  getRules(version: GameVersion): GameRules
  getWallRules(version: GameVersion): WallRules
  /** Lists the spells that change threat or vision. */
  listSpells(version: GameVersion): Spell[]
  /** Finds an upgrade by its id or name in the game's bot API, if those differ from the rules'. They imply a level. */
  findBotUpgrade?(idOrName: number | string): { upgrade: number; level: number } | undefined
  listActions(replay: Replay, players: readonly Player[]): ActionLog[]
  /** `bytes` is the file from which `replay` was read. */
  listChat(replay: Replay, bytes: Uint8Array): ChatLine[]
  /** Returns the `untracked` of `reconstruct`, without its cost. Absent if every player's units are always known. */
  listUntrackedPlayers?(replay: Replay, players: readonly Player[]): GameReconstruction['untracked']
  reconstruct(replay: Replay, players: readonly Player[], terrain: Terrain): GameReconstruction
}
