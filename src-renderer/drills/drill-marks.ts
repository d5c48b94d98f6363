import { createHandle, type Shape } from '../../src-main/presentation/display-list/shapes.ts'
import type { Viewport } from '../../src-main/presentation/display-list/viewport.ts'
import {
  createRouteHandleMarks,
  createRouteMarks,
  ROUTE_COLORS,
} from '../../src-main/presentation/marks/route-marks.ts'
import { createTileGridMark } from '../../src-main/presentation/marks/terrain-marks.ts'
import {
  createBuildingMarks,
  createLeakMarks,
  createWallMarks,
  isTileDetailVisible,
  WALL_COLORS,
} from '../../src-main/presentation/marks/wall-marks.ts'
import type { Pixel } from '../../src-preload/contract/index.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { OUTCOME_NAMES, type DrillSession, type OutcomeName } from './drill-session.svelte.ts'

export const OUTCOME_COLORS: Record<OutcomeName, string> = {
  answer: ROUTE_COLORS.wait,
  actual: ROUTE_COLORS.short,
  best: ROUTE_COLORS.safe,
}
const CIRCLE_RADIUS_PIXELS = 200

/** Circles what the drill's prompt is about. */
const createSubjectMark = (center: Pixel): Shape => ({
  kind: 'circles',
  circles: [{ center, radius: CIRCLE_RADIUS_PIXELS }],
  stroke: { color: OUTCOME_COLORS.answer, width: 2, dash: [6, 6] },
})

function createWallDrillMarks(viewport: Viewport, { rules }: GameSession, session: DrillSession): Shape[] {
  const { result, shownOutcome, draft, placementTool } = session
  const wall = result?.[shownOutcome].wall
  const { previewBuilding, placementError } = placementTool
  const outline = { color: OUTCOME_COLORS[shownOutcome], width: 2 }
  const previewStyle = { fill: `${WALL_COLORS.piece}88`, outline: { color: '#fff', dash: [4, 4] }, placementError }
  return [
    ...createWallMarks(viewport, rules, wall?.buildings ?? draft.buildings, () => ({ outline })),
    ...createLeakMarks(viewport, rules, wall?.leaks ?? []),
    ...(previewBuilding ? createBuildingMarks(viewport, rules, previewBuilding, previewStyle) : []),
  ]
}

function createOutcomeRouteMarks({ result, shownOutcome }: DrillSession): Shape[] {
  return [...OUTCOME_NAMES.filter((name) => name !== shownOutcome), shownOutcome].flatMap((name) => {
    const route = result?.[name].route
    return route ? createRouteMarks(route, OUTCOME_COLORS[name], name === 'actual') : []
  })
}

export function createDrillMarks(viewport: Viewport, game: GameSession, session: DrillSession): Shape[] {
  const { drill, via, result, routeRequest } = session
  if (drill.kind === 'priority') return []
  if (drill.kind === 'wall')
    return [...(result ? [] : [createSubjectMark(drill.position)]), ...createWallDrillMarks(viewport, game, session)]
  if (drill.kind === 'fight') return [createSubjectMark(drill.from), ...createOutcomeRouteMarks(session)]
  // Until it is scored, the route is drawn without its danger.
  const waypoints = result ? [] : (routeRequest.value?.waypoints ?? [])
  return [
    ...createRouteMarks({ waypoints }, OUTCOME_COLORS.answer),
    ...createOutcomeRouteMarks(session),
    ...via.map((point) => createHandle(point, 4, OUTCOME_COLORS.answer)),
    ...createRouteHandleMarks({ from: drill.actual[0], to: drill.actual[drill.actual.length - 1] }),
  ]
}

export function createDrillGridMarks(viewport: Viewport, { info }: GameSession, session: DrillSession): Shape[] {
  const [{ drill }, plan] = [session, session.wallPlanRequest.value]
  return drill.kind === 'wall' && plan && isTileDetailVisible(viewport, drill.position)
    ? [createTileGridMark(viewport, info.map, plan.buildableMask)]
    : []
}
