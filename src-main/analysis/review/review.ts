import type { Frame, Pixel } from '../grid/coordinates.ts'
import type { Message } from '../model/message.ts'
import type { Finding } from './finding.ts'
import type { WinProbabilitySeries } from './win-probability/win-probability.ts'

/** Something that a player did well. `frame` is null if it holds for the whole game. */
export interface Strength {
  readonly kind: 'fight' | 'harassment' | 'scouting' | 'supply' | 'spending' | 'workers' | 'upgrades'
  readonly frame: Frame | null
  readonly position: Pixel | null
  readonly message: Message
}

/** An enemy's plan, and when the player first saw it. */
export interface ScoutingItem {
  readonly kind: 'tech' | 'expansion' | 'proxy' | 'attack'
  /** The enemy's slot, and the type of the building or of the attack's main unit. */
  readonly owner: number
  readonly type: number
  readonly name: Message
  /** The building, or where the army set out. */
  readonly position: Pixel
  /** When the building was started, or the army set out. */
  readonly frame: Frame
  /** Null if the player never saw it. */
  readonly seenFrame: Frame | null
  /** The last frame at which seeing it leaves time to respond. */
  readonly deadlineFrame: Frame
}

export const isSeenInTime = ({ seenFrame, deadlineFrame }: ScoutingItem): boolean =>
  seenFrame !== null && seenFrame <= deadlineFrame

/** A trip by a unit that the player had, which ends in sight of a `ScoutingItem` before its deadline. */
export interface ScoutingRoute {
  readonly unit: number
  readonly departureFrame: Frame
  readonly arrivalFrame: Frame
  readonly waypoints: readonly Pixel[]
  /** In hit points. Less than the unit has. */
  readonly exposure: number
  readonly message: Message
}

/** Figures that compare between players and games. Each is null if the game has no such event or ends before it. */
export interface Benchmarks {
  readonly workersAt4Minutes: number | null
  readonly workersAt7Minutes: number | null
  readonly workersAt10Minutes: number | null
  /** These two cover the first 12 minutes, so that games of different lengths compare. */
  readonly supplyBlockedSeconds: number
  readonly meanBank: number
  readonly secondBaseSeconds: number | null
  readonly thirdBaseSeconds: number | null
  /** When the first attack or armor upgrade finished. */
  readonly firstUpgradeSeconds: number | null
  readonly firstScoutSeconds: number | null
  /** The mean time from the start of a raid on the player's workers until defenders came or the workers left. */
  readonly reactionSeconds: number | null
}

export interface PlayerReview {
  readonly slot: number
  /** Null if the winner is unknown. */
  readonly result: 'win' | 'loss' | null
  /** At most five names, the opening first. */
  readonly strategies: readonly string[]
  /** Three sentences: the game, its course, and where the mistakes cost most. */
  readonly summary: readonly Message[]
  /** Indexes into `Review.findings` of up to three findings that do not repeat each other. */
  readonly topFindings: readonly number[]
  readonly strengths: readonly Strength[]
  /** Sorted by frame. */
  readonly scouting: readonly ScoutingItem[]
  /** Null for a player whose units are unknown. */
  readonly benchmarks: Benchmarks | null
}

/** The range with the largest change in win probability that was never reversed. */
export interface TurningPoint {
  readonly frame: Frame
  readonly endFrame: Frame
  /** A player of the side that fell behind. The probabilities are that side's. */
  readonly player: number
  readonly probabilityBefore: number
  readonly probabilityAfter: number
  /** The fight that explains it, or null if there was none. */
  readonly position: Pixel | null
  readonly message: Message
  /** The last sentence of `message`, if findings explain a part of the fall. */
  readonly attribution?: Message
}

/** The review of one game. Plain data without formatted text, so that it can be cached and sent between processes. */
export interface Review {
  /** `recorded` if the replay or a state file gives the units' deaths. */
  readonly source: 'estimated' | 'recorded'
  /** Null unless the game has two sides whose units are all known. */
  readonly winProbability: WinProbabilitySeries | null
  readonly turningPoint: TurningPoint | null
  /** Every player except observers. */
  readonly players: readonly PlayerReview[]
  /** Of all players, by descending `impact`, or else `cost`. */
  readonly findings: readonly Finding[]
}
