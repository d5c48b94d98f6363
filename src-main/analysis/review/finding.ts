import type { Frame, Pixel } from '../grid/coordinates.ts'
import type { FINDING_KINDS } from '../model/finding-kinds.ts'
import type { Message } from '../model/message.ts'
import type { CostlyMove } from './moment.ts'

export type FindingKind = (typeof FINDING_KINDS)[number]

export type FightCause =
  | 'noDetection'
  | 'splitArmy'
  | 'outnumbered'
  | 'noAntiAir'
  | 'composition'
  | 'siege'
  | 'spells'
  | 'mines'
  | 'keyUnit'
  | 'uphill'
  | 'choke'
  | 'upgrades'

/** A drawing on the map. `problem` marks what happened, and `advice` what to do instead. */
export type FindingMark = { readonly role: 'problem' | 'advice'; readonly label: Message } & (
  | { readonly shape: 'circle'; readonly center: Pixel; readonly radius: number }
  /** `unit` is the id of the main type that travels the path. */
  | { readonly shape: 'path'; readonly waypoints: readonly Pixel[]; readonly unit?: number }
)

/** One mistake of one player. Plain data. */
export interface Finding {
  readonly player: number
  readonly kind: FindingKind
  readonly frame: Frame
  readonly endFrame: Frame
  readonly position: Pixel | null
  /**
   * The win probability that the mistake cost, from 0 to 1, multiplied by the probability that it is real. Null in a game
   * without a win probability.
   */
  readonly impact: number | null
  /** What the mistake cost in minerals plus gas: the units that were lost or never made. */
  readonly cost: number
  readonly confidence: 'high' | 'medium' | 'low'
  /** A few words, without the player's name. */
  readonly title: Message
  /** What happened, with its numbers. */
  readonly message: Message
  /** What to do instead. */
  readonly advice: Message
  /** The numbers behind `message`. docs/internals/review.md lists the keys of each kind. */
  readonly metrics: Readonly<Record<string, number>>
  readonly marks: readonly FindingMark[]
  /** The start of the lost battle that the mistake led to. The findings of one battle divide its cost among them. */
  readonly battleFrame?: Frame
  /** Set if `kind` is `fight`. The main cause is first; empty if none was found. */
  readonly causes?: readonly FightCause[]
  /** Set if `kind` is `route`. */
  readonly costlyMove?: CostlyMove
}

/** Sorts by descending `impact`, or by descending `cost` in a game without a win probability. */
export const compareByImpact = (a: Finding, b: Finding): number => (b.impact ?? b.cost) - (a.impact ?? a.cost)

/** Never 0, so that a small mistake does not read as none. */
export const getImpactPercent = (impact: number): number => Math.max(1, Math.round(100 * impact))
