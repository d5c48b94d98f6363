<script lang="ts">
  import { FINDING_KINDS } from '../../src-main/analysis/model/finding-kinds.ts'
  import { describeFindingKind } from '../../src-main/presentation/profile-text.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { createLatestRequest } from '../app/latest-request.svelte.ts'
  import { service } from '../app/service.ts'
  import { formatText, formatName } from '../ui/format-text.ts'
  import FilterField from './FilterField.svelte'
  import { library } from './library.svelte.ts'
  import type { LibraryFilters } from './library-filters.svelte.ts'

  const { filters }: { filters: LibraryFilters } = $props()
  const { form } = $derived(filters)
  const terms = createLatestRequest(
    () => library.overview && { pendingCount: library.pendingSummaryCount },
    () => service.listSearchTerms(),
  )
  const strategies = $derived(terms.value?.strategies.map(formatName) ?? [])
</script>

<FilterField
  label={formatText('libraryPane.strategy')}
  placeholder={formatName('3 Hatch Muta')}
  suggestions={strategies}
  bind:value={form.strategy}
/>
<FilterField
  label={formatText('libraryPane.opponentStrategy')}
  placeholder={formatText('libraryPane.opponentStrategyHint')}
  suggestions={strategies}
  bind:value={form.opponentStrategy}
/>
<FilterField
  label={formatText('libraryPane.finding')}
  options={FINDING_KINDS}
  formatOption={(kind) => formatMessage(describeFindingKind(kind))}
  bind:value={form.finding}
/>
<FilterField
  label={formatText('libraryPane.unit')}
  placeholder={formatText('libraryPane.unitHint')}
  suggestions={terms.value?.units.map(formatName) ?? []}
  bind:value={form.unit}
/>
{#if form.unit.trim()}
  <FilterField
    label={formatText('libraryPane.unitBefore')}
    maxlength={8}
    placeholder="6:30"
    aria-invalid={!filters.isUnitTimeValid}
    bind:value={form.unitBefore}
  />
  {#if !filters.isUnitTimeValid}<p class="danger">{formatText('libraryPane.invalidTime')}</p>{/if}
{/if}
<FilterField label={formatText('libraryPane.chat')} placeholder="gg" bind:value={form.chat} />
