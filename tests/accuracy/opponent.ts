// Compares the opponent report's timings on estimated units with those on the engine's, and tests each opening sign on
// a game that it was not derived from. Takes an optional cache directory.
import { listGames } from '../../scripts/estimator/splits.ts'
import { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'
import { APPROACH_KINDS } from '../../src-main/analysis/opponent/approaches.ts'
import { hasSign, summarizeOpenings } from '../../src-main/analysis/opponent/opening-signs.ts'
import { extractOpponentGame } from '../../src-main/analysis/opponent/opponent-game.ts'
import { computeMedian } from '../../src-main/analysis/profile/statistics.ts'
import { readSharedFile, readSharedJson } from '../support/shared-data.ts'
import { loadEstimate } from './review-games.ts'

const [cacheDirectory] = process.argv.slice(2)
const MIN_GAME_COUNT = 5

function scoreTimings() {
  const pairs = listGames('test').flatMap((game) => {
    const estimate = loadEstimate(game, cacheDirectory)
    const { terrain, reconstruction } = estimate
    const truth = new GameAnalysis(readSharedFile(game.replayPath), { terrain, reconstruction })
    truth.applyStateFile(readSharedFile(game.truthPath).toString())
    const analyses = [estimate, truth]
    return estimate.info.players
      .filter(({ observer }) => !observer)
      .map(({ slot }) => analyses.map((analysis) => extractOpponentGame(analysis, slot)?.approaches ?? []))
  })
  return APPROACH_KINDS.map((kind) => {
    const times = pairs.map((pair) =>
      pair.map((approaches) => approaches.find((other) => other.kind === kind)?.seconds),
    )
    const errors = times
      .filter((pair) => pair.every(Boolean))
      .map(([estimated, actual]) => Math.abs(estimated - actual))
    return {
      kind,
      players: pairs.length,
      inEngine: times.filter(([, actual]) => actual).length,
      estimated: times.filter(([estimated]) => estimated).length,
      inBoth: errors.length,
      within15Seconds: errors.filter((error) => error <= 15).length,
      medianErrorSeconds: Math.round(computeMedian(errors)),
    }
  })
}

function scoreSigns() {
  const duels = readSharedJson('broodwar/replays.json').flatMap(({ id, players = [] }) => {
    const duelists = players.filter(({ observer }) => !observer)
    if (duelists.length !== 2) return []
    return duelists.map(({ name, race, slotId }, index) => ({
      id,
      slotId,
      key: [name, race, duelists[1 - index].race].join(),
    }))
  })
  const counts = { players: 0, games: 0, ownSigns: 0, ownSignsShown: 0, otherSigns: 0, otherSignsShown: 0 }
  for (const group of Map.groupBy(duels, ({ key }) => key).values()) {
    if (group.length < MIN_GAME_COUNT) continue
    const games = group.flatMap(
      ({ id, slotId }) =>
        extractOpponentGame(new GameAnalysis(readSharedFile(`broodwar/replays/${id}.rep`)), slotId) ?? [],
    )
    counts.players++
    counts.games += games.length
    for (const [index, game] of games.entries()) {
      for (const { name, sign } of summarizeOpenings(games.toSpliced(index, 1)).filter(({ sign }) => sign)) {
        const prefix = name === game.opening ? 'own' : 'other'
        counts[`${prefix}Signs`]++
        counts[`${prefix}SignsShown`] += +hasSign(game, sign)
      }
    }
  }
  return counts
}

console.log(scoreSigns())
console.table(scoreTimings())
