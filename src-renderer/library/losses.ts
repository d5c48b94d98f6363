import type { LibraryEntry } from '../../src-preload/contract/index.ts'
import { app } from '../app/app.svelte.ts'
import { createLatestRequest, type LatestRequest } from '../app/latest-request.svelte.ts'
import { service } from '../app/service.ts'
import { library } from './library.svelte.ts'

interface LossQuery {
  /** The names of one person. With none, there is no result. */
  readonly playerNames: readonly string[]
  readonly playedUntil?: number
}

export interface Loss {
  readonly entry: LibraryEntry
  readonly playerNames: readonly string[]
}

async function findLatestLoss({ playerNames, playedUntil }: LossQuery): Promise<Loss | null> {
  const { entries } = await service.searchLibrary({
    filter: { kind: 'replay', outcome: { result: 'lost', players: [...playerNames] }, playedUntil },
    offset: 0,
    limit: 1,
  })
  return entries.length > 0 ? { entry: entries[0], playerNames } : null
}

/** Tracks the newest loss that matches `getQuery`, as the library changes. Must be called inside a component. */
export const createLossRequest = (getQuery: () => LossQuery): LatestRequest<Loss | null> =>
  createLatestRequest(() => {
    const query = getQuery()
    return library.overview && query.playerNames.length > 0 ? { ...query } : null
  }, findLatestLoss)

/** Opens the game from the viewpoint of the player who lost it. */
export async function openLoss({ entry, playerNames }: Loss): Promise<void> {
  const game = await app.openGame(entry.id)
  const player = game?.players.find(({ name }) => playerNames.includes(name))
  if (game && player) game.player = player.slot
}
