<script lang="ts">
  import Bookmark from '@lucide/svelte/icons/bookmark'
  import X from '@lucide/svelte/icons/x'
  import type { LibraryFilter } from '../../src-preload/contract/index.ts'
  import { messages } from '../app/messages.svelte.ts'
  import { service } from '../app/service.ts'
  import Dialog from '../ui/Dialog.svelte'
  import { formatText } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import { library } from './library.svelte.ts'

  interface Props {
    /** The current search, or null if it is empty. */
    filter: LibraryFilter | null
    onselect: (filter: LibraryFilter) => void
  }
  const { filter, onselect }: Props = $props()

  /** Null while the dialog is closed. */
  let newName = $state<string | null>(null)
  const searches = $derived(library.overview?.savedSearches ?? [])

  async function saveSearch(event: SubmitEvent): Promise<void> {
    event.preventDefault()
    if (!filter || !newName?.trim()) return
    await service.saveSearch({ name: newName, filter }).then(() => (newName = null), messages.reportError)
  }
</script>

{#if filter}
  <button class="quiet compact small muted" onclick={() => (newName = '')}>
    <Bookmark size={13} />{formatText('libraryPane.saveSearch')}
  </button>
{:else if searches.length > 0}
  <ul class="small" aria-label={formatText('libraryPane.savedSearches')}>
    {#each searches as search (search.name)}
      <li class="row">
        <button class="quiet item grow" onclick={() => onselect(search.filter)}>
          <Bookmark size={13} /><span class="truncate">{search.name}</span>
        </button>
        <IconButton
          icon={X}
          label={formatText('libraryPane.removeSearch', { name: search.name })}
          onclick={() => service.removeSearch({ name: search.name }).catch(messages.reportError)}
        />
      </li>
    {/each}
  </ul>
{/if}

{#if newName !== null}
  {const isReplacing = $derived(searches.some(({ name }) => name === newName?.trim()))}
  <Dialog title={formatText('libraryPane.saveSearch')} width={360} onclose={() => (newName = null)}>
    <form class="row" onsubmit={saveSearch}>
      <input
        class="grow"
        type="text"
        maxlength="200"
        aria-label={formatText('libraryPane.searchName')}
        placeholder={formatText('libraryPane.searchName')}
        bind:value={newName}
      />
      <button class="primary" disabled={!newName.trim()}>
        {formatText('libraryPane.confirmSave', { isReplacing })}
      </button>
    </form>
  </Dialog>
{/if}

<style>
  ul {
    max-height: 140px;
    overflow-y: auto;
  }
  li {
    gap: 0;
  }
  button.item {
    padding-block: 0;
  }
</style>
