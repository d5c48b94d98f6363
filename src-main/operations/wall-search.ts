import type { OperationRequest } from '../analysis/model/requests/operations.ts'
import type { Terrain } from '../analysis/terrain/terrain.ts'
import type { Frame } from '../analysis/grid/coordinates.ts'
import { findWalls as iterateWallSearch, reuseWallSearch } from '../analysis/walls/solve/find-walls.ts'
import { getPlayerSituation } from '../analysis/walls/replay/player-situation.ts'
import type { Wall, WallRequest, WallSearchResult } from '../analysis/walls/wall.ts'
import { getMatchCoordinateSystem } from '../exports/conventions/conventions.ts'
import {
  formatWallCaption,
  formatWallKind,
  formatWallDetails,
  formatWallSearchTitle,
} from '../exports/reports/format-wall.ts'
import { formatText } from '../presentation/messages/format-message.ts'
import type { JobContext } from './job-context.ts'
import type { GameAnalysis } from '../analysis/game-analysis.ts'

export type WallSearchQuery = OperationRequest<'findWalls'>['query']

export interface DescribedWall extends Wall {
  readonly heading: string
  readonly remarks: readonly string[]
  /** The caption lines of the wall's picture. */
  readonly caption: readonly string[]
}

export interface DescribedWallSearch extends WallSearchResult {
  readonly title: string
  readonly walls: readonly DescribedWall[]
  /** The indexes of the neutral units that are mined out or destroyed, which the search ignored. */
  readonly gone: readonly number[]
  /** The frame at which this game's first enemy arrived; null if none did, or for a search on the empty map. */
  readonly firstEnemy: Frame | null
}

const PROGRESS_INTERVAL_MS = 50

/** A bot pack searches each choke for several enemy types in a row, and these often have the same size. */
const lastSearchCache = new WeakMap<Terrain, { request: WallRequest; result: WallSearchResult }>()

/**
 * Runs a wall search to completion. A progress report's `interim` contains the best walls so far if they have changed.
 */
export async function searchWalls(
  analysis: GameAnalysis,
  request: WallRequest,
  context: JobContext,
): Promise<WallSearchResult> {
  const lastSearch = lastSearchCache.get(analysis.terrain)
  const reusedResult = lastSearch && reuseWallSearch(analysis, request, lastSearch.request, lastSearch.result)
  if (reusedResult) return reusedResult
  const steps = iterateWallSearch(analysis, request)
  let [reportedWalls, lastReportTimeMs]: [readonly Wall[], number] = [[], -Infinity]
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) {
      lastSearchCache.set(analysis.terrain, { request, result: step.value })
      return step.value
    }
    const { done, walls } = step.value
    const isFirstResult = walls.length > 0 && reportedWalls.length === 0
    if (isFirstResult || performance.now() - lastReportTimeMs >= PROGRESS_INTERVAL_MS) {
      context.reportProgress({
        label: formatText('label.findingWalls'),
        done,
        total: 1,
        interim: walls === reportedWalls ? undefined : walls,
      })
      ;[reportedWalls, lastReportTimeMs] = [walls, performance.now()]
    }
    await context.throwIfCancelled()
  }
}

/** Runs `searchWalls`, and adds user-facing text to each interim and final wall. */
export async function findWalls(
  analysis: GameAnalysis,
  { query: { from, ...query } }: OperationRequest<'findWalls'>,
  context: JobContext,
): Promise<DescribedWallSearch> {
  const { rules } = analysis
  const situation =
    from &&
    getPlayerSituation(analysis.match, analysis.wallRules, from.player, from.frame, analysis.reconstruction.economy)
  const request = { ...query, situation }
  const coordinateSystem = getMatchCoordinateSystem(analysis.match)
  const describeWalls = (walls: readonly Wall[]): DescribedWall[] =>
    walls.map((wall) => ({
      ...wall,
      heading: formatWallKind(wall, coordinateSystem),
      remarks: formatWallDetails(rules, wall, coordinateSystem, true),
      caption: formatWallCaption(rules, wall, coordinateSystem),
    }))
  const search = await searchWalls(analysis, request, {
    ...context,
    reportProgress: ({ interim, ...progress }) =>
      context.reportProgress({ ...progress, interim: interim && describeWalls(interim as Wall[]) }),
  })
  return {
    ...search,
    title: formatWallSearchTitle(rules, request),
    walls: describeWalls(search.walls),
    gone: situation?.gone ?? [],
    firstEnemy: situation?.firstEnemy ?? null,
  }
}
