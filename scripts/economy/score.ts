// Scores the economy against the engine's, and prints how often each series lies in its 80% interval.
// usage: npm run judge:economy -- [test|check|train|fit] [--each] [--fresh]
import { parseArgs } from 'node:util'
import { listGames, type SplitName } from '../estimator/splits.ts'
import { computeTotals, scorePlayer } from './compute-metrics.ts'
import { clearInputCache, loadLabeledInputs } from './corpus.ts'

const { values: options, positionals } = parseArgs({
  options: { each: { type: 'boolean' }, fresh: { type: 'boolean' } },
  allowPositionals: true,
})
if (options.fresh) clearInputCache()
const scores = loadLabeledInputs(listGames((positionals[0] ?? 'check') as SplitName)).map((player) => ({
  groups: ['all', player.game.collection, player.input.race, ...(options.each ? [player.game.id] : [])],
  ...scorePlayer(player),
}))
const groups = [...new Set(scores.flatMap((score) => score.groups))].sort()
const rows = groups.map((group) => [
  group,
  computeTotals(scores.filter((score) => score.groups.includes(group)).map(({ errors }) => errors)),
])
console.table(Object.fromEntries(rows))
console.table(computeTotals(scores.map(({ coverage }) => coverage)))
