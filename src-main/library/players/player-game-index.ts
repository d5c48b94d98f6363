import type { Database } from 'better-sqlite3'
import { getAccountKey, normalizePlayerName } from '../../analysis/model/account.ts'
import type { ReplayInfo } from '../../analysis/model/replay-info.ts'
import { getPlayerMatchup, listGameLabels } from '../../analysis/profile/player-game.ts'
import { readSummary } from '../summaries/summary-rows.ts'

/** Impacts are stored as integers, so that adding and removing games leaves no rounding error in the totals. */
export const IMPACT_SCALE = 10_000

interface IndexedGame {
  readonly id: string
  readonly playedAt: number
  readonly info: ReplayInfo
  readonly seconds: number
  readonly winnerTeam: number | null
}

/**
 * Returns a function that replaces a game's rows of `player_games`. A computer player has none. An account that has
 * several slots in one game, as a bot that plays itself does, counts with the first.
 */
export function createPlayerGameIndexer(db: Database): (game: IndexedGame) => void {
  const deleteRows = db.prepare('DELETE FROM player_games WHERE replay_id = ?')
  const insertRow = db.prepare('INSERT INTO player_games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING')
  return ({ id, playedAt, info, seconds, winnerTeam }) => {
    const summary = readSummary(db, id)
    const winner = winnerTeam ?? info.winner.team
    const isResultEstimated = winner !== null && winnerTeam === null && info.winner.source === 'estimated'
    deleteRows.run(id)
    for (const player of info.players.filter(({ observer, computer }) => !observer && !computer)) {
      const labels = listGameLabels({ info, seconds, isResultEstimated, summary }, player).map(
        ({ dimension, value, impact }) => [`${dimension}:${value}`, Math.round(impact * IMPACT_SCALE)],
      )
      insertRow.run(
        getAccountKey(player),
        playedAt,
        id,
        player.slot,
        player.name,
        normalizePlayerName(player.name),
        info.game,
        getPlayerMatchup(info, player),
        winner === null ? null : player.team === winner ? 'win' : 'loss',
        JSON.stringify(Object.fromEntries(labels)),
      )
    }
  }
}
