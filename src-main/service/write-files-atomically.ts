import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { createInputError, InputError } from '../analysis/input-error.ts'
import { createMessage } from '../analysis/model/message.ts'
import { describeErrorCause } from '../operations/files/error-cause.ts'

export interface OutputFile {
  readonly path: string
  readonly content: Uint8Array | string
}

const getTemporaryPath = (path: string): string => `${path}.${process.pid}.part`

function createWriteError(path: string, error: unknown): InputError {
  const isParentAFile = ['ENOTDIR', 'EEXIST'].includes((error as NodeJS.ErrnoException).code ?? '')
  return createInputError('file.notWritable', {
    path,
    cause: isParentAFile ? createMessage('file.parentIsFile') : describeErrorCause(error),
  })
}

export function isExistingPath(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined
  } catch (error) {
    throw createWriteError(path, error)
  }
}

function runWriteOperation(path: string, operation: () => void): void {
  try {
    operation()
  } catch (error) {
    throw createWriteError(path, error)
  }
}

/**
 * Writes files to temporary paths and renames them together, so that a full disk leaves the existing files intact and no
 * partial file. Call `discard` in every case when done.
 */
export class StagedFiles {
  readonly #paths = new Set<string>()
  /** Each parent precedes its children. */
  readonly #createdDirectories: string[] = []

  /** Returns the temporary path, to which the caller may append. */
  addFile({ path, content }: OutputFile): string {
    runWriteOperation(path, () => {
      this.#createDirectory(dirname(path))
      if (isExistingPath(path) && !lstatSync(path).isFile()) throw createInputError('file.notRegular')
      this.#paths.add(path)
      writeFileSync(getTemporaryPath(path), content)
    })
    return getTemporaryPath(path)
  }

  /** Renames the files in the order in which they were added. */
  commit(): void {
    for (const path of this.#paths) {
      runWriteOperation(path, () => renameSync(getTemporaryPath(path), path))
      this.#paths.delete(path)
    }
  }

  /** Deletes the temporary files that were not committed, and the directories that were created only for them. */
  discard(): void {
    for (const path of this.#paths) rmSync(getTemporaryPath(path), { force: true })
    this.#paths.clear()
    for (const directory of this.#createdDirectories.splice(0).reverse())
      if (existsSync(directory) && readdirSync(directory).length === 0) rmdirSync(directory)
  }

  #createDirectory(directory: string): void {
    if (existsSync(directory) || directory === dirname(directory)) return
    this.#createDirectory(dirname(directory))
    // `recursive` tolerates a directory that another process has just created.
    if (mkdirSync(directory, { recursive: true })) this.#createdDirectories.push(directory)
  }
}

export function writeFilesAtomically(files: readonly OutputFile[]): void {
  const stagedFiles = new StagedFiles()
  try {
    for (const file of files) stagedFiles.addFile(file)
    stagedFiles.commit()
  } finally {
    stagedFiles.discard()
  }
}
