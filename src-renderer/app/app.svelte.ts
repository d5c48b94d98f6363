import type {
  ImportReport,
  OpenedGame,
  Progress,
  LessonImportSummary,
  TerrainTextures,
} from '../../src-preload/contract/index.ts'
import { formatMessage, LESSON_FILE_EXTENSION } from '../../src-preload/contract/shared-values.ts'
import { ImportedHeatmapLayer } from '../heatmap/imported-heatmap-layer.svelte.ts'
import { isGridFileName } from '../heatmap/read-grid.ts'

import { importFiles } from '../library/import-files.ts'
import { library } from '../library/library.svelte.ts'
import { GameReview } from '../review/review.svelte.ts'
import { BotRecording } from '../recording/bot-recording.svelte.ts'
import { isRecordingFile } from '../recording/read-recording.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText, setNamingGame } from '../ui/format-text.ts'
import { chooseFiles, isZipFile, type UserFile } from './files.ts'
import { scheduleCacheRelease, scheduleGarbageCollection } from './garbage-collection.ts'
import { messages } from './messages.svelte.ts'
import { service, startTask } from './service.ts'

interface OpenOptions {
  readonly frame?: number
  readonly stateFile?: UserFile
}

/** Application state: holds the open game and opens games and files. */
class App {
  game = $state.raw<GameSession | null>(null)
  openProgress = $state.raw<Progress | null>(null)
  /** The terrain of the game that is opening, while its units are reconstructed. */
  mapPreview = $state.raw<TerrainTextures | null>(null)
  isLibraryVisible = $state(true)
  /** The import result of the most recently opened lesson file. */
  lessonImportSummary = $state.raw<LessonImportSummary | null>(null)
  /** Injected at startup, because the features that it installs import this module. */
  createGame!: (overview: OpenedGame, frame: number) => GameSession

  /** The state file of the open game. */
  stateFile?: UserFile

  #disposeGame?: () => void
  #latestRequestId = 0

  /**
   * Opens the library entry `id`. The current game stays open until the new one is ready, and also if opening fails.
   * Returns null on failure or if a later request supersedes this one.
   */
  async openGame(id: string, { frame = 0, stateFile }: OpenOptions = {}): Promise<GameSession | null> {
    const requestId = ++this.#latestRequestId
    const isLatestRequest = (): boolean => requestId === this.#latestRequestId
    this.openProgress = { label: formatText('app.opening'), done: 0, total: 0 }
    this.mapPreview = null
    service.getMapPreview({ id }).then(
      (textures) => {
        if (!textures || !isLatestRequest() || !this.openProgress) return
        this.mapPreview = textures
        // The page is idle during the reconstruction, and its memory peaks when the game arrives.
        scheduleGarbageCollection()
        scheduleCacheRelease()
      },
      // `openGame` fails for the same cause, and reports it.
      () => undefined,
    )
    try {
      const opened = await startTask(
        (task) => service.openGame({ id, stateFile, task }),
        (progress) => isLatestRequest() && (this.openProgress = progress),
      ).result
      if (!isLatestRequest()) return null
      this.#disposeGame?.()
      this.stateFile = stateFile
      setNamingGame(opened.info.game)
      this.#disposeGame = $effect.root(() => void (this.game = this.createGame(opened, frame)))
      scheduleGarbageCollection()
      return this.game
    } catch (error) {
      messages.reportError(error)
      return null
    } finally {
      if (isLatestRequest()) this.openProgress = this.mapPreview = null
    }
  }

  /** Reopens the game if the library now has another map file for it. Returns whether it has one. */
  readonly applyImportedMap = async (): Promise<boolean> => {
    const { game } = this
    if (!game) return false
    // The request fails if another window has removed the game.
    const analysisKey = await service.resolveAnalysisKey({ id: game.entry.id }).catch(() => null)
    const isCurrent = analysisKey === null || analysisKey === game.analysisKey.split('+')[0]
    if (isCurrent) return false
    // A concurrent call, or the user, is already opening a game.
    if (this.game !== game || this.openProgress) return true
    const { player, panel, clock } = game
    const reopenedGame = await this.openGame(game.entry.id, { frame: clock.frame, stateFile: this.stateFile })
    if (reopenedGame) Object.assign(reopenedGame, { player, panel })
    return true
  }

  /**
   * Removes the game from the library after confirmation. The game is disposed first, so that no request refers to it
   * afterwards.
   */
  async removeGame({ entry }: GameSession): Promise<void> {
    if (!(await library.confirmRemoval(entry))) return
    this.#disposeGame?.()
    this.game = null
    await service.removeReplay({ id: entry.id })
    await service.saveLastOpened(null)
  }

  /**
   * Imports every readable file and opens the newest replay, or else the last map. A heatmap or a bot's recording is loaded onto the game that is
   * open afterwards.
   */
  async openFiles(selectedFiles: readonly File[]): Promise<void> {
    const heatmapFile = selectedFiles.findLast(({ name }) => isGridFileName(name))
    const areRecordings = await Promise.all(selectedFiles.map(isRecordingFile))
    const recordingFile = selectedFiles.findLast((_, index) => areRecordings[index])
    const files = selectedFiles.filter(({ name }, index) => !isGridFileName(name) && !areRecordings[index])
    const { report, entries } = await importFiles(files, ({ name }, done) => {
      this.openProgress = { label: formatText('app.readingName', { name }), done, total: files.length }
    })
    this.openProgress = null
    const { failures, lessonFiles } = report
    const isSingleFile = files.length === 1 && !isZipFile(files[0])
    if (isSingleFile) for (const { path, cause } of failures) messages.reportError(`${path}: ${formatMessage(cause)}`)
    else if (files.length > 0) this.showImportReport(report)
    const isMapApplied = await this.applyImportedMap()
    const replays = entries.filter(({ info }) => info.kind === 'replay').sort((a, b) => a.listedAt - b.listedAt)
    const entry = replays.at(-1) ?? entries.at(-1)
    if (lessonFiles.length > 0) this.lessonImportSummary = lessonFiles[lessonFiles.length - 1].summary
    else if (entry && !isMapApplied) await this.openGame(entry.id)
    if (heatmapFile && !this.game) messages.reportError(formatText('app.heatmapNeedsGame', { name: heatmapFile.name }))
    else if (heatmapFile) await this.game?.features.get(ImportedHeatmapLayer).loadFile(heatmapFile)
    if (recordingFile && !this.game)
      messages.reportError(`${recordingFile.name}: ${formatText('recording.needsReplay')}`)
    else if (recordingFile) await this.game?.features.get(BotRecording).loadFile(recordingFile)
  }

  readonly showImportReport = (report: ImportReport): void => {
    this.isLibraryVisible = true
    library.showImportReport(report)
  }

  readonly chooseAndOpenFiles = async (): Promise<void> =>
    this.openFiles(
      await chooseFiles([...(await service.getLibraryOverview()).fileExtensions, LESSON_FILE_EXTENSION, 'zip'], true),
    )

  readonly openSampleGame = async (): Promise<void> => {
    const game = await service.addSample().then(({ id }) => this.openGame(id), messages.reportError)
    await game?.features.get(GameReview).showFinding()
  }
}

export const app = new App()
