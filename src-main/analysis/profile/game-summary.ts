// What the library stores about each game. A summary outlives the release that computed it until it is recomputed, so
// it holds no `Message`, and a change to these types needs a migration that empties the `summaries` table.
import type { Frame, Pixel } from '../grid/coordinates.ts'
import type { ChatLine } from '../model/chat.ts'
import type { FightCause, Finding } from '../review/finding.ts'
import type { Benchmarks, Review } from '../review/review.ts'

export interface FindingSummary extends Pick<Finding, 'kind' | 'frame' | 'endFrame' | 'position' | 'impact' | 'cost'> {
  /** The supply cap of a supply block. */
  readonly supply?: number
  /** The main cause of a lost fight. */
  readonly cause?: FightCause
}

/** Something with a name, and the frame at which it started. */
export type NamedStart = readonly [name: string, frame: Frame]

export interface PlayerSummary {
  readonly slot: number
  /** The opening first. The frame is that of the build step that completes the strategy. */
  readonly strategies: readonly NamedStart[]
  /** The costliest first. */
  readonly findings: readonly FindingSummary[]
  /** Null if the player's units are unknown. */
  readonly benchmarks: Benchmarks | null
  /** The first start of each unit, building and research, by label. */
  readonly firstStarts: readonly NamedStart[]
  /** The first buildings, in order. */
  readonly buildings: readonly NamedStart[]
}

export interface GameSummary {
  readonly source: Review['source']
  readonly framesPerSecond: number
  /** Every player except observers. */
  readonly players: readonly PlayerSummary[]
  readonly chat: readonly ChatLine[]
}

/** A frame of a game in the library, from the viewpoint of the player in `slot`. */
export interface GameMoment {
  readonly replayId: string
  readonly slot: number | null
  readonly frame: Frame
  readonly seconds: number
  readonly position: Pixel | null
}

export const findPlayerSummary = (summary: GameSummary | null, slot: number): PlayerSummary | null =>
  summary?.players.find((player) => player.slot === slot) ?? null
