import type { Installation } from '../../../installation.ts'
import { formatMessage } from '../../../presentation/messages/format-message.ts'
import { importPaths } from '../../../service/import/import-paths.ts'
import type { CommonOptions } from '../commands/options.ts'
import { runWithLibrary } from '../open-library.ts'
import { runWithWorkerPool } from '../process-files.ts'
import { runWithProgressBar } from '../progress-bar.ts'
import { reportInputError, printLines, printJson } from '../terminal.ts'

export async function importFiles(installation: Installation, paths: string[], options: CommonOptions): Promise<void> {
  const { added, duplicates, failures } = await runWithLibrary(installation, options, (library) =>
    runWithWorkerPool(installation, (pool) =>
      runWithProgressBar((onProgress) => importPaths({ library, pool }, paths, { onProgress })),
    ),
  )
  for (const { path, cause } of failures) reportInputError(`${path}: ${formatMessage(cause)}`)
  if (options.json) printJson({ added, duplicates, failed: failures.length })
  else printLines(`${added} added, ${duplicates} already there, ${failures.length} failed`)
}
