<script lang="ts">
  import type { LibraryFilter } from '../../src-preload/contract/index.ts'
  import { createLatestRequest } from '../app/latest-request.svelte.ts'
  import { service } from '../app/service.ts'
  import { formatText } from '../ui/format-text.ts'
  import EntryRow from './EntryRow.svelte'
  import { library } from './library.svelte.ts'
  import { moveRowFocus } from './move-row-focus.ts'

  const { filter, isEventSearch }: { filter: LibraryFilter; isEventSearch: boolean } = $props()
  const ROW_HEIGHT_PIXELS = 62
  /** The virtual list fetches rows in chunks of this size, with one chunk of overscan on each side. */
  const FETCH_CHUNK_ROWS = 15
  /** Browsers limit element height, so for a longer list the scroll position is scaled: see `virtualScrollTop`. */
  const MAX_LIST_HEIGHT_PIXELS = 8_000_000

  let scrollContainer: HTMLElement
  let viewportHeight = $state(0)
  let scrollTop = $state(0)
  let total = $state(0)

  const listHeight = $derived(Math.min(MAX_LIST_HEIGHT_PIXELS, total * ROW_HEIGHT_PIXELS))
  const virtualScrollTop = $derived(
    listHeight > viewportHeight
      ? (scrollTop * (total * ROW_HEIGHT_PIXELS - viewportHeight)) / (listHeight - viewportHeight)
      : 0,
  )
  const offset = $derived(
    Math.max(0, Math.floor(virtualScrollTop / ROW_HEIGHT_PIXELS / FETCH_CHUNK_ROWS) - 1) * FETCH_CHUNK_ROWS,
  )
  const limit = $derived(Math.ceil(viewportHeight / ROW_HEIGHT_PIXELS / FETCH_CHUNK_ROWS + 3) * FETCH_CHUNK_ROWS)
  const page = createLatestRequest(
    () => library.overview && { filter, offset, limit, pendingCount: isEventSearch && library.pendingSummaryCount },
    async (request) => {
      const result = await service.searchLibrary(request)
      total = result.total
      return { ...result, offset: request.offset }
    },
  )

  $effect(() => {
    if (filter) scrollContainer.scrollTop = 0
  })

  export const getFirstRow = (): HTMLElement | null => scrollContainer.querySelector('button')
</script>

<div
  class="scroller"
  bind:this={scrollContainer}
  bind:clientHeight={viewportHeight}
  onscroll={() => (scrollTop = scrollContainer.scrollTop)}
>
  {#if page.value && total > 0}
    <div class="rows" style:height="{listHeight}px">
      <ul style:translate="0 {page.value.offset * ROW_HEIGHT_PIXELS - virtualScrollTop + scrollTop}px">
        {#each page.value.entries as entry (entry.id)}<li style:height="{ROW_HEIGHT_PIXELS}px">
            <EntryRow {entry} searchText={filter.text ?? ''} onkeydown={moveRowFocus} />
          </li>{/each}
      </ul>
    </div>
  {:else if page.value}
    <p class="muted empty">
      {library.overview?.count
        ? formatText('libraryPane.noMatches', { kind: filter.kind ?? 'file' })
        : formatText('libraryPane.empty')}
    </p>
  {/if}
</div>
{#if isEventSearch && library.pendingSummaryCount > 0}
  <p class="muted small count">{formatText('libraryPane.unsearchedGames', { count: library.pendingSummaryCount })}</p>
{/if}
{#if total > 0}<p class="muted small count" role="status">
    {formatText('libraryPane.entryCount', { count: total, kind: filter.kind ?? 'file' })}
  </p>{/if}

<style>
  .scroller {
    flex: 1;
    overflow-y: auto;
    overflow-anchor: none;
  }
  .rows {
    padding: 0 6px;
    overflow: clip;
  }
  .empty {
    padding: 24px 20px;
    text-align: center;
  }
  .count {
    padding: 4px 14px;
    border-top: 1px solid var(--line);
  }
</style>
