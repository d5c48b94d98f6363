// Converts between the heatmap on the terrain and its copy in a lesson step.
import type { Step } from '../../src-preload/contract/index.ts'
import { ImportedHeatmapLayer } from '../heatmap/imported-heatmap-layer.svelte.ts'
import { readJsonGrid, type GridFile } from '../heatmap/read-grid.ts'
import { PlayerHeatmapLayer } from '../player-heatmap/player-heatmap-layer.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { readAttachment, registerAttachment, setAttachmentId } from './step-attachments.ts'

interface Grid {
  readonly width: number
  readonly height: number
  readonly values: Float32Array | Float64Array
}

function registerGrid(grid: Grid, { units, source }: Pick<GridFile, 'units' | 'source'>): string {
  const { width, height, values } = grid
  return registerAttachment(grid, () =>
    new TextEncoder().encode(JSON.stringify({ width, height, units, source, values: [...values] })),
  )
}

export function captureHeatmap({ features }: GameSession): Step['heatmap'] {
  const { heatmap } = features.get(PlayerHeatmapLayer)
  if (heatmap) {
    const { kind, gameCount, start, grid } = heatmap
    return { kind, gameCount, start, attachment: registerGrid(grid, heatmap) }
  }
  const { file, grid, isVisible } = features.get(ImportedHeatmapLayer)
  if (!file || !grid || !isVisible) return undefined
  return { kind: 'imported', fileName: file.name, attachment: registerGrid(grid, file) }
}

/** Replaces the visible heatmap with that of a step, unless `isCurrent` is false once the step's grid is read. */
export async function restoreHeatmap(
  game: GameSession,
  heatmap: Step['heatmap'],
  isCurrent: () => boolean,
): Promise<void> {
  if (captureHeatmap(game)?.attachment === heatmap?.attachment) return
  const [playerLayer, importedLayer] = [game.features.get(PlayerHeatmapLayer), game.features.get(ImportedHeatmapLayer)]
  playerLayer.kind = 'off'
  playerLayer.savedHeatmap = importedLayer.file = null
  if (!heatmap) return
  const file = readJsonGrid(new TextDecoder().decode(await readAttachment(game.entry.id, heatmap.attachment)))
  if (!isCurrent()) return
  if (heatmap.kind === 'imported')
    return setAttachmentId(
      importedLayer.setGrid(heatmap.fileName, { ...file, hasBottomOrigin: false }),
      heatmap.attachment,
    )
  const grid = { width: file.columns, height: file.rows, values: Float32Array.from(file.values) }
  setAttachmentId(grid, heatmap.attachment)
  playerLayer.savedHeatmap = { ...heatmap, grid, source: file.source ?? 'estimated', player: game.player }
}
