import { existsSync } from 'node:fs'
import { isInputError } from '../../analysis/input-error.ts'
import type { Installation } from '../../installation.ts'
import { hasErrorCode } from '../../library/library-error.ts'
import { getDatabasePath, Library, resolveLibraryDirectory } from '../../library/library.ts'
import { formatMessage, formatText } from '../../presentation/messages/format-message.ts'
import type { CommonOptions } from './commands/options.ts'
import { printWarning } from './terminal.ts'

/** A command may look for the library once for each of its files. */
let hasPrintedSkipWarning = false

type LibraryCallback<Result> = (library: Library) => Result | Promise<Result>

function openLibrary({ analysisVersion }: Installation, options: CommonOptions): Library {
  const library = new Library(resolveLibraryDirectory(options.library), analysisVersion)
  for (const notice of library.notices) printWarning(formatMessage(notice))
  return library
}

async function runAndClose<Result>(library: Library, callback: LibraryCallback<Result>): Promise<Result> {
  try {
    return await callback(library)
  } finally {
    library.close()
  }
}

/**
 * Opens the library, prints its notices, runs `callback` and closes the library. If `callback` hits corruption,
 * recovers the library and runs it again.
 */
export async function runWithLibrary<Result>(
  installation: Installation,
  options: CommonOptions,
  callback: LibraryCallback<Result>,
): Promise<Result> {
  try {
    return await runAndClose(openLibrary(installation, options), callback)
  } catch (error) {
    if (!hasErrorCode(error, 'library.damaged')) throw error
    return runAndClose(openLibrary(installation, options), callback)
  }
}

/**
 * For commands that work without a library. Never creates one, and continues with a warning if it cannot be opened.
 */
export async function runWithOptionalLibrary<Result>(
  installation: Installation,
  options: CommonOptions,
  callback: (library?: Library) => Promise<Result>,
): Promise<Result> {
  if (!existsSync(getDatabasePath(resolveLibraryDirectory(options.library)))) return callback()
  let library: Library
  try {
    library = openLibrary(installation, options)
  } catch (error) {
    if (!isInputError(error)) throw error
    if (!hasPrintedSkipWarning) printWarning(formatText('library.skipped', { cause: error.detail }))
    hasPrintedSkipWarning = true
    return callback()
  }
  return runAndClose(library, callback)
}
