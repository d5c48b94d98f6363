import { z } from 'zod'
import { replayIdSchema } from '../../src-main/analysis/model/requests/common.ts'
import type { UnitType } from '../../src-main/analysis/model/rules.ts'
import type { BestGames } from '../../src-main/analysis/profile/best-games.ts'
import type { PlayerIdentity } from '../../src-main/analysis/profile/player-identity.ts'
import type { Profile } from '../../src-main/analysis/profile/profile.ts'
import type { Benchmarks } from '../../src-main/analysis/review/review.ts'
import { filterSchema } from './library.ts'
import { defineMethod } from './method.ts'

export type { BuildConsistency } from '../../src-main/analysis/profile/build-consistency.ts'
export type { GameMoment } from '../../src-main/analysis/profile/game-summary.ts'
export type { MistakeMoment } from '../../src-main/analysis/profile/mistakes.ts'
export type { ProfileScope } from '../../src-main/analysis/profile/profile.ts'
export type { GameRecord } from '../../src-main/analysis/profile/records.ts'
export type { Trend } from '../../src-main/analysis/profile/trends.ts'
export type { EventHit } from '../../src-main/library/library-entry.ts'
export type { PlayerIdentity, Profile }

const accountSchema = z.string().max(1000)
const searchNameSchema = z.string().trim().min(1).max(200)

/** The progress of the background analysis. `doneCount` starts at 0 whenever nothing was pending. */
export interface SummaryStatus {
  readonly isPaused: boolean
  readonly pendingCount: number
  readonly doneCount: number
}

interface ProfileView extends Profile {
  /** The types of the steps of `builds`, by game and label, for their icons. */
  readonly buildingTypes: Readonly<Record<string, Readonly<Record<string, UnitType>>>>
}

export interface ReviewComparison {
  readonly matchup: string
  /** The player's best other games of this matchup. */
  readonly bestGames: BestGames | null
  readonly reference: {
    readonly replayId: string
    readonly slot: number
    readonly name: string
    readonly benchmarks: Benchmarks
  } | null
}

/** An `account` is the key of any account of a player: see `getAccountKey`. */
export const profileMethods = {
  getSummaryStatus: defineMethod(z.void()).returns<SummaryStatus>(),
  setSummariesPaused: defineMethod(z.object({ isPaused: z.boolean() })).returns(),

  searchPlayers: defineMethod(z.object({ text: z.string().max(200), limit: z.int().min(1).max(500) })).returns<
    PlayerIdentity[]
  >(),
  mergePlayers: defineMethod(z.object({ accounts: z.array(accountSchema).min(2).max(500) })).returns(),
  splitAccount: defineMethod(z.object({ account: accountSchema })).returns(),
  getProfile: defineMethod(
    z.object({
      account: accountSchema,
      scope: z.object({ game: z.string().max(50), matchup: z.string().max(50) }).partial(),
    }),
  ).returns<ProfileView>(),
  getReviewComparison: defineMethod(z.object({ id: replayIdSchema, slot: z.int() })).returns<ReviewComparison>(),

  /** Lists the strategies, and the units, buildings and research, that occur in the analysed games. */
  listSearchTerms: defineMethod(z.void()).returns<Record<'strategies' | 'units' | 'openerBuildings', string[]>>(),
  saveSearch: defineMethod(z.object({ name: searchNameSchema, filter: filterSchema })).returns(),
  removeSearch: defineMethod(z.object({ name: searchNameSchema })).returns(),
}
