<script lang="ts">
  import { ROUTE_COLORS } from '../../src-main/presentation/marks/route-marks.ts'
  import type { DepartureChart } from '../../src-preload/contract/index.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'

  const { game, chart }: { game: GameSession; chart: DepartureChart } = $props()
  /** The axis reaches at least this many hit points, so that a small loss looks small. */
  const MIN_AXIS_HIT_POINTS = 50

  const { departures, bestWindow } = $derived(chart)
  const maxExposure = $derived(Math.max(...departures.map(({ exposure }) => exposure)))
  const isBest = (frame: number): boolean => bestWindow !== null && frame >= bestWindow[0] && frame <= bestWindow[1]
  const isFlat = $derived(departures.every(({ frame }) => isBest(frame)))
  const describeDeparture = ({ frame, exposure }: DepartureChart['departures'][number]): string =>
    formatText('route.departure', { time: game.formatTime(frame), hitPoints: Math.round(exposure) })
</script>

{#if bestWindow}
  <figure class="stack" aria-label={formatText('route.whenToGo')}>
    <figcaption class="row small">
      <span class="grow muted">{formatText('route.whenToGo')}</span>
      {#if isFlat}
        {formatText('route.anyTime')}
      {:else}
        <button onclick={() => game.clock.seek(bestWindow[0])} title={formatText('route.seekBestWindow')}>
          {formatText('route.bestWindow', {
            first: game.formatTime(bestWindow[0]),
            last: game.formatTime(bestWindow[1]),
            isInstant: bestWindow[0] === bestWindow[1],
          })}
        </button>
      {/if}
    </figcaption>
    {#if !isFlat}
      <div
        class="bars"
        role="img"
        aria-label={formatText('route.departureAxis', { hitPoints: Math.round(maxExposure) })}
      >
        {#each departures as departure (departure.frame)}
          <div class={{ best: isBest(departure.frame) }} title={describeDeparture(departure)}>
            <span
              style:height="{(100 * departure.exposure) / Math.max(MIN_AXIS_HIT_POINTS, maxExposure)}%"
              style:background={ROUTE_COLORS.danger}
            ></span>
          </div>
        {/each}
      </div>
      <div class="row axis muted tabular-nums">
        <span>{game.formatTime(departures[0].frame)}</span>
        <span>{formatText('route.departureAxis', { hitPoints: Math.round(maxExposure) })}</span>
        <span>{game.formatTime(departures[departures.length - 1].frame)}</span>
      </div>
    {/if}
  </figure>
{/if}

<style>
  figure {
    gap: 3px;
    margin: 0;
  }
  figcaption button {
    min-height: 0;
    height: auto;
    padding: 2px 8px;
    font-size: inherit;
  }

  .bars {
    display: flex;
    height: 38px;
    border-bottom: 1px solid var(--muted);
  }
  .bars div {
    display: flex;
    flex: 1;
    align-items: end;
    padding-right: 1px;
  }
  .bars .best {
    background: var(--accent-wash);
  }
  .bars span {
    flex: 1;
    min-height: 1px;
  }

  .axis {
    justify-content: space-between;
    font-size: 11px;
  }
</style>
