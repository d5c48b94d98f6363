<script lang="ts">
  import { formatOverlayValue } from '../../src-main/presentation/color-scales/overlay-tints.ts'
  import { toCell, formatLength, toTile } from '../../src-preload/contract/shared-values.ts'
  import { ImportedHeatmapLayer } from '../heatmap/imported-heatmap-layer.svelte.ts'
  import { Layers } from '../layers/layers.svelte.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'

  const { game }: { game: GameSession } = $props()
  const layers = getFeature(Layers)
  const heatmap = getFeature(ImportedHeatmapLayer)
  const GROUND_LEVEL_LABELS = [
    formatText('mapView.lowGround'),
    formatText('mapView.middleGround'),
    formatText('mapView.highGround'),
  ]

  const { coordinateSystem } = $derived(game)
  const position = $derived(game.stage.pointer?.position)
  const terrainText = $derived.by(() => {
    if (!position) return ''
    const { map, width, altitude, areaId } = game.overview.terrain
    const [x, y] = toCell(position)
    const cell = y * width + x
    const levelLabel = map.walkable[cell]
      ? (GROUND_LEVEL_LABELS[map.level[cell]] ?? formatText('mapView.level', { level: map.level[cell] }))
      : formatText('label.unwalkable')
    return [
      levelLabel,
      formatText('mapView.altitude', { altitude: formatLength(game.rules, altitude[cell]) }),
      areaId[cell] > 0 ? formatText('mapView.area', { areaId: areaId[cell] }) : formatText('mapView.noArea'),
    ].join(' · ')
  })
  const overlayText = $derived(position && layers.view?.overlay && formatOverlayValue(layers.view.overlay, position))
  const heatmapText = $derived(position && heatmap.formatValue(position))
</script>

{#if position}
  <div class="floating tabular-nums" data-testid="readout">
    {#if heatmapText}<p>{heatmapText}</p>{/if}
    {#if overlayText}<p>{overlayText}</p>{/if}
    <p>{terrainText}</p>
    <p class="muted">
      {#if coordinateSystem.usesCells}
        {formatText('mapView.cellPosition', {
          position: coordinateSystem
            .toPoint(position)
            .map((coordinate) => coordinate.toFixed(1))
            .join(', '),
        })}
      {:else}
        {formatText('mapView.pixelPosition', {
          pixel: position.join(', '),
          cell: toCell(position).join(', '),
          tile: toTile(position).join(', '),
        })}
      {/if}
    </p>
  </div>
{/if}

<style>
  div {
    padding: 3px 10px;
    font-size: 11px;
    line-height: 1.35;
  }
</style>
