import type { Database } from 'better-sqlite3'
import { normalizePlayerName } from '../../analysis/model/account.ts'
import type { LibraryFilter } from '../library-entry.ts'

/** A filter in which each name is followed by the other names of its player. */
export interface ExpandedFilter extends Omit<LibraryFilter, 'player'> {
  /** Empty if the filter asks for no player. */
  readonly playerNames: readonly string[]
  /** The games that have one of the added names only on an account of another player. */
  readonly namesakeGameIds: readonly string[]
}

const PLAYER_ACCOUNTS_SQL = `
  WITH named AS (SELECT account FROM account_names WHERE search_name IN (SELECT value FROM json_each(?))),
  own AS (
    SELECT account FROM named UNION SELECT account FROM player_accounts
    WHERE player_id IN (SELECT player_id FROM player_accounts WHERE account IN named))`

const MERGED_NAMES_SQL = `${PLAYER_ACCOUNTS_SQL} SELECT DISTINCT name FROM account_names WHERE account IN own`

const NAMESAKE_GAMES_SQL = `${PLAYER_ACCOUNTS_SQL}
  SELECT replay_id FROM player_games AS game
  WHERE account IN (
    SELECT account FROM account_names
    WHERE account NOT IN own AND search_name IN (SELECT search_name FROM account_names WHERE account IN own))
  AND NOT EXISTS (SELECT 1 FROM player_games WHERE replay_id = game.replay_id AND +account IN own)`

export function expandPlayerNames(db: Database, { player, outcome, ...filter }: LibraryFilter): ExpandedFilter {
  function selectByNames(sql: string, names: readonly string[]): string[] {
    if (names.length === 0) return []
    return db
      .prepare<[string], string>(sql)
      .pluck()
      .all(JSON.stringify(names.map(normalizePlayerName)))
  }
  const listMergedNames = (names: readonly string[]): string[] => [
    ...new Set([...names, ...selectByNames(MERGED_NAMES_SQL, names)]),
  ]
  const playerNames = player ? [player] : []
  return {
    ...filter,
    playerNames: listMergedNames(playerNames),
    outcome: outcome && { ...outcome, players: listMergedNames(outcome.players) },
    namesakeGameIds: [playerNames, outcome?.players ?? []].flatMap((names) => selectByNames(NAMESAKE_GAMES_SQL, names)),
  }
}
