import type { Match } from './match.ts'
import { areEnemies, type Player } from './replay-info.ts'
import { memoizeByObject } from '../memoize-by-object.ts'
import { createInputError } from '../input-error.ts'

export const FRIEND = 1
export const ENEMY = -1

/** Returns the player in `slot`. Throws an `InputError` if there is none. */
export function getPlayer({ players }: Match, slot: number): Player {
  const player = players.find((candidate) => candidate.slot === slot)
  if (!player) throw createInputError('query.unknownSlot', { slot })
  return player
}

/**
 * Returns an array indexed by slot: `FRIEND` for the player in `slot` and their allies, `ENEMY` for their enemies, and
 * 0 otherwise.
 */
export const getSides = (match: Match, slot: number): Int8Array =>
  (getSidesCache(match)[slot] ??= computeSides(match, slot))

const getSidesCache = memoizeByObject<Match, Int8Array[]>(() => [])

function computeSides(match: Match, slot: number): Int8Array {
  const player = getPlayer(match, slot)
  const sides = new Int8Array(256)
  for (const otherPlayer of match.players) {
    if (areEnemies(player, otherPlayer)) sides[otherPlayer.slot] = ENEMY
    else if (otherPlayer.team === player.team && !otherPlayer.observer) sides[otherPlayer.slot] = FRIEND
  }
  return sides
}
