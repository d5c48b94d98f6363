import { BROOD_WAR_WALL_RULES } from '../../src-main/analysis/games/broodwar/wall-rules.ts'
import { checkWall } from '../../src-main/analysis/walls/check/check-wall.ts'
import { computeWallHistory } from '../../src-main/analysis/walls/replay/wall-history.ts'
import { BOT_WALLS, createWallContext, loadWallEnvironment } from '../analysis/walls/fixtures.ts'
import { searchAllMaps } from '../analysis/walls/search-all-maps.ts'
import { listGroundTruthGameIds, loadGroundTruthMatch } from '../support/matches.ts'
import { computeQuantile, measureMs } from './timing.ts'

const HISTORY_GAME_COUNT = 12

function summarizeMatchup(searches) {
  const [{ race, place, against }] = searches
  const outcomes = Object.entries(Object.groupBy(searches, ({ outcome }) => outcome))
  const misses = searches.filter(({ outcome }) => outcome !== (race === 'Terran' ? 'closed' : 'door'))
  for (const { map, start, outcome } of misses) console.error(`${race} ${place} of ${start} on ${map}: ${outcome}`)
  return {
    key: `wallSearch ${race} ${place}`,
    ms: computeQuantile(
      searches.map(({ ms }) => ms),
      0.5,
    ),
    note: `median; against the ${against}: ${outcomes.map(([outcome, group]) => `${group.length} ${outcome}`).join(', ')}`,
  }
}

function measureSearches() {
  const searches = searchAllMaps()
  const violations = searches.flatMap((search) => search.violations)
  if (violations.length) throw new Error(`Illegal walls:\n${violations.join('\n')}`)
  const firstWallTimes = searches.flatMap(({ firstMs }) => firstMs ?? [])
  const times = searches.map(({ ms }) => ms)
  const timeoutCount = searches.filter(({ complete }) => !complete).length
  const wallCount = searches.reduce((sum, search) => sum + search.walls, 0)
  return [
    {
      key: 'firstWallMedian',
      ms: computeQuantile(firstWallTimes, 0.5),
      limit: 40,
      note: `GHOST takes 150; all ${wallCount} walls are legal`,
    },
    {
      key: 'wallSearchWorst',
      ms: Math.max(...times),
      limit: 2000,
      note: `${times.length} searches, ${timeoutCount} cut short`,
    },
    ...Object.values(Object.groupBy(searches, ({ race, place }) => race + place)).map(summarizeMatchup),
  ]
}

/** Times the check of each bot wall as it is built up one building at a time, after a warm-up check on the map. */
function measureChecks() {
  const times = BOT_WALLS.flatMap(({ map, startTile, buildings }) => {
    const setting = createWallContext(loadWallEnvironment(`maps/${map}`).terrain.map, startTile)
    checkWall(setting, buildings.slice(-1))
    return buildings.map((_, lastIndex) => measureMs(() => checkWall(setting, buildings.slice(0, lastIndex + 1))))
  })
  return [
    { key: 'wallCheckMedian', ms: computeQuantile(times, 0.5), limit: 5, note: 'with leaks and ways through' },
    { key: 'wallCheck95thPercentile', ms: computeQuantile(times, 0.95), limit: 5 },
  ]
}

function measureHistory() {
  const times = listGroundTruthGameIds()
    .slice(0, HISTORY_GAME_COUNT)
    .map((id) => loadGroundTruthMatch(id))
    .flatMap((match) =>
      match.players
        .filter(({ observer }) => !observer)
        .map(({ slot }) => measureMs(() => computeWallHistory(match, BROOD_WAR_WALL_RULES, slot))),
    )
  return {
    key: 'wallHistoryPerPlayer',
    ms: times.reduce((a, b) => a + b) / times.length,
    limit: 100,
    note: 'with the map unprepared',
  }
}

export const runBenchmark = () => [...measureSearches(), ...measureChecks(), measureHistory()]
