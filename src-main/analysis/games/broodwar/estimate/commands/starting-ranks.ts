import type { Player } from '../../../../model/replay-info.ts'
import { getStartPositions } from '../../map/chk.ts'
import type { Replay } from '../../replay/replay.ts'

/** A town hall and four workers; Zerg also starts with two larvae and an overlord. */
export const getStartingUnitCount = (race: Player['race'] | null): number => (race === 'Zerg' ? 8 : 5)

/**
 * Returns the allocation rank of each slot's town hall. After the map's `mapUnitCount` units, the game creates each
 * player's starting units in descending slot order. A scripted map uses its own order, so the result is empty for one.
 */
export function findStartingRanks(replay: Replay, trackedPlayers: readonly Player[], mapUnitCount: number): number[] {
  const ranks: number[] = []
  if (replay.usesMapSettings) return ranks
  const starts = getStartPositions(replay.scenario)
  let rank = mapUnitCount
  for (const { slot, race } of replay.header.players.toSorted((a, b) => b.slot - a.slot)) {
    if (!starts.has(slot)) continue
    ranks[slot] = rank
    rank += getStartingUnitCount(trackedPlayers.find((player) => player.slot === slot)?.race ?? race)
  }
  return ranks
}
