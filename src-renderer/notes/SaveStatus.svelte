<script lang="ts">
  import Check from '@lucide/svelte/icons/check'
  import { saveFile } from '../app/files.ts'
  import { formatText } from '../ui/format-text.ts'
  import { saveQueue } from './save-queue.svelte.ts'

  const downloadUnsavedEdits = (): void =>
    saveFile('unsaved-edits.json', JSON.stringify(saveQueue.unsavedItems, null, 2))
</script>

<span class="row small" data-testid="saving">
  {#if saveQueue.status === 'failed' && saveQueue.isDisconnected}
    <button class="compact" title={formatText('lessons.downloadUnsavedHint')} onclick={downloadUnsavedEdits}>
      {formatText('lessons.downloadUnsaved')}
    </button>
  {:else if saveQueue.status === 'failed'}
    <button class="compact" title={formatText('notes.libraryCouldNotWritten')} onclick={saveQueue.startFlush}>
      {formatText('notes.notSavedRetry')}
    </button>
  {:else}
    <Check size={13} opacity={saveQueue.status === 'saved' ? 1 : 0} />{saveQueue.status === 'saved'
      ? formatText('notes.saved')
      : formatText('notes.saving')}
  {/if}
</span>

<style>
  span {
    flex: none;
    gap: 4px;
    color: var(--muted);
  }
  button {
    color: var(--danger);
  }
</style>
