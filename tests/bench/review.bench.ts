import { getReview } from '../../src-main/operations/review.ts'
import { listReviewGames, loadEstimate } from '../accuracy/review-games.ts'
import { computeQuantile, measureMs } from './timing.ts'

const LIMIT_MS = 300

/** Each review starts from the reconstruction alone, as when a game has just been opened. */
function measureReviews(key, games) {
  const times = games.map((game) => loadEstimate(game)).map((analysis) => measureMs(() => getReview(analysis)))
  const note = `${times.length} games`
  return [
    { key: `${key}FirstGame`, ms: times[0], note: 'before the code is compiled' },
    { key: `${key}Median1v1`, ms: computeQuantile(times, 0.5), limit: LIMIT_MS, note },
    { key: `${key}Slowest1v1`, ms: Math.max(...times.slice(1)), limit: LIMIT_MS, note },
  ]
}

export const runBenchmark = () => [
  ...measureReviews(
    'review',
    listReviewGames('test').filter((_, index) => index % 2 === 0),
  ),
  ...measureReviews(
    'reviewStarCraft2',
    listReviewGames('starcraft2').filter(({ mapPath }) => mapPath),
  ),
]
