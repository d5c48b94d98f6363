<script lang="ts">
  import { getFeature } from '../session/feature-registry.ts'
  import { formatText } from '../ui/format-text.ts'
  import { ImportedHeatmapLayer } from './imported-heatmap-layer.svelte.ts'

  const heatmap = getFeature(ImportedHeatmapLayer)
</script>

<section class="stack" aria-label={formatText('importedHeatmap.heatmap')}>
  <div class="row">
    <span class="grow">{formatText('importedHeatmap.heatmap')}</span>
    <button title={formatText('importedHeatmap.loadHint')} onclick={heatmap.chooseFile}>
      {formatText('importedHeatmap.loadHeatmap')}
    </button>
  </div>
  {#if heatmap.file}
    <div class="row switches">
      <label class="row">
        <input type="checkbox" bind:checked={heatmap.hasBottomOrigin} />{formatText('importedHeatmap.row0Bottom')}
      </label>
      {#if heatmap.file.rows === heatmap.file.columns}
        <label class="row">
          <input type="checkbox" bind:checked={heatmap.isXFirst} />{formatText('importedHeatmap.indexedXY')}
        </label>
      {/if}
    </div>
  {/if}
</section>
