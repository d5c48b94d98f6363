import type { GameAnalysis } from '../../analysis/game-analysis.ts'
import { serializePackDocument, type PackFile } from '../../exports/pack/pack-file.ts'
import { createRouteFiles } from '../../exports/pack/route-files.ts'
import { createTerrainFiles } from '../../exports/pack/terrain-files.ts'
import { serializeJsonSchema } from '../../exports/schemas/json-schemas.ts'
import { PACK_SCHEMAS, type ManifestEntry, type PackDocuments } from '../../exports/schemas/pack.ts'
import type { JobContext } from '../job-context.ts'
import { createAnnotationFile } from './pack-contents.ts'
import { describePackTask, planPack, type PackPlan } from './pack-plan.ts'
import type { PackRequest } from './pack-request.ts'
import { runPackTask, type PackPart } from './pack-tasks.ts'

export type Pack = readonly Pick<PackFile, 'path' | 'content'>[]

function createManifestFiles({ info, match }: GameAnalysis, { map, warnings }: PackPlan, files: ManifestEntry[]): Pack {
  const players = info.players
    .filter(({ observer }) => !observer)
    .map(({ slot, name, race, team }) => ({ slot, name, race, team }))
  const replay = info.kind === 'replay' ? { frames: info.frames, players } : null
  const formatNames = Object.keys(PACK_SCHEMAS) as (keyof PackDocuments)[]
  return [
    ...formatNames.map((name) => ({ path: `schemas/${name}.schema.json`, content: serializeJsonSchema(name) })),
    { path: 'manifest.json', content: serializePackDocument(match, 'manifest', { map, replay, warnings, files }) },
  ]
}

/** Creates the files that no task creates, with the manifest last. `parts` are the results of `plan.tasks`, in order. */
export function finishPack(analysis: GameAnalysis, plan: PackPlan, parts: readonly PackPart<ManifestEntry>[]): Pack {
  const { match } = analysis
  const { map } = plan
  const source = 'computed'
  const routes = parts.flatMap((part) => part.routes ?? [])
  const searches = parts.flatMap((part) => part.searches ?? [])
  const files: PackFile[] = [
    ...createTerrainFiles(match, map),
    ...createRouteFiles(match, '', { source, map, planner: 'shortest', frame: null, player: null, routes }),
    {
      path: 'walls.json',
      holds: 'walls',
      source,
      content: serializePackDocument(match, 'walls', { source, map, searches }),
    },
    createAnnotationFile(analysis, map, plan.annotations),
  ]
  const entries = [...files.map(({ content, ...entry }) => entry), ...parts.flatMap((part) => part.files)]
  return [...files, ...createManifestFiles(analysis, plan, entries)]
}

/** Builds a whole bot pack in memory, in this process. The output is deterministic for `analysis` and `request`. */
export async function buildBotPack(
  analysis: GameAnalysis,
  request: PackRequest,
  context: JobContext,
): Promise<{ pack: Pack; warnings: readonly string[] }> {
  const plan = planPack(analysis, request)
  const taskFiles: PackFile[] = []
  const parts: PackPart<ManifestEntry>[] = []
  for (const [done, { task, label }] of plan.tasks.entries()) {
    context.reportProgress({ label, message: describePackTask(task), done, total: plan.tasks.length })
    const part = await runPackTask(analysis, task, context)
    taskFiles.push(...part.files)
    parts.push({ ...part, files: part.files.map(({ content, ...entry }) => entry) })
  }
  return { pack: [...taskFiles, ...finishPack(analysis, plan, parts)], warnings: plan.warnings }
}
