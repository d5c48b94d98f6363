import { describe, expect, test } from 'vitest'
import { createSnapshot } from '../../../../../src-main/analysis/tracking/snapshot.ts'
import { GameAnalysis } from '../../../../../src-main/analysis/game-analysis.ts'
import { hasSharedData, readSharedFile, readSharedJson } from '../../../../support/shared-data.ts'
import { findInvariantViolations } from '../../../../support/track-invariants.ts'
import { formatMessage } from '../../../../../src-main/presentation/messages/format-message.ts'

/**
 * Returns the id of the shortest game under 20,000 frames (14 minutes) for each combination of game type, player count
 * and presence of a computer player.
 */
function selectRepresentativeGames() {
  const games = readSharedJson('broodwar/replays.json')
    .filter(({ frames }) => frames < 20_000)
    .sort((a, b) => b.frames - a.frames)
  const getCategoryKey = ({ gameType, players }) =>
    `${gameType} ${players.length} ${players.some(({ type }) => type === 'Computer')}`
  return [...new Map(games.map((game) => [getCategoryKey(game), game.id])).values()]
}

describe.skipIf(!hasSharedData)('real replays of each game category', () => {
  test('each player has either valid tracks with less than 230 supply, or no tracks and an untracked reason', () => {
    const reasons = []
    for (const id of selectRepresentativeGames()) {
      const { reconstruction, info, terrain, rules } = new GameAnalysis(readSharedFile(`broodwar/replays/${id}.rep`))
      const { tracks, untracked } = reconstruction
      expect(findInvariantViolations(tracks, terrain.map), id).toEqual([])
      const { owner, type } = createSnapshot(tracks, info.frames)
      for (const { slot, observer, computer } of info.players) {
        const isUntracked = untracked.some((player) => player.slot === slot)
        expect(tracks.owner.includes(slot), `${id}, slot ${slot}`).toBe(!observer && !isUntracked)
        if (computer) expect(isUntracked, id).toBe(true)
        const supply = type.reduce((sum, id, row) => sum + (owner[row] === slot ? rules.units[id].supply : 0), 0)
        expect(supply, id).toBeLessThan(230)
      }
      reasons.push(...untracked.map(({ reason }) => formatMessage(reason)))
    }
    for (const cause of ['computer player', "map's own script"]) expect(reasons.join()).toContain(cause)
  })
})
