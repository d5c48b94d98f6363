import type { FindingKind } from '../review/finding.ts'
import type { BuildConsistency } from './build-consistency.ts'
import type { LessonEffect } from './lesson-effects.ts'
import type { MistakePattern, RecurringFinding } from './mistakes.ts'
import type { PlayerGame } from './player-game.ts'
import type { PlayerIdentity } from './player-identity.ts'
import type { GameRecord } from './records.ts'
import type { Trends } from './trends.ts'

/** Limits a profile to some of the player's games. */
export type ProfileScope = Partial<Pick<PlayerGame, 'game' | 'matchup'>>

export interface RecentGame extends PlayerGame {
  readonly mapName: string
  readonly seconds: number
  readonly opponents: readonly string[]
  /** Null until the game is analysed. */
  readonly opening: string | null
  readonly topFinding: FindingKind | null
}

/** A lesson that has a step in one of the player's games. */
export interface StudentLesson {
  readonly id: string
  readonly title: string
  readonly startedAt: number
  readonly stepCount: number
  readonly effects: readonly LessonEffect[]
}

export interface StudentReply {
  readonly replayId: string
  readonly noteId: string
  readonly author: string
  readonly text: string
  readonly editedAt: number
}

/** Everything that the library knows about one player. Plain data. See docs/internals/profiles.md. */
export interface Profile extends Pick<PlayerIdentity, 'names' | 'accounts'>, Omit<GameRecord, 'name'> {
  /** The scopes that have games, whatever the current scope. */
  readonly scopes: { readonly games: readonly string[]; readonly matchups: readonly string[] }
  /** The games with a summary that has the player's units. Mistakes are counted in these. */
  readonly analysedCount: number
  readonly estimatedResultCount: number
  readonly estimatedUnitsCount: number
  readonly matchups: readonly GameRecord[]
  readonly maps: readonly GameRecord[]
  /** Named by the hour on a clock. */
  readonly spawns: readonly GameRecord[]
  /** Named by the first minute of their bin, the shortest first. */
  readonly lengths: readonly GameRecord[]
  readonly openings: readonly GameRecord[]
  readonly strategies: readonly GameRecord[]
  readonly recurringFindings: readonly RecurringFinding[]
  readonly patterns: readonly MistakePattern[]
  readonly trends: Trends | null
  readonly builds: readonly BuildConsistency[]
  readonly recentGames: readonly RecentGame[]
  readonly lessons: readonly StudentLesson[]
  readonly replies: readonly StudentReply[]
}
