import { describeDrill } from '../analysis/drills/describe-drill.ts'
import type { DrillResult } from '../analysis/drills/drill-result.ts'
import { createDrillViewpoint } from '../analysis/drills/drill-viewpoint.ts'
import { createFightDrill, scoreFightDrill } from '../analysis/drills/fight-drill.ts'
import { createPriorityDrill, scorePriorityDrill } from '../analysis/drills/priority-drill.ts'
import { listRouteDrills, scoreRouteDrill } from '../analysis/drills/route-drill.ts'
import { createWallDrill, getWallDrillPlan, scoreWallDrill } from '../analysis/drills/wall-drill.ts'
import type { GameAnalysis } from '../analysis/game-analysis.ts'
import { createInputError } from '../analysis/input-error.ts'
import type { Message } from '../analysis/model/message.ts'
import type { Drill } from '../analysis/model/notes/drill-schemas.ts'
import type { OperationRequest } from '../analysis/model/requests/operations.ts'
import { getPlayer } from '../analysis/model/sides.ts'
import { findCoverageGaps } from '../analysis/model/unit-coverage.ts'
import { createPlayerContext } from '../analysis/review/create-review.ts'
import type { Finding } from '../analysis/review/finding.ts'
import { getBattles } from '../analysis/review/findings/battles/battles.ts'
import { compareByFrame } from '../analysis/tracking/timeline.ts'
import type { JobContext } from './job-context.ts'
import { createReviewContext, getReview } from './review.ts'
import { searchWalls } from './wall-search.ts'
import { getWallToolData, type WallPlan, type WallToolData } from './walls.ts'

export interface GameDrill {
  readonly drill: Drill
  readonly situation: Message
  /** The index in `Review.findings` of the mistake that the drill practices, or null if it is no finding. */
  readonly findingIndex: number | null
}

/** Lists the drills of `player` by frame. Won battles are included, so that retreating is not always right. */
export async function listGameDrills(
  analysis: GameAnalysis,
  { player, winnerTeam }: OperationRequest<'listGameDrills'>,
  context: JobContext,
): Promise<GameDrill[]> {
  const { findings, players } = getReview(analysis, { winnerTeam })
  const playerContext = createPlayerContext(createReviewContext(analysis), getPlayer(analysis.match, player))
  if (!playerContext) return []
  const drills: GameDrill[] = []
  const addDrill = (drill: Drill | null, isSource: (finding: Finding) => boolean): void => {
    if (!drill || drills.some((other) => other.drill.id === drill.id)) return
    if (drill.kind !== 'wall' && findCoverageGaps(analysis.match, createDrillViewpoint(drill)).length > 0) return
    const index = findings.findIndex((finding) => finding.player === player && isSource(finding))
    drills.push({ drill, situation: describeDrill(playerContext, drill), findingIndex: index < 0 ? null : index })
  }
  await context.throwIfCancelled()
  const ownFindings = findings.filter((finding) => finding.player === player)
  for (const index of players.find(({ slot }) => slot === player)?.topFindings ?? [])
    addDrill(createPriorityDrill(playerContext, findings[index], ownFindings), (finding) => finding === findings[index])
  const routeFindings = ownFindings.filter(({ costlyMove }) => costlyMove)
  for (const drill of listRouteDrills(
    analysis,
    player,
    routeFindings.map(({ frame }) => frame),
  ))
    addDrill(drill, (finding) => routeFindings.includes(finding) && Math.round(finding.frame) === drill.frame)
  for (const battle of getBattles(analysis.match, player)) {
    await context.throwIfCancelled()
    addDrill(
      createFightDrill(analysis, player, battle),
      ({ kind, frame }) => kind === 'fight' && frame === battle.frame,
    )
  }
  const wallDrill = await createWallDrill(analysis, player, (request) => searchWalls(analysis, request, context))
  addDrill(wallDrill, ({ kind }) => kind === 'wall')
  return drills.sort((a, b) => compareByFrame(a.drill, b.drill))
}

/** Returns what the window needs to let the user place the buildings of a wall drill, or null for any other kind. */
export const getDrillWallPlan = (
  analysis: GameAnalysis,
  { drill }: OperationRequest<'getDrillWallPlan'>,
): (WallPlan & Pick<WallToolData, 'buildableMask'>) | null =>
  drill.kind === 'wall'
    ? { ...getWallDrillPlan(analysis, drill), buildableMask: getWallToolData(analysis).buildableMask }
    : null

export function scoreDrill(analysis: GameAnalysis, { drill, answer }: OperationRequest<'scoreDrill'>): DrillResult {
  if (drill.kind === 'route' && answer.kind === 'route') return scoreRouteDrill(analysis, drill, answer.via)
  if (drill.kind === 'wall' && answer.kind === 'wall') return scoreWallDrill(analysis, drill, answer.buildings)
  if (drill.kind === 'fight' && answer.kind === 'fight') return scoreFightDrill(analysis, drill, answer.choice)
  if (drill.kind === 'priority' && answer.kind === 'priority') return scorePriorityDrill(drill, answer.choice)
  throw createInputError('drill.wrongAnswerKind', { drillKind: drill.kind, answerKind: answer.kind })
}
