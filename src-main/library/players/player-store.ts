import { randomUUID } from 'node:crypto'
import type { Database } from 'better-sqlite3'
import { getAccountKey, normalizePlayerName } from '../../analysis/model/account.ts'
import type { ReplayInfo } from '../../analysis/model/replay-info.ts'
import type { Dimension, LabelTotal, PlayerGame } from '../../analysis/profile/player-game.ts'
import type { PlayerIdentity } from '../../analysis/profile/player-identity.ts'
import { IMPACT_SCALE } from './player-game-index.ts'

/** The accounts of the player who owns `:account`. */
const ACCOUNTS_SQL = `SELECT :account UNION SELECT account FROM player_accounts
  WHERE player_id = (SELECT player_id FROM player_accounts WHERE account = :account)`

/** Whether `player_games` has another account of the same player in an earlier slot, which then stands for the game. */
const IS_REPEAT_SQL = `EXISTS (
  SELECT 1 FROM player_games AS other INDEXED BY player_games_by_replay
  WHERE other.replay_id = player_games.replay_id AND +other.account IN (SELECT account FROM player_accounts
    WHERE player_id = (SELECT player_id FROM player_accounts WHERE account = :account)) AND other.slot < player_games.slot)`

/** The repeats among a player's rows. Each is in a game of an account other than the most played, so only those are read. */
const REPEATS_SQL = `SELECT game, matchup, result, labels FROM player_games INDEXED BY player_games_by_replay
  WHERE replay_id IN (SELECT replay_id FROM player_games WHERE account IN (
    SELECT account FROM account_names WHERE account IN (${ACCOUNTS_SQL})
    GROUP BY account ORDER BY sum(game_count) DESC LIMIT -1 OFFSET 1))
  AND +account IN (${ACCOUNTS_SQL}) AND ${IS_REPEAT_SQL}`

export interface PlayerGameFilter extends Partial<Pick<PlayerGame, 'game' | 'matchup'>> {
  readonly playedFrom?: number
  readonly playedUntil?: number
  /** Keeps only the games that have a summary with the player's units. */
  readonly isAnalysed?: true
  readonly order?: 'newest' | 'oldest'
  readonly limit?: number
}

const sumGameCounts = (rows: readonly { gameCount: number }[]): number =>
  rows.reduce((sum, { gameCount }) => sum + gameCount, 0)

/**
 * Gives each account whose id `newInfo` has and `oldInfo` lacked the player that its name was merged into. A name that
 * two players of the game share proves nothing.
 */
export function inheritMerges(db: Database, oldInfo: ReplayInfo, newInfo: ReplayInfo): void {
  const insert = db.prepare(
    'INSERT OR IGNORE INTO player_accounts SELECT ?, edited_at, player_id FROM player_accounts WHERE account = ?',
  )
  for (const player of newInfo.players.filter(({ accountId }) => accountId)) {
    const nameKey = getAccountKey({ name: player.name })
    if (oldInfo.players.filter((other) => getAccountKey(other) === nameKey).length === 1)
      insert.run(getAccountKey(player), nameKey)
  }
}

/** Stores which accounts are one person, and reads each person's games. `account` is the key of any of their accounts. */
export class PlayerStore {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  getIdentity(account: string): PlayerIdentity {
    const rows = this.#db
      .prepare<{ account: string }, { key: string; name: string; gameCount: number }>(
        `SELECT account AS key, name, game_count AS gameCount FROM account_names WHERE account IN (${ACCOUNTS_SQL})
         ORDER BY game_count DESC, name, account`,
      )
      .all({ account })
    const accounts = [...Map.groupBy(rows, ({ key }) => key)]
      .map(([key, group]) => ({ key, names: group.map(({ name }) => name), gameCount: sumGameCounts(group) }))
      .sort((a, b) => b.gameCount - a.gameCount)
    const repeatCount = accounts.length > 1 ? this.#db.prepare(REPEATS_SQL).all({ account }).length : 0
    return { names: [...new Set(rows.map(({ name }) => name))], accounts, gameCount: sumGameCounts(rows) - repeatCount }
  }

  /** Returns the players who have the whole name or the account id `query`, the one with the most games first. */
  findPlayers(query: string): PlayerIdentity[] {
    const parameters = { name: normalizePlayerName(query), id: `id:${query.trim().toUpperCase()}` }
    return this.#listIdentities('search_name = :name OR account = :id', { ...parameters, limit: -1 })
  }

  /** Returns the players with the most games under a name or an account id that contains `text`. */
  searchPlayers(text: string, limit: number): PlayerIdentity[] {
    const condition = `instr(search_name, :text) OR (instr(:text, '-') AND instr(lower(account), :text))`
    return this.#listIdentities(condition, { text: normalizePlayerName(text), limit })
  }

  /** Makes the owners of `accounts` one player, with all of their other accounts. */
  mergePlayers(accounts: readonly string[]): void {
    this.#db
      .transaction(() => this.#assignNewPlayer(accounts.flatMap((account) => this.#listAccounts(account))))
      .immediate()
  }

  /** Makes `account` a player of its own. Its row remains, so that `inheritMerges` does not merge it again. */
  splitAccount(account: string): void {
    this.#assignNewPlayer([account])
  }

  /**
   * Follows a change to the user's own names: splits off each removed name, and merges each added one with the rest. Of
   * several accounts with one name, the user's is taken to be the most played.
   */
  applyUserNames(oldNames: readonly string[], newNames: readonly string[]): void {
    const select = this.#db
      .prepare<[string], string>('SELECT account FROM account_names WHERE search_name = ? ORDER BY game_count DESC')
      .pluck()
    const findAccount = (name: string): string => select.get(normalizePlayerName(name)) ?? getAccountKey({ name })
    for (const name of oldNames) if (!newNames.includes(name)) this.splitAccount(findAccount(name))
    const addedNames = newNames.filter((name) => !oldNames.includes(name))
    if (addedNames.length > 0 && newNames.length > 1) this.mergePlayers([newNames[0], ...addedNames].map(findAccount))
  }

  listTotals(account: string): LabelTotal[] {
    return this.#db
      .prepare<{ account: string }, Omit<LabelTotal, 'dimension' | 'value'> & { label: string }>(
        `SELECT game, matchup, label, sum(game_count) AS gameCount, sum(win_count) AS winCount,
           sum(loss_count) AS lossCount, sum(impact) AS impact
         FROM (
           SELECT game, matchup, label, game_count, win_count, loss_count, impact
           FROM player_totals WHERE account IN (${ACCOUNTS_SQL})
           UNION ALL SELECT game, matchup, key, -1, -(result IS 'win'), -(result IS 'loss'), -value
           FROM (${REPEATS_SQL}), json_each(labels))
         GROUP BY game, matchup, label HAVING gameCount > 0`,
      )
      .all({ account })
      .map(({ label, impact, ...total }) => {
        const [dimension] = label.split(':', 1) as [Dimension]
        return { ...total, dimension, value: label.slice(dimension.length + 1), impact: impact / IMPACT_SCALE }
      })
  }

  /** Returns the player's games, by default the newest first. */
  listGames(account: string, filter: PlayerGameFilter = {}): PlayerGame[] {
    const { game, matchup, playedFrom, playedUntil, isAnalysed, order = 'newest', limit = -1 } = filter
    const conditions = [
      'account = :account',
      `NOT ${IS_REPEAT_SQL}`,
      game && 'game = :game',
      matchup && 'matchup = :matchup',
      playedFrom !== undefined && 'played_at >= :playedFrom',
      playedUntil !== undefined && 'played_at <= :playedUntil',
      isAnalysed && `instr(labels, '"analysed:":')`,
    ]
    const select = this.#db.prepare<object, PlayerGame>(
      `SELECT replay_id AS replayId, slot, played_at AS playedAt, game, matchup, result FROM player_games
       ${game && matchup ? 'INDEXED BY player_games_by_matchup' : ''}
       WHERE ${conditions.filter(Boolean).join(' AND ')}
       ORDER BY played_at ${order === 'newest' ? 'DESC, replay_id' : 'ASC, replay_id DESC'} LIMIT :limit`,
    )
    // One query an account reads its index in order, and stops at the limit.
    return this.#listAccounts(account)
      .flatMap((key) => select.all({ account: key, game, matchup, playedFrom, playedUntil, limit }))
      .sort((a, b) => (order === 'newest' ? b.playedAt - a.playedAt : a.playedAt - b.playedAt))
      .slice(0, filter.limit)
  }

  /** Returns the player's part in each of `replayIds` in which they played. */
  findGames(account: string, replayIds: readonly string[]): PlayerGame[] {
    return this.#db
      .prepare<object, PlayerGame>(
        `SELECT replay_id AS replayId, slot, played_at AS playedAt, game, matchup, result
         FROM player_games INDEXED BY player_games_by_replay
         WHERE replay_id IN (SELECT value FROM json_each(:ids)) AND +account IN (${ACCOUNTS_SQL})
           AND NOT ${IS_REPEAT_SQL}`,
      )
      .all({ account, ids: JSON.stringify(replayIds) })
  }

  #listAccounts(account: string): string[] {
    return this.#db.prepare<{ account: string }, string>(ACCOUNTS_SQL).pluck().all({ account })
  }

  #assignNewPlayer(accounts: readonly string[]): void {
    const insert = this.#db.prepare('INSERT OR REPLACE INTO player_accounts VALUES (?, ?, ?)')
    const playerId = randomUUID()
    for (const account of accounts) insert.run(account, Date.now(), playerId)
  }

  #listIdentities(condition: string, parameters: Record<string, string | number>): PlayerIdentity[] {
    const accounts = this.#db
      .prepare<object, string>(
        `SELECT account FROM account_names WHERE ${condition}
         GROUP BY account ORDER BY sum(game_count) DESC, account LIMIT :limit`,
      )
      .pluck()
      .all(parameters)
    const identities = accounts.map((account) => this.getIdentity(account))
    return [...new Map(identities.map((identity) => [identity.accounts[0].key, identity])).values()].sort(
      (a, b) => b.gameCount - a.gameCount,
    )
  }
}
