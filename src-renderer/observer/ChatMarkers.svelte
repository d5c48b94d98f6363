<script lang="ts">
  import MessageSquare from '@lucide/svelte/icons/message-square'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import { Chat } from './chat.svelte.ts'

  const MARKER_WIDTH_PIXELS = 14
  const MAX_TOOLTIP_LINES = 12

  /** `width` is the timeline's, in CSS pixels. */
  const { game, width }: { game: GameSession; width: number } = $props()
  const chat = getFeature(Chat)
  const lastColumn = $derived(Math.floor(width / MARKER_WIDTH_PIXELS) - 1)
  const entriesByColumn = $derived(
    Map.groupBy(chat.entries, ({ frame }) => Math.round((lastColumn * frame) / game.clock.lastFrame)),
  )
</script>

<!-- The chat list has the same lines for keyboard and screen reader users. -->
{#each entriesByColumn as [column, entries] (column)}
  <span
    aria-hidden="true"
    data-testid="chat-marker"
    title={entries
      .slice(0, MAX_TOOLTIP_LINES)
      .map(({ sender, text }) => formatText('chat.line', { sender, text }))
      .join('\n')}
    style:left="{(column / lastColumn) * (width - MARKER_WIDTH_PIXELS)}px"
    style:color={entries[0].color}
    onclick={() => game.clock.seek(entries[0].frame)}
  >
    <MessageSquare size={12} fill="currentColor" />
  </span>
{/each}

<style>
  span {
    position: absolute;
    bottom: -7px;
    display: flex;
    padding: 1px;
    cursor: pointer;
  }
</style>
