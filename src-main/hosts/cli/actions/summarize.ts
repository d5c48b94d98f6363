import type { Installation } from '../../../installation.ts'
import { formatText } from '../../../presentation/messages/format-message.ts'
import type { CommonOptions } from '../commands/options.ts'
import { printJson, printLines } from '../terminal.ts'
import { summarizeGames, runWithPlayers } from '../update-library.ts'

export async function summarizeLibrary(installation: Installation, options: CommonOptions): Promise<void> {
  await runWithPlayers(installation, options, async (library) => {
    const countPending = (): number => library.summaries.listPendingGames().length
    const initialCount = countPending()
    await summarizeGames(installation, library)
    const counts = { doneCount: Math.max(0, initialCount - countPending()), pendingCount: countPending() }
    if (options.json) printJson(counts)
    else printLines(formatText('profile.summarized', counts))
    if (counts.doneCount < initialCount) process.exitCode = 1
  })
}
