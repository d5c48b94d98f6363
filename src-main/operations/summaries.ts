import { GameAnalysis, type CacheStage } from '../analysis/game-analysis.ts'
import { catchInputError } from '../analysis/input-error.ts'
import type { ReplayInfo } from '../analysis/model/replay-info.ts'
import type { GameSummary } from '../analysis/profile/game-summary.ts'
import { summarizeReview } from '../analysis/profile/summarize-review.ts'
import { describeGame } from './files/describe-files.ts'
import { getOrCompute } from './loading/disk-cache.ts'
import { getReview } from './review.ts'

interface SummaryRequest {
  readonly bytes: Uint8Array
  readonly mapBytes?: Uint8Array
  /** Identifies the terrain, if other games can share it. */
  readonly terrainKey?: string
}

export const summarizeGame = (analysis: GameAnalysis): GameSummary => summarizeReview(analysis, getReview(analysis))

/** Caches only the terrain: the other stages of a whole library would evict those of the games that the user opens. */
export function computeGameSummary({ bytes, mapBytes, terrainKey }: SummaryRequest): GameSummary {
  const cacheStage: CacheStage = (stage, compute) =>
    stage === 'terrain' && terrainKey ? getOrCompute(`library terrain ${terrainKey}`, compute) : compute()
  return summarizeGame(new GameAnalysis(bytes, { cacheStage }, mapBytes))
}

/** Returns the information of each of `files`, or null for one that cannot be read. */
export const readReplayInfos = (files: readonly Uint8Array[]): (ReplayInfo | null)[] =>
  files.map((bytes) => catchInputError(() => describeGame(bytes).info))
