<script lang="ts">
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import { WinChances } from './win-chances.ts'

  const { game }: { game: GameSession } = $props()
  const winChances = getFeature(WinChances)

  /** An estimate is never shown as certain. */
  const toPercent = (probability: number): number => Math.max(1, Math.min(99, Math.round(100 * probability)))
</script>

<div>
  {#await winChances.request then series}
    {#if series}
      {const { step, values, sides } = $derived(winChances.orientSeries(series))}
      {const percent = $derived(toPercent(values[Math.min(values.length - 1, Math.floor(game.clock.frame / step))]))}
      {#each sides as slots, index (index)}
        <p class="row">
          <span class="swatch" style:background={game.getPlayerColor(slots[0])}></span>
          <span class="truncate tabular-nums" data-testid="win-chance">
            {formatText('winProbability.readout', {
              percent: index ? 100 - percent : percent,
              names: slots.map((slot) => game.getPlayerName(slot)),
              playerCount: slots.length,
            })}
          </span>
        </p>
      {/each}
    {/if}
  {/await}
</div>

<style>
  div {
    height: 30px;
    font-size: 11px;
    line-height: 15px;
  }
  p {
    gap: 6px;
  }
</style>
