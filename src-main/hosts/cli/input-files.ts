import { extname, join, relative, resolve } from 'node:path'
import { listFileExtensions } from '../../analysis/games/registry.ts'
import { runWithFileName } from '../../analysis/input-error.ts'
import { readInputFile } from '../../operations/files/read-input-file.ts'
import { formatMessage } from '../../presentation/messages/format-message.ts'
import { findGameFiles } from '../../service/import/find-game-files.ts'
import { reportInputError } from './terminal.ts'

export interface InputFile {
  /** The path as the user wrote it, or the user's directory argument joined with `relativePath`. */
  readonly path: string
  /** The path relative to the directory argument, or null if the file itself was the argument. */
  readonly relativePath: string | null
}

/** Reads a file. An `InputError` is prefixed with `path`. */
export const readUserFile = (path: string): Uint8Array => runWithFileName(path, () => readInputFile(path))

/**
 * Expands `paths` to files, searching directories and zip archives for replays and maps. A path that cannot be
 * found is reported and omitted.
 */
export async function listInputFiles(
  paths: readonly string[],
  expectedKind: 'replay' | 'replay or map' = 'replay or map',
): Promise<InputFile[]> {
  const inputs: InputFile[] = []
  for (const inputPath of paths) {
    const { files, failures } = await findGameFiles([inputPath])
    const toInputFile = (path: string): InputFile => {
      const relativePath = relative(resolve(inputPath), path)
      return relativePath
        ? { path: join(inputPath, relativePath), relativePath }
        : { path: inputPath, relativePath: null }
    }
    for (const { path, cause } of failures) reportInputError(`${toInputFile(path).path}: ${formatMessage(cause)}`)
    const matchingFiles = files
      .map(({ path }) => toInputFile(path))
      .filter(
        ({ relativePath }) =>
          relativePath === null ||
          expectedKind !== 'replay' ||
          listFileExtensions(['replay']).includes(extname(relativePath).slice(1).toLowerCase()),
      )
    for (const input of matchingFiles) inputs.push(input)
    if (matchingFiles.length + failures.length === 0)
      reportInputError(`${inputPath}: there is no ${expectedKind} in it`)
  }
  return inputs
}
