import type { ReplayInfo } from '../../analysis/model/replay-info.ts'
import { readGame } from '../../analysis/games/registry.ts'
import { formatErrorCause } from './error-cause.ts'
import { readInputFile } from './read-input-file.ts'

/** Returns, for each path, the file's info or the error message if it cannot be read. */
export function readFileInfos(paths: readonly string[]): (ReplayInfo | string)[] {
  return paths.map((path) => {
    try {
      return readGame(readInputFile(path)).info
    } catch (error) {
      return formatErrorCause(error)
    }
  })
}
