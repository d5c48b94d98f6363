import { listGames } from '../../scripts/estimator/splits.ts'
import { extractOpponentGame } from '../../src-main/analysis/opponent/opponent-game.ts'
import { listGameDrills } from '../../src-main/operations/drills.ts'
import { NOOP_JOB_CONTEXT } from '../../src-main/operations/job-context.ts'
import { getReview } from '../../src-main/operations/review.ts'
import { loadEstimate } from '../accuracy/review-games.ts'
import { computeQuantile, measureMs } from './timing.ts'

/** The report's extraction starts from the reconstruction, and the drills from the review. */
export async function runBenchmark() {
  const [extractionTimes, drillTimes] = [[], []]
  for (const game of listGames('test').filter((_, index) => index % 4 === 0)) {
    const analysis = loadEstimate(game)
    const { slot } = analysis.info.players.find(({ observer }) => !observer)
    extractionTimes.push(measureMs(() => extractOpponentGame(analysis, slot)))
    getReview(analysis)
    const startTime = performance.now()
    await listGameDrills(analysis, { player: slot }, NOOP_JOB_CONTEXT)
    drillTimes.push(performance.now() - startTime)
  }
  const note = `${drillTimes.length} games`
  return [
    { key: 'opponentGameMedian', ms: computeQuantile(extractionTimes, 0.5), note },
    { key: 'drillListMedian', ms: computeQuantile(drillTimes, 0.5), note },
  ]
}
