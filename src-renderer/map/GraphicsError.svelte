<script lang="ts">
  import { formatText } from '../ui/format-text.ts'

  const { error }: { error: 'no WebGL' | 'context lost' } = $props()
</script>

<div class="stack" role="alert">
  {#if error === 'context lost'}
    <h2>{formatText('mapView.graphicsDriverHasRestarted')}</h2>
    <p class="muted">{formatText('mapView.contextLostDetail')}</p>
  {:else}
    <h2>{formatText('mapView.mapCannotDrawnHere')}</h2>
    <p class="muted">
      {formatText('mapView.noWebglDetail')}
    </p>
  {/if}
</div>

<style>
  .stack {
    position: absolute;
    inset: 0;
    align-content: center;
    padding: 0 20%;
    background: var(--background);
    text-align: center;
  }
</style>
