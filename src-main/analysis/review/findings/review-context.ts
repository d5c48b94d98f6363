import type { Economy, PlayerEconomy } from '../../economy/economy.ts'
import type { Frame } from '../../grid/coordinates.ts'
import type { Match } from '../../model/match.ts'
import type { Player } from '../../model/replay-info.ts'
import type { RoutePlanner } from '../../routes/route-planner.ts'
import type { ThreatModel } from '../../threat/threat-model.ts'
import type { LeakFix } from '../../walls/wall.ts'
import type { Finding } from '../finding.ts'
import type { MomentCandidate } from '../moment.ts'
import type { StateChange } from '../win-probability/side-state.ts'

/** The stages that a review reads. */
export interface ReviewContext {
  readonly match: Match
  readonly economy: Economy
  readonly threat: ThreatModel
  readonly planner: RoutePlanner
  /** Returns the `wall-leak` moments of `slot`. */
  readonly findWallLeaks: (slot: number) => readonly MomentCandidate[]
  /** Returns the change that closes the first leak in the wall of `slot` at `frame`, or null if there is none. */
  readonly findWallFix: (slot: number, frame: Frame) => LeakFix | null
}

/** The input of every detector: the game, seen from one player whose units are known. */
export interface PlayerContext extends ReviewContext {
  readonly player: Player
  readonly own: PlayerEconomy
  /** Null unless the player has exactly one enemy. */
  readonly opponent: PlayerEconomy | null
}

/** How the game's state at `frame` would have differed without a mistake. */
export interface Counterfactual {
  readonly frame: Frame
  readonly change: StateChange
  readonly enemyChange?: StateChange
  /** Set if the changes are instead the actual effect of the mistake on the state at `frame`. */
  readonly isActual?: true
}

/** A finding as a detector returns it, before it is ranked. */
export interface FindingCandidate extends Omit<Finding, 'player' | 'impact' | 'confidence'> {
  /** In order of time. The impact is the largest mean gain of three in a row, so that noise does not add to it. */
  readonly counterfactuals: readonly Counterfactual[]
  /** The fraction of that gain which this mistake explains. 1 if omitted. */
  readonly impactFraction?: number
  /** The probability that the mistake happened as described. */
  readonly probability: number
}
