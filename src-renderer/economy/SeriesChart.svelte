<script lang="ts">
  import { createMessage } from '../../src-main/analysis/model/message.ts'
  import { lightenForDarkBackground } from '../../src-main/presentation/display-list/colors.ts'
  import type { Economy, EconomyChart, MarkedRange, PlayerEconomy } from '../../src-main/presentation/economy-charts.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { attachPlot, type PlotContent } from './attach-plot.ts'
  import { Economies } from './economies.svelte.ts'

  interface Props {
    game: GameSession
    economy: Economy
    /** The player who is emphasized, with their interval and limit. */
    player: PlayerEconomy
    chart: EconomyChart
    ranges?: readonly MarkedRange[]
  }
  const { game, economy, player, chart, ranges = [] }: Props = $props()
  const numberFormat = new Intl.NumberFormat(document.documentElement.lang)
  const economies = getFeature(Economies)

  const series = $derived(player.series[chart.series])
  const limit = $derived(chart.limit && player.series[chart.limit].values)
  const otherPlayers = $derived(
    economy.players.filter(
      (other) => other !== player && !chart.isSolo && other.series[chart.series].values.some(Boolean),
    ),
  )
  const getLineColor = (slot: number): string => lightenForDarkBackground(game.getPlayerColor(slot))
  const content = $derived.by((): PlotContent => {
    const color = getLineColor(player.slot)
    const lines = [
      ...otherPlayers.map(({ slot, series }) => ({
        values: series[chart.series].values,
        color: `color-mix(in srgb, ${getLineColor(slot)} 70%, transparent)`,
        width: 1,
      })),
      ...(limit ? [{ values: limit, color: '#e6ebf2b0', width: 1, isDashed: true }] : []),
      { values: series.values, color, width: 1.5 },
    ]
    const maxValue = Math.max(1, ...lines.map(({ values }) => values.reduce((a, b) => Math.max(a, b))))
    return {
      frames: economy.sampleFrames,
      maxValue,
      lines,
      band: series.interval && { ...series.interval, color: `color-mix(in srgb, ${color} 30%, transparent)` },
    }
  })
  const index = $derived(economies.findSampleIndex(economies.hoveredFrame ?? game.clock.frame))
  const toPercent = (frames: number): string => `${(100 * frames) / game.info.frames}%`

  function getPointerFrame({ clientX, currentTarget }: PointerEvent & { currentTarget: HTMLElement }): number {
    const { left, width } = currentTarget.getBoundingClientRect()
    return Math.round(Math.max(0, Math.min(1, (clientX - left) / width)) * game.info.frames)
  }

  function showFrame(frame: number): void {
    economies.showRange(ranges.find((range) => range.frame <= frame && frame < range.endFrame) ?? { frame })
  }
</script>

<figure class="stack">
  <figcaption class="row tabular-nums">
    <h3 class="grow truncate">{formatMessage(chart.title)}</h3>
    {#if series.interval}
      {const { low, high } = $derived(series.interval)}
      {#if low[index] < high[index]}
        <span class="muted small">
          {formatMessage(createMessage('economy.range', { low: low[index], high: high[index] }))}
        </span>
      {/if}
    {/if}
    <strong data-testid={chart.series}>
      {numberFormat.format(series.values[index])}{limit ? `/${limit[index]}` : ''}
    </strong>
  </figcaption>
  <!-- The timeline and the lists beside the charts are the keyboard's way to the same times. -->
  <div
    class="plot"
    role="img"
    aria-label={formatMessage(createMessage('economy.chartLabel', { title: chart.title }))}
    onpointerdown={(event) => showFrame(getPointerFrame(event))}
    onpointermove={(event) => {
      economies.hoveredFrame = getPointerFrame(event)
      if (event.buttons === 1) game.clock.seek(economies.hoveredFrame)
    }}
    onpointerleave={() => (economies.hoveredFrame = null)}
  >
    {#each ranges as range (range)}
      <div
        class="range"
        style:left={toPercent(range.frame)}
        style:width={toPercent(range.endFrame - range.frame)}
      ></div>
    {/each}
    <div class="canvas" {@attach attachPlot(content)}></div>
    <span class="scale muted tabular-nums">{numberFormat.format(content.maxValue)}</span>
    {#if economies.hoveredFrame !== null}<div
        class="cursor hover"
        style:left={toPercent(economies.hoveredFrame)}
      ></div>{/if}
    <div class="cursor" style:left={toPercent(game.clock.frame)}></div>
  </div>
</figure>

<style>
  figure {
    gap: 3px;
    margin: 0;
  }
  .plot {
    position: relative;
    height: 68px;
    overflow: hidden;
    border-radius: 4px;
    background: var(--background);
    cursor: pointer;
  }
  .plot > * {
    position: absolute;
    inset-block: 0;
  }
  .canvas {
    inset-inline: 0;
  }
  .range {
    min-width: 2px;
    background: color-mix(in srgb, var(--warning) 28%, transparent);
  }
  .scale {
    left: 4px;
    font-size: 10px;
  }
  .cursor {
    width: 1px;
    margin-left: -0.5px;
    background: var(--accent);
  }
  .hover {
    background: var(--muted);
  }
</style>
