import type { MessageCode } from '../../analysis/model/message.ts'
import { formatText } from '../../presentation/messages/format-message.ts'
import type { JobContext } from '../job-context.ts'
import { decodeStateFile } from '../files/decode-state-file.ts'
import { GameAnalysis, type CacheStage } from '../../analysis/game-analysis.ts'
import { DiskCache } from './disk-cache.ts'

/** The stages whose results are stored in the library's stage cache. */
type AnalysisStage = 'textures' | 'terrain' | 'mesh' | 'reconstruction'

export interface StageCacheLocation {
  readonly directory: string
  readonly analysisVersion: string
}

/** A game as stored in the library. */
export interface StoredGame {
  readonly bytes: Uint8Array
  /** The map file for a replay that does not embed its map. */
  readonly map?: Uint8Array
  /** A state file that replaces the estimated unit tracks. */
  readonly state: Uint8Array | null
  readonly cacheLocation: StageCacheLocation
  readonly cacheKeys: Record<AnalysisStage, string>
}

const MAX_STAGE_CACHE_BYTES = 400 * 2 ** 20

const STAGES: readonly [AnalysisStage, label: MessageCode][] = [
  ['textures', 'progress.appearance'],
  ['terrain', 'progress.terrain'],
  ['mesh', 'progress.appearance'],
  ['reconstruction', 'progress.reconstruction'],
]

/** Workers read and write the stage cache themselves, so its megabytes never pass through the main process. */
export const openStageCache = ({ directory, analysisVersion }: StageCacheLocation): DiskCache =>
  new DiskCache(directory, analysisVersion, MAX_STAGE_CACHE_BYTES)

/** Returns the analysis of `storedGame`. On first use, a stage is read from the stage cache, or computed and stored. */
export function restoreAnalysis(
  { bytes, map, state, cacheLocation, cacheKeys }: StoredGame,
  context: JobContext,
): GameAnalysis {
  const cache = openStageCache(cacheLocation)
  const cacheStage: CacheStage = (name, compute) => {
    const done = STAGES.findIndex(([stage]) => stage === name)
    if (done < 0) return compute()
    const [stage, label] = STAGES[done]
    return cache.getOrCompute(cacheKeys[stage], () => {
      context.reportProgress({ label: formatText(label), done, total: STAGES.length })
      return compute()
    })
  }
  const analysis = new GameAnalysis(bytes, { cacheStage }, map)
  if (state) analysis.applyStateFile(decodeStateFile(state))
  return analysis
}
