import { formatNumber, isDisplayable } from '../../src-main/presentation/color-scales/heat-scale.ts'
import { createHeatTint } from '../../src-main/presentation/color-scales/heat-tint.ts'
import type { LabeledTint } from '../../src-main/presentation/color-scales/tint.ts'
import type { Pixel } from '../../src-preload/contract/index.ts'
import { TILE_SIZE } from '../../src-preload/contract/shared-values.ts'
import { chooseFiles, readUserFile, decodeText } from '../app/files.ts'
import { messages } from '../app/messages.svelte.ts'
import type { Layers } from '../layers/layers.svelte.ts'
import type { PlayerHeatmapLayer } from '../player-heatmap/player-heatmap-layer.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { alignGrid, isXFirstRequired, type AlignedGrid } from './align-grid.ts'
import { GRID_FILE_EXTENSIONS, MAX_GRID_BYTES, readJsonGrid, readNpyGrid, type GridFile } from './read-grid.ts'

/**
 * A grid loaded from a file, such as a bot's own influence map. It uses the terrain tint slot, so the threat or
 * influence overlay can be drawn over it.
 */
export class ImportedHeatmapLayer {
  file = $state.raw<(GridFile & { readonly name: string }) | null>(null)
  isXFirst = $state(false)
  hasBottomOrigin = $state(false)

  readonly #game: GameSession
  readonly #layers: Layers
  readonly #playerHeatmap: PlayerHeatmapLayer
  #previousOverlay: Layers['overlay'] = 'none'
  readonly grid: AlignedGrid | null = $derived.by(() => this.file && alignGrid(this.file, this.#game.info.map, this))

  readonly tint: LabeledTint | null = $derived.by(() => {
    if (!this.file || !this.grid) return null
    const { name, units, source } = this.file
    const detail = [
      name,
      units,
      this.grid.cellSize === TILE_SIZE
        ? formatText('importedHeatmap.byTile')
        : formatText('importedHeatmap.byWalkCell'),
    ].filter(Boolean)
    return createHeatTint(this.grid, {
      title: formatText('importedHeatmap.heatmap'),
      detail: detail.join(' · '),
      source,
      onRemove: this.removeFile,
    })
  })

  constructor(game: GameSession, layers: Layers, playerHeatmap: PlayerHeatmapLayer) {
    this.#game = game
    this.#layers = layers
    this.#playerHeatmap = playerHeatmap
    layers.terrainTintOverride.addProvider(() => (layers.terrain === 'natural' ? this.tint : null))
  }

  /** Loads a `.npy` or JSON grid. If `file` is invalid, reports the error and keeps the previous heatmap. */
  async loadFile(file: File): Promise<void> {
    await readUserFile(file, MAX_GRID_BYTES).then(async ({ name, bytes }) => {
      try {
        this.#showGrid(name, /\.json$/i.test(name) ? readJsonGrid(await decodeText(bytes)) : readNpyGrid(bytes))
      } catch (error) {
        messages.reportError(`${name}: ${(error as Error).message}`)
      }
    }, messages.reportError)
  }

  readonly chooseFile = async (): Promise<void> => {
    const [file] = await chooseFiles(GRID_FILE_EXTENSIONS)
    if (file) await this.loadFile(file)
  }

  readonly removeFile = (): void => {
    const layers = this.#layers
    if (layers.selectedOverlay === 'none') layers.selectedOverlay = this.#previousOverlay
    this.file = null
  }

  /** Returns the readout text for the cell at pixel (x, y), or an empty string if the heatmap is not visible. */
  formatValue([x, y]: Pixel): string {
    if (!this.grid || !this.isVisible) return ''
    const { width, cellSize, values } = this.grid
    return formatText('importedHeatmap.heatmapValues', {
      values: formatNumber(values[Math.floor(y / cellSize) * width + Math.floor(x / cellSize)] ?? NaN, 7),
    })
  }

  get isVisible(): boolean {
    return this.#layers.tints.terrain === this.tint?.tint
  }

  /** Replaces the file without changing any layer setting, and returns its aligned grid. */
  setGrid(name: string, grid: GridFile): AlignedGrid {
    const { info, rules } = this.#game
    const isXFirst = isXFirstRequired(grid, info.map)
    if (!grid.values.some(isDisplayable)) throw new Error(formatText('importedHeatmap.noValues'))
    this.file = { ...grid, name }
    this.isXFirst = isXFirst
    this.hasBottomOrigin = grid.hasBottomOrigin ?? Boolean(rules.countsInTiles)
    return this.grid as AlignedGrid
  }

  #showGrid(name: string, grid: GridFile): void {
    const [layers, hadFile] = [this.#layers, this.file !== null]
    this.setGrid(name, grid)
    this.#playerHeatmap.kind = 'off'
    this.#playerHeatmap.savedHeatmap = null
    if (!hadFile || layers.selectedOverlay !== 'none') this.#previousOverlay = layers.selectedOverlay
    layers.overlay = 'none'
    layers.terrain = 'natural'
  }
}
