<script lang="ts">
  import { untrack } from 'svelte'
  import { formatText } from '../ui/format-text.ts'
  import SegmentedControl from '../ui/SegmentedControl.svelte'
  import EventFilters from './EventFilters.svelte'
  import FilterField from './FilterField.svelte'
  import GameFilters from './GameFilters.svelte'
  import { library } from './library.svelte.ts'
  import type { LibraryFilters } from './library-filters.svelte.ts'

  const { filters }: { filters: LibraryFilters } = $props()
  const { form } = $derived(filters)
  let section = $state<'game' | 'events'>(untrack(() => filters.isEventSearch) ? 'events' : 'game')
</script>

<div class="stack small" role="group" aria-label={formatText('libraryPane.filters')}>
  <FilterField
    label={formatText('libraryPane.player')}
    placeholder={formatText('libraryPane.playerHint')}
    suggestions={library.myNames}
    bind:value={form.player}
  />
  <SegmentedControl
    label={formatText('libraryPane.filterSection')}
    bind:value={section}
    options={[
      ['game', formatText('libraryPane.gameFilters')],
      ['events', formatText('libraryPane.events')],
    ]}
  />
  {#if section === 'game'}<GameFilters {filters} />{:else}<EventFilters {filters} />{/if}
</div>

<style>
  .stack {
    gap: 4px;
    padding: 2px 0 0 4px;
  }
  .stack :global(.field) {
    grid-template-columns: 54px minmax(0, 1fr);
  }
</style>
