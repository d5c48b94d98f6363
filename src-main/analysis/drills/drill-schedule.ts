// Spaced repetition of missed drills.
import type { DrillAttempt } from '../model/notes/drill-schemas.ts'

const MIN_PASSING_SCORE = 0.7
const DAY_MS = 86_400_000
/** The delay after a miss, and after each consecutive pass. One more pass retires the drill. */
const INTERVAL_DAYS = [1, 3, 7]
/** A drill is due this much early, so that it is due in the next day's session even if that starts sooner. */
const EARLY_MARGIN_MS = DAY_MS / 6

export const isPassingScore = (score: number): boolean => score >= MIN_PASSING_SCORE

/**
 * Returns the time at which a drill is next due, or null if it was never missed or is retired. `attempts` are sorted by
 * time. A pass before the due time does not count, because the player has just seen the solution.
 */
export function computeDueTime(attempts: readonly Pick<DrillAttempt, 'answeredAt' | 'score'>[]): number | null {
  let dueAt: number | null = null
  let passCount = 0
  for (const { answeredAt, score } of attempts) {
    if (!isPassingScore(score)) passCount = 0
    else if (dueAt !== null && answeredAt >= dueAt) passCount++
    else continue
    dueAt = passCount < INTERVAL_DAYS.length ? answeredAt + INTERVAL_DAYS[passCount] * DAY_MS - EARLY_MARGIN_MS : null
  }
  return dueAt
}
