<script lang="ts">
  import { library } from '../library/library.svelte.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import BenchmarkTable from './BenchmarkTable.svelte'
  import OwnPlayerPrompt from './OwnPlayerPrompt.svelte'
  import { GameReview } from './review.svelte.ts'
  import ReviewOverview from './ReviewOverview.svelte'
  import ScoutingList from './ScoutingList.svelte'

  const { game }: { game: GameSession } = $props()
  const review = getFeature(GameReview)
</script>

{#if !review.result || !review.player}
  <p class="muted status" role="status">
    {formatText(review.result === undefined ? 'review.loading' : 'review.failed')}
  </p>
{:else}
  {#if library.shouldPromptForName && game.trackedPlayers.length === 2}<OwnPlayerPrompt {game} />{/if}
  {#key review.player}
    {#if game.panel === 'review'}
      <ReviewOverview {game} result={review.result} player={review.player} />
    {:else if game.panel === 'scouting'}
      <ScoutingList {game} player={review.player} />
    {:else}
      <BenchmarkTable {game} result={review.result} player={review.player} />
    {/if}
  {/key}
{/if}

<style>
  .status {
    padding: 14px;
  }
</style>
