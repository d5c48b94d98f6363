<script lang="ts">
  import { lightenForDarkBackground } from '../../src-main/presentation/display-list/colors.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import { WinChances } from './win-chances.ts'

  const { game }: { game: GameSession } = $props()
  const winChances = getFeature(WinChances)
</script>

<div class="track">
  {#await winChances.request then series}
    {#if series}
      {const { step, values, sides } = $derived(winChances.orientSeries(series))}
      {const { lastFrame } = $derived(game.clock)}
      {const points = $derived(
        [...values, values[values.length - 1]]
          .map((chance, index) => `${Math.min(index * step, game.info.frames)},${0.5 - chance}`)
          .join(' '),
      )}
      <div class="halves" role="img" aria-label={formatText('winProbability.chartLabel')}>
        {#each sides as slots, index (index)}
          <svg
            viewBox="0 {index ? 0 : -0.52} {lastFrame} 0.52"
            preserveAspectRatio="none"
            color={lightenForDarkBackground(game.getPlayerColor(slots[0]))}
          >
            <polygon points="0,0 {points} {lastFrame},0" />
            <polyline {points} />
          </svg>
        {/each}
      </div>
    {:else}
      <p class="muted">{formatText('winProbability.unknown')}</p>
    {/if}
  {/await}
</div>

<style>
  .track {
    flex: none;
    height: 36px;
    border-bottom: 2px solid var(--pane);
  }
  .halves {
    display: grid;
    grid-template-rows: 50% 50%;
    height: 100%;
  }
  svg {
    width: 100%;
    height: 100%;
  }
  svg + svg {
    box-shadow: 0 -1px #ffffff1f;
  }
  polygon {
    fill: currentColor;
    opacity: 0.4;
  }
  polyline {
    fill: none;
    stroke: currentColor;
    stroke-width: 1.6;
    vector-effect: non-scaling-stroke;
  }
  p {
    padding: 2px 8px;
    font-size: 11px;
  }
</style>
