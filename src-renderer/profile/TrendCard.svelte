<script lang="ts">
  import { describeMetric, describeMetricValue, describeTrend } from '../../src-main/presentation/profile-text.ts'
  import type { Trend } from '../../src-preload/contract/index.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { formatText } from '../ui/format-text.ts'
  import { formatDate } from '../ui/format.ts'

  const { trend }: { trend: Trend } = $props()
  const { metric, points, median, verdict, change } = $derived(trend)
  const values = $derived(points.map(({ value }) => value))
  const [min, max] = $derived([Math.min(...values), Math.max(...values)])

  const formatValue = (value: number): string => formatMessage(describeMetricValue(metric, value))
  const toX = (index: number): string => `${(100 * (index + 0.5)) / points.length}%`
  const toY = (value: number): string => `${max > min ? (100 * (max - value)) / (max - min) : 50}%`
</script>

<li class={['card stack', verdict]}>
  <span class="muted small">{formatMessage(describeMetric(metric))}</span>
  <strong class="tabular-nums">{formatValue(median)}</strong>
  {#if points.length > 1}
    <svg role="img" aria-label={formatText('profile.trendChart', { min: formatValue(min), max: formatValue(max) })}>
      {#if change}
        <line x1="0" x2="50%" y1={toY(change.from)} y2={toY(change.from)} />
        <line x1="50%" x2="100%" y1={toY(change.to)} y2={toY(change.to)} />
      {/if}
      {#each points as { value, playedAt }, index (index)}
        <circle cx={toX(index)} cy={toY(value)} r={points.length > 40 ? 1.6 : 2.5}>
          <title>{formatDate(playedAt)}: {formatValue(value)}</title>
        </circle>
      {/each}
    </svg>
  {/if}
  <span class="small verdict">{formatMessage(describeTrend(trend))}</span>
</li>

<style>
  li.stack {
    gap: 2px;
    color: var(--muted);
  }
  li.better {
    color: var(--accent);
  }
  li.worse {
    color: var(--danger);
  }
  strong {
    color: var(--text);
    font-size: 20px;
    font-weight: 600;
  }
  svg {
    width: 100%;
    height: 40px;
    margin: 6px 0 8px;
    overflow: visible;
  }
  circle {
    fill: var(--muted);
  }
  line {
    stroke: currentColor;
    stroke-width: 2;
  }
</style>
