// Scores the estimate against the engine's ground truth and, with --losses, breaks down the errors by cause and type.
// A game in a fold is estimated by the models that were fitted without it, so that its scores are cross-validated.
// usage: npm run judge:estimate -- [test|check|train|fit|other] [--losses] [--each]
import { parseArgs } from 'node:util'
import { inferUnits } from '../../src-main/analysis/games/broodwar/estimate/infer-units.ts'
import { buildReconstruction } from '../../src-main/analysis/games/broodwar/estimate/reconstruction/build-reconstruction.ts'
import { ErrorBreakdown } from './error-breakdown.ts'
import { loadRuns } from './load-runs.ts'
import { ScoreTable } from './score-table.ts'
import { listGames, type SplitName } from './splits.ts'

const { values: options, positionals } = parseArgs({
  options: { losses: { type: 'boolean' }, each: { type: 'boolean' } },
  allowPositionals: true,
})
const scoreTable = new ScoreTable()
const errorBreakdown = options.losses ? new ErrorBreakdown() : undefined
const runs = loadRuns(listGames((positionals[0] ?? 'check') as SplitName))
for (const run of runs) {
  const { tracks } = buildReconstruction(inferUnits(run.game, run.evaluateNetwork))
  scoreTable.addGame(run, tracks, options.each ? [run.entry.id] : [], errorBreakdown)
}
errorBreakdown?.printReport()
console.table(scoreTable.getScores())
