<script lang="ts">
  import MessageSquare from '@lucide/svelte/icons/message-square'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import Popover from '../ui/Popover.svelte'
  import { Chat } from './chat.svelte.ts'
  import ChatText from './ChatText.svelte'

  const { game }: { game: GameSession } = $props()
  const chat = getFeature(Chat)
</script>

{#if chat.entries.length > 0}
  <Popover label={formatText('chat.title')} width={340}>
    {#snippet button()}<MessageSquare size={15} role="img" aria-label={formatText('chat.title')} />{chat.entries
        .length}{/snippet}
    <ol class="small">
      {#each chat.entries as entry (entry)}
        <li>
          <button class="quiet item" onclick={() => game.clock.seek(entry.frame)}>
            <span class="muted tabular-nums time">{game.formatTime(entry.frame)}</span><ChatText {entry} />
          </button>
        </li>
      {/each}
    </ol>
  </Popover>
{/if}

<style>
  ol {
    max-height: 50vh;
    padding: 4px;
    overflow-y: auto;
  }
  button.item {
    align-items: baseline;
    padding-block: 4px;
  }
  .time {
    flex: 0 0 36px;
  }
</style>
