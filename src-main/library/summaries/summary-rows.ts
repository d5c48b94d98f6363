// The queries on `summaries` that the replay store shares with the summary store.
import type { Database } from 'better-sqlite3'
import type { ReplayInfo } from '../../analysis/model/replay-info.ts'
import type { GameSummary } from '../../analysis/profile/game-summary.ts'
import { parseStoredJson } from '../stored-json.ts'

export const getMapSizeKey = ({ game, map }: ReplayInfo): string => `${game} ${map.width} ${map.height}`

export function readSummary(db: Database, replayId: string): GameSummary | null {
  const select = db.prepare<[string], string | null>('SELECT body FROM summaries WHERE replay_id = ?').pluck()
  return parseStoredJson(select.get(replayId) ?? 'null') as GameSummary | null
}

/** Makes pending the summaries that depend on the newly stored file `id`: its own, or those that may use it as a map. */
export function invalidateSummaries(db: Database, id: string, info: ReplayInfo): void {
  const [column, value] = info.kind === 'map' ? ['missing_map', getMapSizeKey(info)] : ['replay_id', id]
  const { changes } = db
    .prepare(`UPDATE summaries SET version = NULL WHERE ${column} = ? AND version NOT NULL`)
    .run(value)
  if (changes > 0)
    db.prepare(
      `UPDATE listing SET summary_version = NULL WHERE replay_id IN (SELECT replay_id FROM summaries WHERE ${column} = ?)`,
    ).run(value)
}
