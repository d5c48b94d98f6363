// The pack writers and schemas are imported lazily, to keep worker startup fast.
import { LRUCache } from 'lru-cache'
import type { GameAnalysis } from '../../analysis/game-analysis.ts'
import type { ManifestEntry } from '../../exports/schemas/pack.ts'
import type { JobContext } from '../job-context.ts'
import { loadAnalysisFromFile, type GamePaths } from '../loading/load-analysis.ts'
import type { Pack } from './bot-pack.ts'
import type { PackPlan, PackTask } from './pack-plan.ts'
import type { PackInput, PackRequest } from './pack-request.ts'
import type { PackPart } from './pack-tasks.ts'

/** Keeps a game open from one task of its pack to the next. The worker lasts only for one command. */
const openGames = new LRUCache<string, GameAnalysis, GamePaths>({
  max: 1,
  memoMethod: (_key, _staleValue, { context }) => loadAnalysisFromFile(context),
})
const openGame = (game: GamePaths): GameAnalysis => openGames.memo(game.path, { context: game })

interface PackFileRequest extends Pick<PackRequest, 'annotations' | 'fileHash'> {
  readonly game: GamePaths
  readonly input: PackInput
}

export async function planPackOfFile({
  game,
  input,
  ...request
}: PackFileRequest): Promise<PackPlan & { readonly uncachedTaskCount: number }> {
  const { planPack } = await import('./pack-plan.ts')
  const { resolvePackInput } = await import('./pack-request.ts')
  const { isTaskCached } = await import('./pack-tasks.ts')
  const analysis = openGame(game)
  const plan = planPack(analysis, { ...resolvePackInput(analysis, input), ...request })
  return { ...plan, uncachedTaskCount: plan.tasks.filter(({ task }) => !isTaskCached(analysis, task)).length }
}

export const runPackTaskOfFile = async (
  { game, task }: { game: GamePaths; task: PackTask },
  context: JobContext,
): Promise<PackPart> => (await import('./pack-tasks.ts')).runPackTask(openGame(game), task, context)

export const finishPackOfFile = async (request: {
  game: GamePaths
  plan: PackPlan
  parts: readonly PackPart<ManifestEntry>[]
}): Promise<Pack> => (await import('./bot-pack.ts')).finishPack(openGame(request.game), request.plan, request.parts)

/**
 * An arbitrary constant, for reproducible archives. ZIP stores local time, so a local date gives the same bytes in
 * every time zone.
 */
const ZIP_MODIFICATION_TIME = new Date(2000, 0, 1)

export async function buildPackZip(
  analysis: GameAnalysis,
  request: PackRequest,
  context: JobContext,
): Promise<Uint8Array<ArrayBuffer>> {
  const { pack } = await (await import('./bot-pack.ts')).buildBotPack(analysis, request, context)
  const { strToU8, zipSync } = await import('fflate')
  const entries = pack.map(
    ({ path, content }) => [path, typeof content === 'string' ? strToU8(content) : content] as const,
  )
  return zipSync(Object.fromEntries(entries), { mtime: ZIP_MODIFICATION_TIME })
}
