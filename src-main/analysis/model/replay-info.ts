import type { Frame, Pixel } from '../grid/coordinates.ts'
import type { Message } from './message.ts'
import type { GameId, Race } from './rules.ts'

export interface Player {
  /** The player's identifier in tracks, in state files and on the command line. */
  readonly slot: number
  readonly name: string
  /** The Battle.net account, such as `2-S2-1-123456`, if the replay records it. Names are not unique and can change. */
  readonly accountId?: string
  readonly race: Race
  /** Players with the same team are allies. All others are enemies. */
  readonly team: number
  readonly observer: boolean
  readonly computer: boolean
  /** `#rrggbb` */
  readonly color: string
  readonly apm: number
  /** The first buildings that define the opening, such as `Forge Nexus Gate`. Estimated in Brood War. */
  readonly opener: { readonly source: 'estimated' | 'recorded'; readonly buildings: string }
  readonly start: Pixel | null
}

/** English text in the information that library version 1 stored, until its file is read again. */
type StoredMessage = Message | string

export interface WinnerInfo {
  readonly source: 'estimated' | 'recorded'
  /** Null if there is no evidence of a winner. */
  readonly team: number | null
  /** A user-facing explanation. */
  readonly reason: StoredMessage
}

/** The metadata that the library lists and searches. A map file has 0 frames and no players. */
export interface ReplayInfo {
  readonly kind: 'replay' | 'map'
  readonly game: GameId
  readonly version: string
  /** The rule set that the game was played with, if one version has several, such as `Heart of the Swarm`. */
  readonly expansion?: string
  readonly gameType: string
  /** Unix time in milliseconds. */
  readonly playedAt: number | null
  readonly frames: Frame
  /** The length of an in-game lobby, such as GameHeart's, which precedes frame 0. */
  readonly lobbyFrames?: Frame
  /** Set if the data files of `version` are not public, so that unit statistics derive from a neighboring patch. */
  readonly unitStatsSource?: 'estimated'
  readonly commandCount: number
  readonly map: {
    readonly hash: string
    readonly name: string
    readonly tileset: string
    /** In tiles. */
    readonly width: number
    readonly height: number
  }
  readonly players: readonly Player[]
  readonly winner: WinnerInfo
  /** User-facing messages about data that could not be read. */
  readonly warnings: readonly StoredMessage[]
}

export const areEnemies = (a: Player, b: Player): boolean => a.team !== b.team && !a.observer && !b.observer
