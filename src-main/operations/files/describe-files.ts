import type { Message } from '../../analysis/model/message.ts'
import type { ReplayInfo } from '../../analysis/model/replay-info.ts'
import { readGame, getGameRules } from '../../analysis/games/registry.ts'
import { describeErrorCause } from './error-cause.ts'
import { computeFileId } from './hashes.ts'
import { readInputFile } from './read-input-file.ts'

/** The metadata that the library needs to list a file. */
export interface GameDescription {
  readonly id: string
  readonly info: ReplayInfo
  readonly seconds: number
}

export type FileReadResult = (GameDescription & { readonly bytes: Uint8Array }) | { readonly cause: Message }

export const getDurationSeconds = (info: ReplayInfo): number => info.frames / getGameRules(info).framesPerSecond

/** Like `describeFile`, but does not hash `bytes`, for a caller that already has the id. */
export function describeGame(bytes: Uint8Array): Omit<GameDescription, 'id'> {
  const { info } = readGame(bytes)
  return { info, seconds: getDurationSeconds(info) }
}

export const describeFile = (bytes: Uint8Array): GameDescription => ({
  ...describeGame(bytes),
  id: computeFileId(bytes),
})

/** Returns one result per path. A file that cannot be read gives its `cause` and does not affect the others. */
export function readGameFiles(paths: readonly string[]): FileReadResult[] {
  return paths.map((path) => {
    try {
      const bytes = readInputFile(path)
      return { ...describeFile(bytes), bytes }
    } catch (error) {
      return { cause: describeErrorCause(error) }
    }
  })
}
