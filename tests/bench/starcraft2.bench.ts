import { readGame } from '../../src-main/analysis/games/registry.ts'
import { getGameOverview } from '../../src-main/operations/overview.ts'
import { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'
import { REPLAYS_WITH_MAPS, SAMPLE_REPLAYS, readSample } from '../analysis/games/starcraft2/samples.ts'
import { measureOverlayScrubbing } from './threat.bench.ts'
import { measureBestMs, computeQuantile, measureMs } from './timing.ts'

const TYPICAL_REPLAY = 'replays/4.12.0.80188-EverDreamLE.SC2Replay'

export function runBenchmark() {
  const typicalBytes = readSample(TYPICAL_REPLAY)
  const coldMs = measureMs(() => readGame(typicalBytes))
  const decodeTimes = SAMPLE_REPLAYS.map(({ file }) => readSample(file)).map((bytes) =>
    measureBestMs(2, () => readGame(bytes)),
  )

  let longestAnalysis
  const openTimes = REPLAYS_WITH_MAPS.map(({ file, pair }) => {
    const [bytes, map] = [readSample(file), readSample(pair.map)]
    let analysis
    const ms = measureMs(() => getGameOverview((analysis = new GameAnalysis(bytes, {}, map))))
    if (analysis.info.frames > (longestAnalysis?.info.frames ?? 0)) longestAnalysis = analysis
    return ms
  })
  return [
    { key: 'starcraft2 decode, first', ms: coldMs, limit: 250, note: '35,497 events; sc2reader 1,350 ms' },
    { key: 'starcraft2 decode, warm', ms: measureBestMs(5, () => readGame(typicalBytes)), limit: 250 },
    { key: 'starcraft2 decode, slowest', ms: Math.max(...decodeTimes), note: `of ${SAMPLE_REPLAYS.length} replays` },
    {
      key: 'starcraft2 file to scrubbable, median',
      ms: computeQuantile(openTimes, 0.5),
      limit: 2000,
      note: 'nothing cached',
    },
    {
      key: 'starcraft2 file to scrubbable, slowest',
      ms: Math.max(...openTimes),
      limit: 2000,
      note: `of ${REPLAYS_WITH_MAPS.length} games`,
    },
    ...measureOverlayScrubbing('StarCraft2', longestAnalysis.match, true),
  ]
}
