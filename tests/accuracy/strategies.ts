// Counts the verified Brood War labels that the strategy rules reproduce, and prints each miss.
// usage: npm run judge:strategies
import { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'
import { listStrategies } from '../../src-main/analysis/review/strategies/strategies.ts'
import { readSharedFile, readSharedJson } from '../support/shared-data.ts'

const results = readSharedJson('broodwar/strategies.json').flatMap(({ id, slot, strategies }, index) => {
  const names = listStrategies(new GameAnalysis(readSharedFile(`broodwar/replays/${id}.rep`)), slot)
  return strategies.map((label) => {
    if (!names.includes(label)) console.log(`${id}: expected "${label}", got "${names.join(', ')}"`)
    return { half: index % 2 ? 'odd entries' : 'even entries', isReproduced: names.includes(label) }
  })
})
console.table(
  [...Map.groupBy(results, ({ half }) => half)].map(([half, labels]) => ({
    half,
    labels: labels.length,
    reproduced: labels.filter(({ isReproduced }) => isReproduced).length,
  })),
)
