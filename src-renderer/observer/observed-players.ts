import { findFrameGap } from '../../src-main/analysis/model/unit-coverage.ts'
import { createObserverRow, type ObserverRow } from '../../src-main/presentation/observer-row.ts'
import type { Player } from '../../src-preload/contract/index.ts'
import { Economies } from '../economy/economies.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'

export interface ObservedPlayer extends Player {
  /** Null while loading, and if the player's economy is unknown. */
  readonly row: ObserverRow | null
}

/** Returns the players by team, with their state at `frame`. */
export function listObservedPlayers(game: GameSession, frame: number): ObservedPlayer[] {
  const economies = game.features.get(Economies)
  // A state file's gaps do not affect the economy, which comes from the replay.
  const isCovered = game.overview.source === 'exact' || !findFrameGap(game.overview, frame)
  return game.players
    .toSorted((a, b) => a.team - b.team)
    .map((player) => {
      const [{ economy }, playerEconomy] = [economies, economies.findPlayer(player.slot)]
      const row = isCovered && economy && playerEconomy && createObserverRow(game.rules, economy, playerEconomy, frame)
      return { ...player, row: row || null }
    })
}

export const getEconomySource = (game: GameSession): 'recorded' | 'estimated' | undefined =>
  game.features.get(Economies).economy?.players.at(0)?.series.minerals.source
