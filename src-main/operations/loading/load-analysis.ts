import { prefixWithFileName } from '../../analysis/input-error.ts'
import { readInputFile } from '../files/read-input-file.ts'
import { MAX_STATE_BYTES, decodeStateFile } from '../files/decode-state-file.ts'
import { GameAnalysis, type CacheStage } from '../../analysis/game-analysis.ts'
import { createMessage } from '../../analysis/model/message.ts'
import { computeContentKey, getOrCompute } from './disk-cache.ts'

export interface GamePaths {
  readonly path: string
  /** The path of a state file that replaces the estimated unit tracks. */
  readonly state?: string
  /** The map file for a replay that does not embed its map. */
  readonly mapBytes?: Uint8Array
}

/**
 * Loads a game from its file and the disk cache, without a library. The caller must prefix any `InputError` with
 * `path`.
 */
export function loadAnalysisFromFile({ path, state, mapBytes }: GamePaths): GameAnalysis {
  const bytes = readInputFile(path)
  const gameKey = computeContentKey(bytes, mapBytes)
  const cacheStage: CacheStage = (stage, compute) => getOrCompute(`${gameKey} ${stage}`, compute)
  const analysis = new GameAnalysis(bytes, { cacheStage }, mapBytes)
  if (state === undefined) return analysis
  try {
    const stateBytes = readInputFile(state, MAX_STATE_BYTES)
    analysis.reconstruction = cacheStage(`state ${computeContentKey(stateBytes)}`, () => {
      analysis.applyStateFile(decodeStateFile(stateBytes))
      return analysis.reconstruction
    })
  } catch (error) {
    throw prefixWithFileName(createMessage('stateFile.fileLabel', { path: state }), error)
  }
  return analysis
}
