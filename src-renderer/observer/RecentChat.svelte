<script lang="ts">
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { Chat } from './chat.svelte.ts'
  import ChatText from './ChatText.svelte'

  const { game }: { game: GameSession } = $props()
</script>

<ul class="small" data-testid="recent-chat">
  {#each game.features.get(Chat).recentEntries as entry (entry)}<li class="floating"><ChatText {entry} /></li>{/each}
</ul>

<style>
  ul {
    position: absolute;
    top: 6px;
    left: 6px;
    display: grid;
    justify-items: start;
    gap: 2px;
    max-width: 45%;
    pointer-events: none;
  }
  li {
    padding: 1px 8px;
  }
</style>
