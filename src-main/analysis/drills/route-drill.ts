// Draw the route: all three routes are measured against the enemies that the player knew of at the pause.
import type { GameAnalysis } from '../game-analysis.ts'
import type { Frame, Pixel } from '../grid/coordinates.ts'
import { createMessage } from '../model/message.ts'
import type { DrillOfKind } from '../model/notes/drill-schemas.ts'
import { canPlanRoutes } from '../model/placeholder-map.ts'
import { DEFAULT_CAUTION } from '../model/requests/defaults.ts'
import { findUnitType } from '../model/unit-types.ts'
import { getArmyMoves } from '../review/movement/army-moves.ts'
import { getDecisionFrame, selectUnintendedCrossings } from '../review/movement/costly-moves.ts'
import { findThreatCrossings, type ThreatCrossing } from '../review/movement/threat-crossings.ts'
import { secondsToFrames } from '../review/samples.ts'
import type { Route, RouteQuery } from '../routes/route.ts'
import type { DrillOutcome, DrillResult } from './drill-result.ts'
import { createDrillViewpoint } from './drill-viewpoint.ts'

type RouteDrill = DrillOfKind<'route'>
type MeasuredRoute = Pick<Route, 'waypoints' | 'danger' | 'frames' | 'exposure'>

/** What the player knew must show a route that is cheaper by this many hit points, or the answer would be a guess. */
const MIN_SAVED_HIT_POINTS = 30

/** For one player in one game. Two drills closer in time are about the same enemies. */
const MAX_DRILL_COUNT = 3
const MIN_INTERVAL_SECONDS = 45

const createQuery = ({ rules }: GameAnalysis, drill: RouteDrill): RouteQuery => ({
  from: drill.actual[0],
  to: drill.actual[drill.actual.length - 1],
  unit: findUnitType(rules, drill.unit).id,
  viewpoint: createDrillViewpoint(drill),
  frozen: true,
})

/** The planner's cost, in seconds. */
const computeCost = ({ rules }: GameAnalysis, { frames, exposure }: MeasuredRoute): number =>
  frames / rules.framesPerSecond + DEFAULT_CAUTION * exposure

function measureReferenceRoutes(analysis: GameAnalysis, drill: RouteDrill): { actual: MeasuredRoute; best: Route } {
  const query = createQuery(analysis, drill)
  return {
    actual: analysis.planner.measurePolyline(drill.actual, query.unit, query.viewpoint, { frozen: true }),
    best: analysis.planner.planRoute(query),
  }
}

function createRouteDrill(analysis: GameAnalysis, crossing: ThreatCrossing): RouteDrill | null {
  const { move, path, frame: startFrame, endFrame } = crossing
  const type = analysis.rules.units[move.type]
  if (!canPlanRoutes(analysis.terrain.map, type)) return null
  const frame = Math.round(getDecisionFrame(analysis.match, crossing))
  const traveledCount = Math.floor(((path.length - 1) * (frame - startFrame)) / (endFrame - startFrame))
  const drill: RouteDrill = {
    id: `route-${move.player}-${frame}`,
    kind: 'route',
    frame,
    player: move.player,
    unit: type.name,
    actual: path.slice(traveledCount).map(([x, y]) => [Math.round(x), Math.round(y)]),
  }
  const { actual, best } = measureReferenceRoutes(analysis, drill)
  const savedCost = computeCost(analysis, actual) - computeCost(analysis, best)
  const isSafer = actual.exposure - best.exposure >= MIN_SAVED_HIT_POINTS
  return best.status === 'complete' && isSafer && savedCost >= DEFAULT_CAUTION * MIN_SAVED_HIT_POINTS ? drill : null
}

/**
 * Returns drills for the most damaging moves through fire that `player` could have avoided with what they knew. Those
 * that pause at one of `preferredFrames` come first.
 */
export function listRouteDrills(
  analysis: GameAnalysis,
  player: number,
  preferredFrames: readonly Frame[],
): RouteDrill[] {
  const { match, threat } = analysis
  const moves = getArmyMoves(match, player)
  const { preferred = [], others = [] } = Object.groupBy(
    findThreatCrossings(match, player, threat, moves),
    (crossing) => (preferredFrames.includes(getDecisionFrame(match, crossing)) ? 'preferred' : 'others'),
  )
  const drills: RouteDrill[] = []
  for (const crossing of [...preferred, ...selectUnintendedCrossings(match, threat, others, moves)]) {
    const isRepeat = ({ frame }: RouteDrill): boolean =>
      Math.abs(frame - crossing.contactFrame) < secondsToFrames(match, MIN_INTERVAL_SECONDS)
    const drill = drills.length < MAX_DRILL_COUNT && !drills.some(isRepeat) && createRouteDrill(analysis, crossing)
    if (drill) drills.push(drill)
  }
  return drills
}

/** Scores the shortest route through `via` by the fraction that it saves of the actual route's avoidable cost. */
export function scoreRouteDrill(analysis: GameAnalysis, drill: RouteDrill, via: readonly Pixel[]): DrillResult {
  const { actual, best } = measureReferenceRoutes(analysis, drill)
  const answer = analysis.planner.planRoute({ ...createQuery(analysis, drill), planner: 'shortest', via })
  const [answerCost, actualCost, bestCost] = [answer, actual, best].map((route) => computeCost(analysis, route))
  // A later release may measure the actual route as no worse than the best one.
  const avoidableCost = Math.max(actualCost - bestCost, DEFAULT_CAUTION * MIN_SAVED_HIT_POINTS)
  const describeRoute = ({ waypoints, danger, frames, exposure }: MeasuredRoute): DrillOutcome => ({
    message: createMessage('drill.routeOutcome', {
      seconds: Math.round(frames / analysis.rules.framesPerSecond),
      hitPoints: Math.round(exposure),
    }),
    route: { waypoints, danger },
  })
  const isComplete = answer.status === 'complete'
  return {
    score: isComplete ? Math.max(0, Math.min(1, 1 - (answerCost - bestCost) / avoidableCost)) : 0,
    answer: { ...describeRoute(answer), ...(!isComplete && { message: createMessage('drill.routeBlocked') }) },
    actual: describeRoute(actual),
    best: describeRoute(best),
  }
}
