import { aggregateHeatmaps } from '../../src-main/analysis/heatmaps/aggregate-heatmaps.ts'
import { computePlayerHeatmap } from '../../src-main/analysis/heatmaps/player-heatmap.ts'
import { loadEstimatedMatch, listGroundTruthGameIds } from '../support/matches.ts'
import { findMatchMoments } from '../support/duel-scenarios.ts'
import { computeQuantile, measureMs } from './timing.ts'

const LIMIT_MS = 500

/** Each run starts with new threat and route models, as when a game has just been opened. */
function timeMoments(id) {
  const match = loadEstimatedMatch(id)
  return measureMs(() => findMatchMoments(match))
}

export function runBenchmark() {
  const times = listGroundTruthGameIds()
    .filter((_, index) => index % 10 === 0)
    .map(timeMoments)
  const match = loadEstimatedMatch(listGroundTruthGameIds()[0])
  const { map } = match.terrain
  let heatmap
  const heatmapMs = measureMs(() => (heatmap = computePlayerHeatmap(match, match.players[0].slot)))
  return [
    { key: 'momentsFirstGame', ms: times[0], limit: LIMIT_MS, note: 'before the code is compiled' },
    { key: 'momentsMedian1v1', ms: computeQuantile(times, 0.5), limit: LIMIT_MS, note: `${times.length} games` },
    { key: 'momentsLongest1v1', ms: timeMoments('7a5db577ec6e'), limit: LIMIT_MS, note: '43 minutes' },
    { key: 'momentsEightPlayers', ms: timeMoments('50b542222172'), note: '47 minutes' },
    { key: 'habitsOfOneGame', ms: heatmapMs },
    {
      key: 'habitsSumOf100',
      ms: measureMs(() => aggregateHeatmaps(map, Array(100).fill(heatmap), map.starts[0].position)),
    },
  ]
}
