import type { Installation } from '../../installation.ts'
import { hasErrorCode, LibraryError } from '../../library/library-error.ts'
import type { Library } from '../../library/library.ts'
import { formatError, formatText } from '../../presentation/messages/format-message.ts'
import {
  INFO_BATCH_SIZE,
  refreshInfos,
  updateSummary,
  type UpdateContext,
} from '../../service/profiles/update-entries.ts'
import type { CommonOptions } from './commands/options.ts'
import { runWithLibrary } from './open-library.ts'
import { runWithWorkerPool, WORKER_COUNT } from './process-files.ts'
import { runWithProgressBar } from './progress-bar.ts'
import { printWarning } from './terminal.ts'

/**
 * Runs `update` on batches of `ids` in parallel, with a progress bar. If the library cannot be written, warns and stops,
 * so that the command can go on with what is stored.
 */
async function updateInBatches(
  installation: Installation,
  library: Library,
  { ids, batchSize, step }: { ids: readonly string[]; batchSize: number; step: 'read' | 'analyse' },
  update: (context: UpdateContext, batch: string[]) => Promise<void>,
): Promise<void> {
  if (ids.length === 0) return
  await runWithWorkerPool(installation, (pool) =>
    runWithProgressBar(async (showProgress) => {
      const [total, remainingIds] = [ids.length, [...ids]]
      let done = 0
      async function updateRemaining(): Promise<void> {
        while (remainingIds.length > 0) {
          showProgress({
            label: formatText('profile.updateProgress', { step, done, total }),
            done,
            total,
          })
          const batch = remainingIds.splice(0, batchSize)
          await update({ library, pool, queue: 'background' }, batch)
          done += batch.length
        }
      }
      // One more than there are workers, so that none waits for a commit.
      await Promise.all(Array.from({ length: WORKER_COUNT + 1 }, updateRemaining)).finally(
        () => (remainingIds.length = 0),
      )
    }),
  ).catch((error: unknown) => {
    if (!(error instanceof LibraryError) || hasErrorCode(error, 'library.damaged')) throw error
    printWarning(formatText('profile.updateStopped', { cause: error.detail }))
  })
}

/** Reads again each entry that another release stored, so that names, accounts, teams and winners are current. */
export const refreshLibraryInfos = (installation: Installation, library: Library): Promise<void> =>
  updateInBatches(
    installation,
    library,
    { ids: library.replays.listOutdatedIds(), batchSize: INFO_BATCH_SIZE, step: 'read' },
    refreshInfos,
  )

/** Computes the pending summaries of the games that `listIds` returns, by default of all. Names each game that fails. */
export async function summarizeGames(
  installation: Installation,
  library: Library,
  listIds?: () => readonly string[],
): Promise<void> {
  const pendingIds = library.summaries.listPendingGames().map(({ id }) => id)
  if (pendingIds.length === 0) return
  const selectedIds = new Set(listIds?.() ?? pendingIds)
  const ids = pendingIds.filter((id) => selectedIds.has(id))
  await updateInBatches(installation, library, { ids, batchSize: 1, step: 'analyse' }, async (context, [id]) => {
    const { fileName } = library.replays.getEntry(id)
    const error = await updateSummary(context, id).catch((error: unknown) => {
      if (error instanceof LibraryError) throw error
      return error
    })
    if (error) printWarning(`${fileName}: ${formatError(error)}`)
  })
}

/** Opens the library with its players up to date. */
export const runWithPlayers = (
  installation: Installation,
  options: CommonOptions,
  callback: (library: Library) => unknown,
): Promise<unknown> =>
  runWithLibrary(installation, options, async (library) => {
    await refreshLibraryInfos(installation, library)
    return callback(library)
  })
