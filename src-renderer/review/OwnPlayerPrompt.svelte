<script lang="ts">
  import { library } from '../library/library.svelte.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'

  const { game }: { game: GameSession } = $props()
</script>

<div class="card small" role="group" aria-label={formatText('review.whichPlayerYou')}>
  <p class="row">
    <strong class="grow">{formatText('review.whichPlayerYou')}</strong>
    <button class="quiet compact muted" onclick={library.dismissNamePrompt}>
      {formatText('review.neither')}
    </button>
  </p>
  <div class="row">
    {#each game.trackedPlayers as player (player.slot)}
      <button class="grow" onclick={() => game.toggleOwnPlayer(player)}>
        <span class="swatch" style:background={player.color}></span><span class="truncate">{player.name}</span>
      </button>
    {/each}
  </div>
</div>

<style>
  .card {
    margin: 10px 10px 0;
    padding: 4px 8px 8px;
    border-color: #4fe0c488;
  }

  p {
    margin: 0 -4px 2px 0;
  }
</style>
