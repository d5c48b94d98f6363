<script lang="ts">
  import Play from '@lucide/svelte/icons/play'
  import type { MistakeMoment } from '../../src-preload/contract/index.ts'
  import { openMoment } from '../library/open-entry.ts'
  import { formatText } from '../ui/format-text.ts'
  import { formatDate, DATE_LOCALE } from '../ui/format.ts'

  interface Props {
    text: string
    cost: string
    /** The total cost as a fraction of the costliest mistake's. */
    share: number
    moments: readonly MistakeMoment[]
  }
  const { text, cost, share, moments }: Props = $props()
  const COLLAPSED_COUNT = 3
  const DAY_FORMAT = new Intl.DateTimeFormat(DATE_LOCALE, { month: 'short', day: 'numeric' })

  let isExpanded = $state(false)
</script>

<li class="card stack">
  <p>{text}</p>
  {#if cost}
    <div class="row small">
      <span class="bar"><span style:width="{100 * share}%"></span></span>
      <span class="muted">{cost}</span>
    </div>
  {/if}
  <div class="row wrap small tabular-nums">
    {#each isExpanded ? moments : moments.slice(0, COLLAPSED_COUNT) as moment, index (index)}
      <button
        class="compact"
        title={formatText('profile.openMoment', { date: formatDate(moment.playedAt) })}
        onclick={() => openMoment(moment)}
      >
        <Play size={11} />{formatText('profile.moment', {
          time: { clockSeconds: moment.seconds },
          date: DAY_FORMAT.format(moment.playedAt),
        })}
      </button>
    {/each}
    {#if !isExpanded && moments.length > COLLAPSED_COUNT}
      <button class="compact quiet muted" onclick={() => (isExpanded = true)}>
        {formatText('profile.moreRows', { count: moments.length - COLLAPSED_COUNT })}
      </button>
    {/if}
  </div>
</li>

<style>
  li.stack {
    gap: 6px;
  }
  p {
    font-weight: 500;
  }
  .wrap {
    gap: 4px;
  }
  .bar {
    flex: none;
    width: 90px;
    height: 4px;
    border-radius: 2px;
    background: var(--line);
  }
  .bar span {
    display: block;
    height: 100%;
    border-radius: inherit;
    background: var(--danger);
  }
</style>
