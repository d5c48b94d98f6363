import type { Progress } from '../../src-preload/contract/index.ts'
import { formatMessage } from '../../src-preload/contract/shared-values.ts'
import { saveFile } from '../app/files.ts'
import { messages } from '../app/messages.svelte.ts'
import { service, startTask } from '../app/service.ts'
import { Layers } from '../layers/layers.svelte.ts'
import { Routes } from '../routes/routes.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'

/** Builds a bot pack in the background and saves it. The export continues if another game is opened. */
class PackExport {
  activeTask = $state.raw<{ readonly progress: Progress; cancel(): void } | null>(null)

  async startExport(game: GameSession): Promise<void> {
    const fileName = game.getExportFileName('-pack.zip')
    const { viewpoint, decay, momentum } = game.features.get(Layers)
    const query = { screen: { viewpoint, unit: game.features.get(Routes).unit }, decay, momentum }
    const { result, cancel } = startTask(
      (task) => service.exportPack({ analysisKey: game.analysisKey, query, task }),
      (progress) => {
        const label = formatMessage(progress.message ?? progress.label)
        this.activeTask = { progress: { ...progress, label }, cancel }
      },
    )
    this.activeTask = { progress: { label: formatText('gamePanel.makingThePack'), done: 0, total: 0 }, cancel }
    await result.then((zip) => saveFile(fileName, zip), messages.reportError)
    this.activeTask = null
  }
}

export const packExport = new PackExport()
