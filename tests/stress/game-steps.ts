// What a user can do with one open game, as steps that assert what must hold for any game.
import assert from 'node:assert/strict'
import { PLANNERS } from '../../src-main/analysis/model/requests/defaults.ts'
import { formatReviewJson, formatReviewText } from '../../src-main/exports/reports/review-report.ts'
import { NOOP_JOB_CONTEXT } from '../../src-main/operations/job-context.ts'
import { analysisJobs as jobs } from '../../src-main/operations/jobs.ts'
import { buildBotPack } from '../../src-main/operations/pack/bot-pack.ts'
import { formatMessage } from '../../src-main/presentation/messages/format-message.ts'

const ROUTE_UNIT_NAMES = ['Protoss_Zealot', 'Zerg_Mutalisk', 'ZEALOT', 'MUTALISK']
const OVERLAYS = [
  { kind: 'threat', layer: 'ground' },
  { kind: 'threat', layer: 'air' },
  { kind: 'influence', layer: 'general' },
]

const listSlots = ({ info }) => info.players.filter(({ observer }) => !observer).map(({ slot }) => slot)
const assertFormatted = (text) => assert.doesNotMatch(text, /\b(undefined|NaN|Infinity)\b|\[object/)

const createViewpoints = (analysis) =>
  [0.9, 0.3, 1, 0].map((fraction, index) => ({
    frame: Math.floor(fraction * analysis.info.frames),
    player: listSlots(analysis).at(-(index % 2)) ?? null,
    view: index % 2 ? 'known' : 'everything',
  }))

/** The steps for replays and maps. Each is called with a `GameAnalysis`. */
export const GAME_STEPS = {
  open: (analysis) => jobs.getGameOverview(analysis),

  scrub(analysis) {
    const { width, height } = analysis.terrain.map
    for (const viewpoint of createViewpoints(analysis))
      for (const overlay of OVERLAYS) {
        const { units } = jobs.getFrameView(analysis, { viewpoint, overlay })
        assert(units.x.every((x, row) => x >= 0 && x <= width * 32 && units.y[row] >= 0 && units.y[row] <= height * 32))
      }
  },

  route(analysis) {
    const { width, height, isPlaceholder } = analysis.terrain.map
    const [from, to] = [0.2, 0.8].map((fraction) => [width * 32 * fraction, height * 32 * fraction])
    const [viewpoint] = createViewpoints(analysis)
    const types = analysis.rules.units.filter(({ name }) => ROUTE_UNIT_NAMES.includes(name))
    assert.equal(types.length, 2)
    for (const { id: unit } of types.filter(({ traits }) => !isPlaceholder || traits.includes('flyer'))) {
      const queries = PLANNERS.map((planner) => ({ from, to, unit, viewpoint, planner }))
      const [shortest, , safest] = jobs.planRoutes(analysis, { queries })
      assert.equal(safest.status, shortest.status)
      assert(
        safest.exposure <= shortest.exposure + 0.01,
        `safest route exposure ${safest.exposure} exceeds shortest route exposure ${shortest.exposure}`,
      )
      JSON.parse(jobs.exportRoute(analysis, { query: queries[0] }))
    }
    jobs.suggestRoute(analysis, { viewpoint })
  },
}

/** The further steps for replays. */
export const REPLAY_STEPS = {
  review(analysis) {
    const { info, rules } = analysis
    const report = { file: 'game', info, rules, review: jobs.getReview(analysis), slot: null, planRoute: null }
    assertFormatted(formatReviewText(report))
    JSON.parse(formatReviewJson(report))
  },

  moments(analysis) {
    for (const { message } of jobs.getMoments(analysis)) assertFormatted(formatMessage(message))
  },

  walls(analysis) {
    for (const player of listSlots(analysis)) {
      jobs.getWallHistory(analysis, { player })
      jobs.getPlayerWall(analysis, { player, frame: Math.min(analysis.info.frames, 5000) })
    }
  },

  charts(analysis) {
    assertFormatted(jobs.exportEconomyCsv(analysis))
    jobs.getWinProbability(analysis)
    jobs.getPlayerStyles(analysis)
  },

  camera: (analysis) => jobs.getCameraPath(analysis, { subject: { kind: 'director' }, speed: 1 }),

  async practice(analysis) {
    for (const player of listSlots(analysis).slice(0, 1)) {
      await jobs.listGameDrills(analysis, { player }, NOOP_JOB_CONTEXT)
      jobs.extractOpponentGame(analysis, player)
    }
  },
}

export async function exportPack(analysis, request) {
  const { pack } = await buildBotPack(analysis, request, NOOP_JOB_CONTEXT)
  for (const { path, content } of pack) if (path.endsWith('.json')) JSON.parse(content)
  assert.equal(pack.at(-1).path, 'manifest.json')
}

/** Returns the CPU time of `callback` in milliseconds. */
export async function measureCpuMs(callback) {
  const startUsage = process.cpuUsage()
  await callback()
  const { user, system } = process.cpuUsage(startUsage)
  return Math.round((user + system) / 1000)
}
