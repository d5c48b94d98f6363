<script lang="ts" generics="Range extends MarkedRange">
  import { createMessage, type Message } from '../../src-main/analysis/model/message.ts'
  import type { MarkedRange } from '../../src-main/presentation/economy-charts.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { Economies } from './economies.svelte.ts'

  interface Props {
    game: GameSession
    label: Message
    ranges: readonly Range[]
    describeRange: (range: Range) => Message
  }
  const { game, label, ranges, describeRange }: Props = $props()
  const economies = getFeature(Economies)
</script>

{#if ranges.length}
  <ol aria-label={formatMessage(label)}>
    {#each ranges as range (range)}
      {const seconds = $derived(Math.round((range.endFrame - range.frame) / game.rules.framesPerSecond))}
      <li>
        <button
          class="quiet item small tabular-nums"
          aria-current={range.frame <= game.clock.frame && game.clock.frame < range.endFrame}
          onclick={() => economies.showRange(range)}
        >
          <span class="muted time">{game.formatTime(range.frame)}</span>
          <span class="truncate grow">{formatMessage(describeRange(range))}</span>
          <span class="duration">{formatMessage(createMessage('economy.seconds', { seconds }))}</span>
        </button>
      </li>
    {/each}
  </ol>
{/if}

<style>
  ol {
    max-height: 132px;
    overflow-y: auto;
  }
  button.item {
    min-height: 24px;
    padding: 0 6px;
  }
  .time {
    flex: none;
    min-width: 34px;
    text-align: right;
  }
  .duration {
    flex: none;
    color: var(--warning);
  }
</style>
