// Which unit states are missing from a game. A result that depends on missing states is unknown, and must not be
// presented as 0.
import type { Frame } from '../grid/coordinates.ts'
import type { Field } from '../grid/field.ts'
import { describeClock } from './message-params.ts'
import { createMessage, joinSentences, type Message } from './message.ts'
import { areEnemies, type Player } from './replay-info.ts'
import type { GameRules } from './rules.ts'

/** The first and last frame, inclusive. */
export type FrameRange = readonly [first: Frame, last: Frame]

export interface UnitCoverage {
  /** The players whose units cannot be inferred and are omitted, each with a user-facing reason. */
  readonly untracked: readonly { readonly slot: number; readonly reason: Message }[]
  /** Set if the unit states end before the game does. No unit exists after this frame. */
  readonly validUntil?: Frame
  /** The ranges before `validUntil` that a state file has no lines for. */
  readonly skippedRanges?: readonly FrameRange[]
}

interface CoveredGame {
  readonly rules: GameRules
  readonly players: readonly Player[]
  readonly coverage: UnitCoverage
}

/** Whose units a result depends on: the player's enemies, or both sides, as influence and vision do. */
type CoverageScope = 'enemies' | 'everyone'

/** Returns why no unit's state is known at `frame`, or null if the frame is covered. */
export function findFrameGap({ rules, coverage }: Omit<CoveredGame, 'players'>, frame: Frame): Message | null {
  const { validUntil = Infinity, skippedRanges = [] } = coverage
  if (frame > validUntil)
    return createMessage('coverage.afterEnd', { end: describeClock(rules, validUntil), frame: validUntil })
  const range = skippedRanges.find(([first, last]) => first <= frame && frame <= last)
  return range ? createMessage('coverage.skippedRange', { first: range[0], last: range[1] }) : null
}

/**
 * Returns a reason for each part of the unit state that a result for `viewpoint` needs and `game` lacks. The result is
 * complete only if the list is empty. Without a player, no unit state is needed.
 */
export function findCoverageGaps(
  game: CoveredGame,
  viewpoint: { readonly frame: Frame; readonly player: number | null; readonly view?: string } | undefined,
  scope: CoverageScope = viewpoint?.view === 'known' ? 'everyone' : 'enemies',
): Message[] {
  const viewer = game.players.find(({ slot }) => slot === viewpoint?.player)
  if (!viewpoint || !viewer) return []
  const frameGap = findFrameGap(game, viewpoint.frame)
  if (frameGap) return [frameGap]
  const isRelevant = (slot: number): boolean =>
    scope === 'everyone' || game.players.some((player) => player.slot === slot && areEnemies(viewer, player))
  return game.coverage.untracked.filter(({ slot }) => isRelevant(slot)).map(({ reason }) => reason)
}

/** Describes everything that `game` lacks, for a result that spans all its players and frames. */
export function describeCoverage(game: Omit<CoveredGame, 'players'>): Message[] {
  const { untracked, validUntil, skippedRanges = [] } = game.coverage
  const uncoveredFrames = [
    ...skippedRanges.map(([first]) => first),
    ...(validUntil === undefined ? [] : [validUntil + 1]),
  ]
  return [
    ...untracked.map(({ reason }) => reason),
    ...uncoveredFrames.flatMap((frame) => findFrameGap(game, frame) ?? []),
  ].map(describeGap)
}

/** Turns a reason from `findCoverageGaps` into a warning that stands alone. */
export const describeGap = (reason: Message): Message => createMessage('coverage.unknownUnits', { reason })

/** Gives the first of `gaps`, which must not be empty, and counts the others, where only one line fits. */
export const summarizeGaps = ([first, ...others]: readonly Message[]): Message =>
  joinSentences(first, others.length > 0 && createMessage('coverage.morePlayers', { count: others.length }))

/**
 * Returns `field` with NaN in each cell that `gaps` make unknown. Missing enemies can only add threat, so a positive
 * threat stays, as a lower bound. They can change influence in either direction.
 */
export function markUnknownCells(field: Field, kind: 'threat' | 'influence', gaps: readonly Message[]): Field {
  if (gaps.length === 0) return field
  return { ...field, values: field.values.map((value) => (kind === 'threat' && value > 0 ? value : NaN)) }
}

/** A field with NaN in each unknown cell, and the reasons for those cells. */
export interface CoveredField extends Field {
  readonly gaps: readonly Message[]
}
