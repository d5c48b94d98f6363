<script lang="ts">
  import Pause from '@lucide/svelte/icons/pause'
  import Play from '@lucide/svelte/icons/play'
  import { messages } from '../app/messages.svelte.ts'
  import { service } from '../app/service.ts'
  import { formatText } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import ProgressBar from '../ui/ProgressBar.svelte'
  import { library } from './library.svelte.ts'

  const { isPaused, pendingCount, doneCount } = $derived(library.summaryStatus)
  const label = $derived(formatText('libraryPane.summaryProgress', { isPaused, pendingCount }))
</script>

{#if pendingCount > 0}
  <div class="progress small">
    <div class="row">
      <span class="grow muted tabular-nums truncate" title={formatText('libraryPane.summaryHint')}>{label}</span>
      <IconButton
        icon={isPaused ? Play : Pause}
        label={formatText(isPaused ? 'libraryPane.resumeSummaries' : 'libraryPane.pauseSummaries')}
        onclick={() => service.setSummariesPaused({ isPaused: !isPaused }).catch(messages.reportError)}
      />
    </div>
    {#if !isPaused}<ProgressBar progress={{ label, done: doneCount, total: doneCount + pendingCount }} />{/if}
  </div>
{/if}

<style>
  .progress {
    padding: 2px 8px 6px 14px;
    border-top: 1px solid var(--line);
  }
</style>
