import type { Message } from '../model/message.ts'
import type { Route } from '../routes/route.ts'
import type { Building, Leak } from '../walls/wall.ts'

/** What one way of playing the position leads to. */
export interface DrillOutcome {
  readonly message: Message
  readonly route?: Pick<Route, 'waypoints' | 'danger'>
  readonly wall?: { readonly buildings: readonly Building[]; readonly leaks: readonly Leak[] }
}

export interface DrillResult {
  /** From 0 to 1, where 1 is as good as `best`. */
  readonly score: number
  readonly answer: DrillOutcome
  /** What the player did in the game. */
  readonly actual: DrillOutcome
  readonly best: DrillOutcome
}
