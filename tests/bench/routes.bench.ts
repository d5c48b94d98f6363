import { RoutePlanner } from '../../src-main/analysis/routes/route-planner.ts'
import { PLANNERS } from '../../src-main/analysis/model/requests/defaults.ts'
import { InfluenceModel } from '../../src-main/analysis/threat/influence-model.ts'
import { ThreatModel } from '../../src-main/analysis/threat/threat-model.ts'
import { loadEstimatedMatch, loadGroundTruthMatch, getUnitType } from '../support/matches.ts'
import { createSeededRandom } from '../support/random.ts'
import { computeQuantile, measureMs } from './timing.ts'

const STEP_COUNT = 100
const SCRUB_LIMIT_MS = 16
const [TIMED_MEDIAN_LIMIT_MS, TIMED_P99_LIMIT_MS] = [15, 50]
/** Equivalent to 200 queries per second. */
const BATCH_LIMIT_MS = 5

function measureRoutes(gameLabel, match, hasLimits) {
  const threat = new ThreatModel(match)
  const planner = new RoutePlanner(match, threat, new InfluenceModel(match))
  const { bases } = match.terrain
  const { frames } = match.tracks
  const players = match.players.filter((player) => !player.observer)
  const [{ slot: player, start: from }, { start: to }] = [players[0], players.at(-1)]
  const [groundUnit, airUnit] = [getUnitType('Dragoon').id, getUnitType('Dropship').id]
  const getLateGameViewpoint = (step) => ({ frame: Math.floor(0.75 * frames) + 24 * step, player })
  const timeSteps = (stepCount, runStep) =>
    Array.from({ length: stepCount }, (_, step) => measureMs(() => runStep(step)))
  const measureMedian = (key, stepCount, runStep, limit?) => {
    const times = timeSteps(stepCount, runStep)
    const note = `slowest ${Math.max(...times).toFixed(1)}`
    return { key: `${key}${gameLabel}`, ms: computeQuantile(times, 0.5), limit: hasLimits ? limit : undefined, note }
  }

  /** Times the overlay plus the frozen shortest and safest routes between the mains, and returns the slower direction. */
  const measureScrubbing = (key, unit, layer) =>
    [players, players.toReversed()]
      .map((orderedPlayers) => {
        const endpoints = { from: orderedPlayers[0].start, to: orderedPlayers.at(-1).start, unit }
        const runStep = (step) => {
          const viewpoint = { ...getLateGameViewpoint(step), player: orderedPlayers[0].slot }
          threat.computeField({ ...viewpoint, layer, unit })
          for (const plannerName of ['shortest', 'safest'])
            planner.planRoute({ ...endpoints, planner: plannerName, viewpoint, frozen: true })
        }
        return measureMedian(key, STEP_COUNT, runStep, SCRUB_LIMIT_MS)
      })
      .reduce((a, b) => (a.ms > b.ms ? a : b))
  const measureBatch = (plannerName) => {
    const random = createSeededRandom(1)
    const getRandomBasePosition = () => bases[Math.floor(random() * bases.length)].position
    const times = timeSteps(STEP_COUNT, (step) => {
      const viewpoint = { frame: Math.floor(random() * frames), player }
      planner.planRoute({
        from: getRandomBasePosition(),
        to: getRandomBasePosition(),
        unit: step % 3 ? groundUnit : airUnit,
        planner: plannerName,
        viewpoint,
        frozen: true,
      })
    })
    const ms = times.reduce((sum, time) => sum + time) / STEP_COUNT
    return {
      key: `${plannerName}InBatch${gameLabel}`,
      ms,
      limit: hasLimits ? BATCH_LIMIT_MS : undefined,
      note: 'each at its own frame',
    }
  }
  /** Times the default route between the mains, in both directions, at frames spread over the game after six minutes. */
  const measureTimedRoute = (key, unit, view) => {
    const getQuery = (step) => {
      const [traveler, enemy] = step % 2 ? [players[0], players.at(-1)] : [players.at(-1), players[0]]
      const frame = Math.floor(9600 + ((frames - 11_600) * ((step * 37) % STEP_COUNT)) / STEP_COUNT)
      return { from: traveler.start, to: enemy.start, unit, viewpoint: { frame, player: traveler.slot, view } }
    }
    // What each player has seen is computed once per game, and has its own row in the threat benchmark.
    for (const { slot } of [players[0], players.at(-1)])
      threat.vision.getKnownEnemies({ frame: frames, player: slot, view })
    const times = timeSteps(STEP_COUNT, (step) => planner.planRoute(getQuery(step)))
    const getLimit = (limit) => (hasLimits ? limit : undefined)
    return [
      { key: `${key}${gameLabel}`, ms: computeQuantile(times, 0.5), limit: getLimit(TIMED_MEDIAN_LIMIT_MS) },
      { key: `${key}P99${gameLabel}`, ms: computeQuantile(times, 0.99), limit: getLimit(TIMED_P99_LIMIT_MS) },
    ]
  }
  const createRouteStep = (options) => (step) =>
    planner.planRoute({ from, to, unit: groundUnit, viewpoint: getLateGameViewpoint(step), ...options })
  return [
    { key: `routeFirst${gameLabel}`, ms: measureMs(() => createRouteStep({})(0)), note: 'unprepared' },
    {
      key: `routePreparation${gameLabel}`,
      ms: measureMs(() => planner.precomputeSearchData(groundUnit)),
      limit: hasLimits ? 150 : undefined,
    },
    measureScrubbing('scrubWithGroundRoutes', groundUnit, 'ground'),
    measureScrubbing('scrubWithAirRoutes', airUnit, 'air'),
    ...measureTimedRoute('timedAirRoute', airUnit, 'everything'),
    ...measureTimedRoute('timedGroundRoute', groundUnit, 'everything'),
    ...measureTimedRoute('forecastAirRoute', airUnit, 'known'),
    ...measureTimedRoute('forecastGroundRoute', groundUnit, 'known'),
    measureMedian('routePreferringInfluence', 20, createRouteStep({ influence: 'prefer' })),
    measureMedian('routeWithAlternatives', 20, createRouteStep({ alternatives: 3 })),
    ...PLANNERS.map(measureBatch),
  ]
}

export function runBenchmark() {
  // The longest 1v1 with ground-truth states (43 minutes), and an eight-player game of 46 minutes on 256 × 256 tiles.
  return [
    ...measureRoutes('1v1', loadEstimatedMatch('7a5db577ec6e'), true),
    ...measureRoutes('1v1True', loadGroundTruthMatch('7a5db577ec6e'), true).filter(({ key }) =>
      key.startsWith('scrub'),
    ),
    ...measureRoutes('EightPlayers', loadEstimatedMatch('2391b41d52a5'), false),
  ]
}
