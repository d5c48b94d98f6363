import type { Race } from '../analysis/model/rules.ts'
import type { ReplayInfo } from '../analysis/model/replay-info.ts'
import type { GameMoment } from '../analysis/profile/game-summary.ts'

/** A replay or a map in the library. */
export interface LibraryEntry {
  readonly id: string
  readonly fileName: string
  readonly importedAt: number
  /** The sort timestamp: `info.playedAt`, or `importedAt` if that is missing or in the future, as in bots' replays. */
  readonly listedAt: number
  readonly info: ReplayInfo
  readonly seconds: number
  readonly matchup: string
  readonly tags: readonly string[]
  /** The user's override of `info.winner`, or null. */
  readonly winnerTeam: number | null
}

export interface LibraryFilter {
  /**
   * Free-text query. Every word must occur in a player name, the map name, the matchup, the file name, a tag, a note or
   * a lesson.
   */
  readonly text?: string
  readonly kind?: ReplayInfo['kind']
  /** A full name, which also matches its player's other names. With `race`, that player must have played that race. */
  readonly player?: string
  readonly race?: Race
  /** A prefix of an opener, such as `forge nexus`. If `player` is set too, it must be that player's opener. */
  readonly opener?: string
  /** Matches if any of `players` has this `result`, according to the user's override or else the estimated winner. */
  readonly outcome?: { readonly result: 'won' | 'lost'; readonly players: readonly string[] }
  /** For example `TvZ`. The order of the sides is ignored. */
  readonly matchup?: string
  readonly map?: string
  readonly tag?: string
  readonly playedFrom?: number
  readonly playedUntil?: number
  readonly minSeconds?: number
  readonly maxSeconds?: number
  /**
   * These match only games that have a summary. One player must meet all that are set, and be `player` (or else one of
   * `outcome.players`) and of `race` if those are set.
   */
  readonly strategy?: string
  readonly opponentStrategy?: string
  /** A `FindingKind`. */
  readonly finding?: string
  /** A unit, building or research that was started, before `unitBeforeSeconds` if that is set. */
  readonly unit?: string
  readonly unitBeforeSeconds?: number
  /** Text that a chat message contains. */
  readonly chat?: string
}

export interface SavedSearch {
  readonly name: string
  readonly filter: LibraryFilter
}

/** The moment at which a game matches a search by what happened. `text` is a name, a kind or a chat message. */
export interface EventHit extends Omit<GameMoment, 'replayId'> {
  readonly field: 'strategy' | 'opponentStrategy' | 'finding' | 'unit' | 'chat'
  readonly text: string
}

export interface LibraryPage {
  readonly total: number
  readonly entries: readonly (LibraryEntry & { readonly eventHit?: EventHit })[]
}

/** The note or lesson step through which an entry matches a search. */
export type SearchHit = { readonly noteId: string } | { readonly lessonId: string; readonly stepIndex: number }
