<script lang="ts">
  import ChartLine from '@lucide/svelte/icons/chart-line'
  import History from '@lucide/svelte/icons/history'
  import Target from '@lucide/svelte/icons/target'
  import { getAccountKey } from '../../src-main/analysis/model/account.ts'
  import { drillSchedule } from '../drills/drill-schedule.svelte.ts'
  import { createLossRequest, openLoss } from '../library/losses.ts'
  import { library } from '../library/library.svelte.ts'
  import { profiles } from '../profile/profiles.svelte.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'

  const { game, playerSlot }: { game: GameSession; playerSlot: number } = $props()
  const player = $derived(game.findPlayer(playerSlot))
  const playerNames = $derived(!player ? [] : library.myNames.includes(player.name) ? library.myNames : [player.name])
  const previousLoss = createLossRequest(() => ({ playerNames, playedUntil: game.entry.listedAt - 1 }))
</script>

<div>
  <button title={formatText('drill.listHint')} onclick={drillSchedule.openDialog}>
    <Target size={15} />{formatText('drill.list')}
  </button>
  <button onclick={() => player && profiles.showProfile(getAccountKey(player))}>
    <ChartLine size={15} />{formatText('review.openProfile')}
  </button>
  {#if previousLoss.value}
    {const loss = $derived(previousLoss.value)}
    <button class="wide" onclick={() => openLoss(loss)}>
      <History size={15} />{formatText('review.previousLoss')}
    </button>
  {/if}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 6px;
  }
  .wide {
    grid-column: span 2;
  }
  button {
    padding: 0 4px;
  }
</style>
