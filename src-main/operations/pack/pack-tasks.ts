import type { GameAnalysis } from '../../analysis/game-analysis.ts'
import { memoizeByObject } from '../../analysis/memoize-by-object.ts'
import { hasTrait } from '../../analysis/model/unit-types.ts'
import type { WallRequest } from '../../analysis/walls/wall.ts'
import type { PackFile } from '../../exports/pack/pack-file.ts'
import { createFlowFieldFiles } from '../../exports/pack/route-files.ts'
import { createSearchReport } from '../../exports/reports/wall-report.ts'
import type { BaseRoute } from '../../exports/schemas/pack.ts'
import type { SearchReport } from '../../exports/schemas/wall.ts'
import { NOOP_JOB_CONTEXT, type JobContext } from '../job-context.ts'
import { computeContentKey, getOrComputeAsync, isCached } from '../loading/disk-cache.ts'
import { searchWalls } from '../wall-search.ts'
import { createFrameFiles, planRoutesFromBase } from './pack-contents.ts'
import type { PackTask } from './pack-plan.ts'

/** The result of one task: complete files, and its items of routes.json and walls.json. */
export interface PackPart<File = PackFile> {
  readonly files: readonly File[]
  readonly routes?: readonly BaseRoute[]
  readonly searches?: readonly SearchReport[]
}

/** Identifies the map and the rules. All replays that share them share the routes between bases and the walls. */
const getMapContentKey = memoizeByObject(({ terrain, rules, wallRules }: GameAnalysis) =>
  computeContentKey(terrain.map, rules, wallRules),
)

const getTaskKey = (analysis: GameAnalysis, task: PackTask): string =>
  computeContentKey(getMapContentKey(analysis), task)

export const isTaskCached = (analysis: GameAnalysis, task: PackTask): boolean => isCached(getTaskKey(analysis, task))

async function planBaseRoutes(analysis: GameAnalysis, unit: number, context: JobContext): Promise<PackPart> {
  const { match, rules, terrain, planner } = analysis
  const type = rules.units[unit]
  const [routes, files]: [BaseRoute[], PackFile[]] = [[], []]
  for (const base of terrain.bases) {
    await context.throwIfCancelled()
    routes.push(...planRoutesFromBase(analysis, base, unit))
    if (hasTrait(type, 'flyer')) continue
    files.push(...createFlowFieldFiles(match, type.name, base.id, planner.computeFlowField(base.position, unit)))
  }
  return { files, routes }
}

async function findPackWalls(
  analysis: GameAnalysis,
  requests: readonly WallRequest[],
  context: JobContext,
): Promise<PackPart> {
  // Suppresses the searches' progress, because the pack reports its own.
  const searchContext = { ...context, reportProgress: NOOP_JOB_CONTEXT.reportProgress }
  const searches: SearchReport[] = []
  for (const request of requests)
    searches.push(createSearchReport(analysis.rules, request, await searchWalls(analysis, request, searchContext)))
  return { files: [], searches }
}

export async function runPackTask(analysis: GameAnalysis, task: PackTask, context: JobContext): Promise<PackPart> {
  await context.throwIfCancelled()
  if (task.kind === 'frame') return { files: task.requests.flatMap((request) => createFrameFiles(analysis, request)) }
  return getOrComputeAsync(getTaskKey(analysis, task), () =>
    task.kind === 'bases'
      ? planBaseRoutes(analysis, task.unit, context)
      : findPackWalls(analysis, task.requests, context),
  )
}
