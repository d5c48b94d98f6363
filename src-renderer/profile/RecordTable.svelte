<script lang="ts">
  import { formatWinRate } from '../../src-main/presentation/profile-text.ts'
  import type { GameRecord } from '../../src-preload/contract/index.ts'
  import { formatText } from '../ui/format-text.ts'
  import { formatInteger, formatPercent } from '../ui/format.ts'

  const { title, records }: { title: string; records: readonly GameRecord[] } = $props()
  const COLLAPSED_COUNT = 6

  let isExpanded = $state(false)
</script>

<div class="card stack">
  <table class="tabular-nums" aria-label={title}>
    <thead class="muted small">
      <tr>
        <th scope="col" class="name">{title}</th>
        <th scope="col">{formatText('profile.games')}</th>
        <th scope="col">{formatText('profile.wonLost')}</th>
        <th scope="col">{formatText('profile.winRateHeading')}</th>
      </tr>
    </thead>
    <tbody>
      {#each isExpanded ? records : records.slice(0, COLLAPSED_COUNT) as record (record.name)}
        {const { name, gameCount, winCount, lossCount, winRate } = $derived(record)}
        <tr>
          <th scope="row" class="name truncate" title={name}>{name}</th>
          <td>{formatInteger(gameCount)}</td>
          <td>{formatInteger(winCount)}–{formatInteger(lossCount)}</td>
          <td title={formatWinRate(record) || formatText('profile.tooFewForRate')}>
            {#if winRate}
              <svg aria-hidden="true">
                <rect class="track" width="100%" height="4" y="3" rx="2" />
                <rect
                  class="interval"
                  x="{100 * winRate.low}%"
                  width="{100 * (winRate.high - winRate.low)}%"
                  height="4"
                  y="3"
                  rx="2"
                />
                <circle cx="{100 * winRate.value}%" cy="5" r="3" />
              </svg>
            {/if}
            <span class={['rate', { muted: !winRate }]}>{winRate ? formatPercent(winRate.value) : '–'}</span>
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
  {#if !isExpanded && records.length > COLLAPSED_COUNT}
    <button class="compact quiet muted small" onclick={() => (isExpanded = true)}>
      {formatText('profile.moreRows', { count: records.length - COLLAPSED_COUNT })}
    </button>
  {/if}
</div>

<style>
  table {
    width: 100%;
    border-collapse: collapse;
  }
  th,
  td {
    padding: 3px 0 3px 10px;
    font-weight: 400;
    text-align: right;
    white-space: nowrap;
  }
  .name {
    width: 100%;
    max-width: 0;
    padding-left: 0;
    text-align: left;
  }
  thead .name {
    color: var(--text);
    font-size: 13px;
    font-weight: 600;
  }
  svg {
    width: 48px;
    height: 10px;
    overflow: visible;
    fill: var(--accent);
  }
  .track {
    fill: var(--background);
  }
  .interval {
    opacity: 0.35;
  }
  .rate {
    display: inline-block;
    width: 36px;
  }
</style>
