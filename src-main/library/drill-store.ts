import type { Database } from 'better-sqlite3'
import { computeDueTime } from '../analysis/drills/drill-schedule.ts'
import type { Drill, DrillAttempt } from '../analysis/model/notes/drill-schemas.ts'
import { parseStoredJson } from './stored-json.ts'

export interface ScheduledDrill {
  readonly replayId: string
  readonly drill: Drill
  readonly dueAt: number
}

/** Stores the user's attempts at drills and those received from students. The schedule follows from the user's own. */
export class DrillStore {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  /** Returns false if an attempt with the same id is already stored, which then stays as it is. */
  addAttempt(replayId: string, attempt: DrillAttempt): boolean {
    const { id, drill, author, answeredAt, score } = attempt
    const insert = this.#db.prepare('INSERT INTO drill_attempts VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING')
    return (
      insert.run(id, replayId, drill.id, +(author === null), answeredAt, score, JSON.stringify(attempt)).changes > 0
    )
  }

  /** Returns the attempts at one drill, oldest first. */
  listAttempts(replayId: string, drillId: string): DrillAttempt[] {
    return this.#db
      .prepare<[string, string], string>(
        'SELECT body FROM drill_attempts WHERE replay_id = ? AND drill_id = ? ORDER BY answered_at, rowid',
      )
      .pluck()
      .all(replayId, drillId)
      .map((body) => parseStoredJson(body) as DrillAttempt)
  }

  /** Returns the missed drills that will come back, the earliest due first. */
  listScheduledDrills(): ScheduledDrill[] {
    // The join omits the attempts of a game that recovery lost.
    const selectRows = this.#db.prepare<
      [],
      { replayId: string; drillId: string; id: string; answeredAt: number; score: number }
    >(
      `SELECT replay_id AS replayId, drill_id AS drillId, attempt.id, answered_at AS answeredAt, score
       FROM drill_attempts AS attempt JOIN replays ON replays.id = replay_id WHERE is_own ORDER BY answered_at, attempt.rowid`,
    )
    const selectDrill = this.#db
      .prepare<[string], string>("SELECT body -> 'drill' FROM drill_attempts WHERE id = ?")
      .pluck()
    return this.#db.transaction(() =>
      [...Map.groupBy(selectRows.all(), ({ replayId, drillId }) => `${replayId} ${drillId}`).values()]
        .flatMap((attempts) => {
          const [dueAt, { id, replayId }] = [computeDueTime(attempts), attempts[attempts.length - 1]]
          return dueAt === null
            ? []
            : { replayId, dueAt, drill: parseStoredJson(selectDrill.get(id) as string) as Drill }
        })
        .sort((a, b) => a.dueAt - b.dueAt),
    )()
  }

  /** Deletes the user's own attempts at one drill, which takes it off the schedule. */
  removeOwnAttempts(replayId: string, drillId: string): void {
    this.#db
      .prepare('DELETE FROM drill_attempts WHERE replay_id = ? AND drill_id = ? AND is_own')
      .run(replayId, drillId)
  }
}
