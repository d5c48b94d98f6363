import { EMPTY_ECONOMY } from '../analysis/economy/economy.ts'
import type { GameAnalysis } from '../analysis/game-analysis.ts'
import type { Frame } from '../analysis/grid/coordinates.ts'
import { createInputError } from '../analysis/input-error.ts'
import { memoizeByObject } from '../analysis/memoize-by-object.ts'
import type { Message } from '../analysis/model/message.ts'
import type { OperationRequest } from '../analysis/model/requests/operations.ts'
import { describeCoverage } from '../analysis/model/unit-coverage.ts'
import { findWallMoments } from '../analysis/review/bases/wall-moments.ts'
import { createReview } from '../analysis/review/create-review.ts'
import type { ReviewContext } from '../analysis/review/findings/review-context.ts'
import { planScoutingRoute as planRoute } from '../analysis/review/findings/scouting/scouting-routes.ts'
import type { Review, ScoutingRoute } from '../analysis/review/review.ts'
import { listStrategies } from '../analysis/review/strategies/strategies.ts'
import type { LeakFix } from '../analysis/walls/wall.ts'
import { findPlayerWall } from '../analysis/walls/replay/find-player-wall.ts'
import { formatReviewJson, formatReviewText } from '../exports/reports/review-report.ts'
import { loadAnalysisFromFile, type GamePaths } from './loading/load-analysis.ts'
import { resolvePlayer } from './requests/resolve-input.ts'
import { findLeakFixes, getPlayerWall } from './walls.ts'

function findWallFix(analysis: GameAnalysis, player: number, frame: Frame): LeakFix | null {
  const wall = getPlayerWall(analysis, { player, frame })
  const against = findPlayerWall(analysis.match, analysis.wallRules, player, frame)?.against
  return (wall && findLeakFixes(analysis, { ...wall, against }).at(0)) ?? null
}

export const createReviewContext = (analysis: GameAnalysis): ReviewContext => ({
  match: analysis.match,
  economy: analysis.reconstruction.economy ?? EMPTY_ECONOMY,
  threat: analysis.threat,
  planner: analysis.planner,
  findWallLeaks: (slot) =>
    findWallMoments(analysis.match, slot, analysis.wallRules).filter(({ kind }) => kind === 'wall-leak'),
  findWallFix: (slot, frame) => findWallFix(analysis, slot, frame),
})

const getReviewCache = memoizeByObject<GameAnalysis, Map<number | null, Review>>(() => new Map())

/** Memoized. `winnerTeam` is the user's correction of the replay's winner. Throws an `InputError` for a map file. */
export function getReview(analysis: GameAnalysis, { winnerTeam }: OperationRequest<'getReview'> = {}): Review {
  const { info } = analysis
  if (info.kind === 'map') throw createInputError('review.mapHasNone')
  const team = winnerTeam ?? info.winner.team
  return getReviewCache(analysis).getOrInsertComputed(team, () =>
    createReview({ ...info, winner: { ...info.winner, team } }, createReviewContext(analysis), (slot) =>
      listStrategies(analysis, slot),
    ),
  )
}

export const planScoutingRoute = (
  { match, planner }: GameAnalysis,
  { player, ...item }: OperationRequest<'planScoutingRoute'>,
): ScoutingRoute | null => planRoute(match, planner, player, item)

interface ReviewReportRequest extends GamePaths {
  readonly format: 'json' | 'text'
  /** A name or a slot. Limits the report to that player. */
  readonly player?: string
  /** Whether to plan a scouting route for everything that a player saw too late. */
  readonly includesScoutingRoutes: boolean
}

/** Returns the review of a file as the command line prints it, and a warning for each gap in the unit states. */
export function reviewFile({ format, player, includesScoutingRoutes, ...paths }: ReviewReportRequest): {
  text: string
  warnings: Message[]
} {
  const analysis = loadAnalysisFromFile(paths)
  const { info, rules, match } = analysis
  const report = {
    file: paths.path,
    info,
    rules,
    review: getReview(analysis),
    slot: player === undefined ? null : resolvePlayer(analysis, player).slot,
    planRoute: includesScoutingRoutes ? planRoute.bind(null, match, analysis.planner) : null,
  }
  return {
    text: format === 'json' ? formatReviewJson(report) : formatReviewText(report),
    warnings: describeCoverage(match),
  }
}
