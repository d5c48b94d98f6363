import type {
  ImportReport,
  LibraryEntry,
  LibraryOverview,
  Progress,
  SummaryStatus,
} from '../../src-preload/contract/index.ts'
import { messages } from '../app/messages.svelte.ts'
import { service, startTask } from '../app/service.ts'
import { formatText } from '../ui/format-text.ts'
import { formatReplayTitle } from './describe-entry.ts'
import { describeImport } from './describe-import.ts'

const getFailureKey = ({ path, cause }: ImportReport['failures'][number]): string => JSON.stringify([path, cause])

class LibraryState {
  /** Replaced with a new object after every library change. */
  overview = $state.raw<LibraryOverview | null>(null)
  activeImport = $state.raw<{ readonly progress: Progress; cancel(): void } | null>(null)
  importReport = $state.raw<ImportReport | null>(null)
  summaryStatus = $state.raw<SummaryStatus>({ isPaused: false, pendingCount: 0, doneCount: 0 })
  /** A request that reads summaries depends on this, so that it is repeated as they arrive. */
  readonly pendingSummaryCount: number = $derived(this.summaryStatus.pendingCount)
  isImportDialogOpen = $state(false)
  /** The keys of the failures that the user has dismissed, or that an import report has listed. */
  #reportedFailureKeys = $state.raw<ReadonlySet<string>>(new Set())

  /** The failures in watched directories, except those that a rescan would only repeat. */
  get watchFailures(): ImportReport['failures'] {
    return (
      this.overview?.watchFailures.filter((failure) => !this.#reportedFailureKeys.has(getFailureKey(failure))) ?? []
    )
  }

  markFailuresReported(failures: ImportReport['failures']): void {
    this.#reportedFailureKeys = new Set([...this.#reportedFailureKeys, ...failures.map(getFailureKey)])
  }

  get myNames(): readonly string[] {
    return this.overview?.myNames ?? []
  }

  /** Whether the library pane has an entry, an import or a fault to show. */
  get hasContent(): boolean {
    if (!this.overview || this.activeImport || this.importReport) return true
    const { count, notices } = this.overview
    return count + notices.length + this.watchFailures.length > 0
  }

  /** False while the library holds at most one game, such as the sample. */
  get shouldPromptForName(): boolean {
    const { overview } = this
    return !!overview && !overview.isNamePromptDismissed && overview.myNames.length === 0 && overview.count > 1
  }

  readonly dismissNamePrompt = (): void => void service.dismissNamePrompt().catch(messages.reportError)

  readonly refresh = (): Promise<unknown> =>
    service.getLibraryOverview().then((overview) => (this.overview = overview), messages.reportError)

  readonly openImportDialog = (): void => void (this.isImportDialogOpen = true)

  /** Sends an import request, and shows its progress until it ends. */
  async runImport(sendRequest: (task: string) => Promise<ImportReport>): Promise<ImportReport> {
    const { result, cancel } = startTask(sendRequest, (progress) => (this.activeImport = { progress, cancel }))
    this.importReport = null
    return result.finally(() => (this.activeImport = null))
  }

  async importDirectory(path: string, shouldWatch: boolean): Promise<void> {
    await this.runImport((task) => service.importDirectory({ path, watch: shouldWatch, task })).then(
      this.showImportReport,
      messages.reportError,
    )
  }

  toggleMyName(name: string): void {
    const otherNames = this.myNames.filter((existingName) => existingName !== name)
    service
      .setMyNames({ names: otherNames.length < this.myNames.length ? otherNames : [...otherNames, name] })
      .catch(messages.reportError)
  }

  /** Asks the user to confirm removing an entry, stating how many notes and lesson steps would be deleted. */
  async confirmRemoval({ id, info }: LibraryEntry): Promise<boolean> {
    const { notes, steps } = await service.countNotesAndSteps({ replay: id })
    return messages.requestConfirmation({
      title: formatText('libraryPane.removeTitle', { kind: info.kind }),
      text: formatText('libraryPane.removeText', { title: formatReplayTitle(info), notes, steps }),
      action: formatText('libraryPane.remove'),
    })
  }

  /** A report that lists files stays in the library pane; any other is shown as a transient message. */
  readonly showImportReport = (report: ImportReport): void => {
    this.markFailuresReported(report.failures)
    if (report.failures.length + report.lessonFiles.length > 0) this.importReport = report
    else messages.showSuccess(describeImport(report))
  }
}

export const library = new LibraryState()
