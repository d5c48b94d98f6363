<script lang="ts">
  import { lightenForDarkBackground } from '../../src-main/presentation/display-list/colors.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'

  const { game }: { game: GameSession } = $props()
  const { curves, curveStep } = $derived(game.overview)
  const axisMax = $derived(1.05 * Math.max(10, ...curves.flatMap(({ army, workers }) => [...army, ...workers])))
  const toSvgPoints = (values: Float32Array): string =>
    Array.from(values, (value, sampleIndex) => `${sampleIndex * curveStep},${axisMax - value}`).join(' ')
</script>

<svg
  viewBox="0 0 {game.clock.lastFrame} {axisMax}"
  preserveAspectRatio="none"
  role="img"
  aria-label={formatText('playback.armySupplyWorkersOver')}
>
  {#each curves.filter(({ slot }) => game.isTracked(slot)) as { slot, army, workers } (slot)}
    <!-- With more than two players, only the selected one gets the fill and the worker line, to keep the chart
         readable. -->
    {const isDetailed = $derived(game.trackedPlayers.length <= 2 || slot === game.player)}
    <g color={lightenForDarkBackground(game.getPlayerColor(slot))} opacity={isDetailed ? 1 : 0.55}>
      {#if isDetailed}
        <polygon points="0,{axisMax} {toSvgPoints(army)} {(army.length - 1) * curveStep},{axisMax}" />
        <polyline class="workers" points={toSvgPoints(workers)} />
      {/if}
      <polyline points={toSvgPoints(army)} />
    </g>
  {/each}
</svg>

<style>
  svg {
    position: absolute;
    width: 100%;
    height: 100%;
  }
  polygon {
    fill: currentColor;
    opacity: 0.14;
  }
  polyline {
    fill: none;
    stroke: currentColor;
    stroke-width: 1.6;
    vector-effect: non-scaling-stroke;
  }
  .workers {
    stroke-width: 1;
    stroke-dasharray: 2 3;
  }
</style>
