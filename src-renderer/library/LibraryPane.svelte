<script lang="ts">
  import Funnel from '@lucide/svelte/icons/funnel'
  import { tick, untrack } from 'svelte'
  import type { LibraryFilter } from '../../src-preload/contract/index.ts'
  import { app } from '../app/app.svelte.ts'
  import { waitForPendingRequests } from '../app/latest-request.svelte.ts'
  import { addGlobalShortcuts } from '../app/shortcuts.svelte.ts'
  import IconButton from '../ui/IconButton.svelte'
  import SegmentedControl from '../ui/SegmentedControl.svelte'
  import EntryList from './EntryList.svelte'
  import Filters from './Filters.svelte'
  import ImportDirectoryDialog from './ImportDirectoryDialog.svelte'
  import ImportStatus from './ImportStatus.svelte'
  import PlayerSearchList from './PlayerSearchList.svelte'
  import SavedSearches from './SavedSearches.svelte'
  import SummaryProgress from './SummaryProgress.svelte'
  import { formatText } from '../ui/format-text.ts'
  import { library } from './library.svelte.ts'
  import { LibraryFilters } from './library-filters.svelte.ts'

  const { hidden }: { hidden: boolean } = $props()
  let searchInput: HTMLInputElement
  let resultList = $state<EntryList | PlayerSearchList>()
  let searchText = $state('')
  let kind = $state<'replay' | 'player' | 'map'>('replay')
  let isFilterPanelOpen = $state(false)
  const filters = new LibraryFilters()
  const filter = $derived({
    ...(kind === 'replay' ? filters.filter : {}),
    text: searchText,
    kind: kind === 'map' ? kind : ('replay' as const),
  })

  $effect(() => {
    // The players stay listed, so that one click returns from a game to the profile that opened it.
    if (app.game && untrack(() => kind) !== 'player') kind = app.game.info.kind
  })

  function applySearch(savedFilter: LibraryFilter): void {
    searchText = savedFilter.text ?? ''
    filters.applyFilter(savedFilter)
  }
  async function focusSearch(): Promise<void> {
    app.isLibraryVisible = true
    await tick()
    searchInput.select()
  }
  async function handleSearchKeydown(event: KeyboardEvent): Promise<void> {
    // Enter also commits an IME composition, such as a Korean syllable.
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'ArrowDown')) return
    event.preventDefault()
    await waitForPendingRequests()
    await tick()
    const firstRow = resultList?.getFirstRow()
    firstRow?.focus()
    if (event.key === 'Enter') firstRow?.click()
  }

  addGlobalShortcuts([{ keys: '/', label: formatText('libraryPane.search'), run: focusSearch }])
</script>

<nav aria-label={formatText('libraryPane.title')} {hidden}>
  <div class="stack head">
    <div class="row">
      <input
        class="grow"
        type="search"
        aria-label={formatText('libraryPane.search')}
        placeholder={formatText('libraryPane.searchHint')}
        maxlength="200"
        bind:value={searchText}
        bind:this={searchInput}
        onkeydown={handleSearchKeydown}
      />
      <IconButton
        icon={Funnel}
        label={formatText('libraryPane.filters')}
        pressed={isFilterPanelOpen && kind === 'replay'}
        disabled={kind !== 'replay'}
        onclick={() => (isFilterPanelOpen = !isFilterPanelOpen)}
      />
    </div>
    <SegmentedControl
      label={formatText('libraryPane.kind')}
      bind:value={kind}
      options={[
        ['replay', formatText('libraryPane.replays')],
        ['player', formatText('libraryPane.players')],
        ['map', formatText('libraryPane.maps')],
      ]}
    />
    {#if isFilterPanelOpen && kind === 'replay'}
      <Filters {filters} />
    {/if}
    {#if filters.activeCount > 0 && kind === 'replay'}
      <div class="row small">
        <span class="grow muted">{formatText('libraryPane.activeFilters', { count: filters.activeCount })}</span>
        <button class="quiet" onclick={filters.clear}>{formatText('libraryPane.clearFilters')}</button>
      </div>
    {/if}
    {#if kind === 'replay'}
      <SavedSearches filter={filters.activeCount > 0 || searchText.trim() ? filter : null} onselect={applySearch} />
    {/if}
    <ImportStatus />
  </div>
  {#if kind === 'player'}
    <PlayerSearchList text={searchText} bind:this={resultList} />
  {:else}
    <EntryList {filter} isEventSearch={kind === 'replay' && filters.isEventSearch} bind:this={resultList} />
  {/if}
  <SummaryProgress />
</nav>

{#if library.isImportDialogOpen}<ImportDirectoryDialog />{/if}

<style>
  nav {
    display: flex;
    flex-direction: column;
    grid-area: library;
    width: clamp(236px, 18vw, 300px);
    border-right: 1px solid var(--line);
    background: var(--pane);
  }
  .head {
    flex: none;
    gap: 6px;
    max-height: 70%;
    padding: 5px 8px 8px;
    overflow-y: auto;
  }
  .row {
    gap: 2px;
  }
  input {
    margin-right: 4px;
  }
</style>
