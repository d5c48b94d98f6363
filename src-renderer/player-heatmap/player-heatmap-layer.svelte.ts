import {
  createPlayerHeatmapTint,
  type PlayerHeatmapData,
  type PlayerHeatmapKind,
} from '../../src-main/presentation/color-scales/player-heatmap-tint.ts'
import type { LabeledTint } from '../../src-main/presentation/color-scales/tint.ts'
import { LABEL_BACKGROUND_COLOR } from '../../src-main/presentation/display-list/colors.ts'
import { createText } from '../../src-main/presentation/display-list/shapes.ts'
import type { Pixel, Progress, AggregateHeatmap } from '../../src-preload/contract/index.ts'
import { messages } from '../app/messages.svelte.ts'
import { service, startTask } from '../app/service.ts'
import type { Layers } from '../layers/layers.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'

interface VisibleHeatmap extends PlayerHeatmapData {
  readonly player: number | null
  readonly start: Pixel | null
}

/**
 * A heatmap aggregated over the selected player's games on this map. It replaces the terrain tint, so the threat or
 * influence overlay stays visible over it.
 */
export class PlayerHeatmapLayer {
  aggregate = $state.raw<AggregateHeatmap | null>(null)
  progress = $state.raw<Progress | null>(null)

  readonly #game: GameSession
  kind = $state<PlayerHeatmapKind | 'off'>('off')

  /** The heatmap of the displayed lesson step. It is visible while `kind` is off. */
  savedHeatmap = $state.raw<VisibleHeatmap | null>(null)

  readonly heatmap: VisibleHeatmap | null = $derived.by(() => {
    const { aggregate, kind } = this
    if (kind === 'off') return this.savedHeatmap
    if (!aggregate) return null
    const { source, games, start } = aggregate
    return { kind, grid: aggregate[kind], source, gameCount: games, start, player: this.#game.player }
  })

  readonly tint: LabeledTint | null = $derived.by(
    () => this.heatmap && createPlayerHeatmapTint(this.heatmap, this.#game.getPlayerName(this.heatmap.player)),
  )

  constructor(game: GameSession, layers: Layers) {
    this.#game = game

    const player = $derived(this.kind === 'off' ? null : game.player)
    $effect(() => (player === null ? undefined : this.#startAggregation(player)))
    $effect(() => {
      if (!game.lessonStep) this.savedHeatmap = null
    })
    layers.terrainTintOverride.addProvider(() => this.tint)
    game.stage.addMarkProvider('labels', () =>
      this.heatmap?.start
        ? [
            createText(this.heatmap.start, formatText('habits.commonStart'), {
              background: LABEL_BACKGROUND_COLOR,
              offsetY: -22,
            }),
          ]
        : [],
    )
  }

  /** Starts aggregating the games of `player`. Returns a teardown that cancels the task and clears `aggregate`. */
  #startAggregation(player: number): () => void {
    let isActive = true
    const { result, cancel } = startTask(
      (task) => service.computeLibraryHeatmap({ analysisKey: this.#game.analysisKey, player, task }),
      (progress) => isActive && (this.progress = progress),
    )
    this.progress = { label: formatText('habits.lookingThroughLibrary'), done: 0, total: 0 }
    result.then(
      (aggregate) => isActive && Object.assign(this, { aggregate, progress: null }),
      (error: unknown) => {
        if (!isActive) return
        messages.reportError(error)
        this.kind = 'off'
      },
    )
    return () => {
      isActive = false
      cancel()
      this.aggregate = this.progress = null
    }
  }
}
