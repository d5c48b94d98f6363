<script lang="ts">
  import Lightbulb from '@lucide/svelte/icons/lightbulb'
  import { untrack } from 'svelte'
  import { app } from '../app/app.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import { formatReplayTitle } from './describe-entry.ts'
  import { library } from './library.svelte.ts'
  import { createLossRequest, openLoss } from './losses.ts'

  const latestLoss = createLossRequest(() => ({ playerNames: library.myNames }))
  /** The date of the newest replay that this window has opened. Null until it opens one. */
  let newestOpenedAt = $state<number | null>(null)

  $effect.pre(() => {
    const entry = app.game?.entry
    if (entry?.info.kind === 'replay') newestOpenedAt = Math.max(entry.listedAt, untrack(() => newestOpenedAt) ?? 0)
  })
</script>

<!-- Offers a loss that arrived since the last session or during this one, which a closed library would hide. -->
{#if app.game && latestLoss.value && newestOpenedAt !== null && latestLoss.value.entry.listedAt > newestOpenedAt}
  {const loss = $derived(latestLoss.value)}
  <button class="quiet" title={formatReplayTitle(loss.entry.info)} onclick={() => openLoss(loss)}>
    <Lightbulb size={16} />{formatText('app.latestLoss')}
  </button>
{/if}

<style>
  button {
    color: var(--accent);
  }
</style>
