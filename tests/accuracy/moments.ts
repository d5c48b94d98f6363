// Finds moments in real games from estimated tracks, and evaluates them against the engine's state.
// usage: npm run judge:moments -- [SET...] [--cache DIR] [--each]
import { parseArgs } from 'node:util'
import { findMoments } from '../../src-main/analysis/review/find-moments.ts'
import { CheckTally } from './check-tally.ts'
import { evaluateMoments } from './evaluate-moments.ts'
import { listReviewGames, loadEstimate, loadTruth } from './review-games.ts'

const { values, positionals } = parseArgs({
  options: { cache: { type: 'string' }, each: { type: 'boolean' } },
  allowPositionals: true,
})

const tally = new CheckTally(values.each)
for (const setName of positionals.length > 0 ? positionals : ['test']) {
  for (const game of listReviewGames(setName)) {
    tally.selectGame(setName, game.id)
    const estimate = loadEstimate(game, values.cache)
    const truth = loadTruth(game, estimate, values.cache)
    const validUntilFrame = truth.reconstruction.validUntil ?? Infinity
    const moments = findMoments(estimate.match, estimate.threat, estimate.planner).filter(
      ({ frame }) => frame < validUntilFrame,
    )
    for (const [check, results] of Object.entries(evaluateMoments(moments, truth)))
      for (const isPassed of results) tally.record(check, isPassed)
  }
}
tally.print()
