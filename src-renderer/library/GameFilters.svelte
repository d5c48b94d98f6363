<script lang="ts">
  import { formatText, formatName } from '../ui/format-text.ts'
  import FilterField from './FilterField.svelte'
  import { library } from './library.svelte.ts'
  import type { LibraryFilters } from './library-filters.svelte.ts'

  const { filters }: { filters: LibraryFilters } = $props()
  const MATCHUPS = ['PvP', 'PvT', 'PvZ', 'TvT', 'TvZ', 'ZvZ']
  const { form, outcomePlayerNames } = $derived(filters)
</script>

<FilterField
  label={formatText('libraryPane.result')}
  title={formatText('libraryPane.resultHint')}
  disabled={!outcomePlayerNames}
  options={['lost', 'won']}
  formatOption={(result) => formatText(result === 'won' ? 'libraryPane.won' : 'libraryPane.lost')}
  bind:value={form.result}
/>
<FilterField
  label={formatText('libraryPane.race')}
  options={['Protoss', 'Terran', 'Zerg']}
  formatOption={formatName}
  bind:value={form.race}
/>
<FilterField
  label={formatText('libraryPane.opener')}
  title={formatText('libraryPane.openerHint')}
  placeholder={formatName('Forge Nexus')}
  bind:value={form.opener}
/>
<FilterField label={formatText('libraryPane.matchup')} options={MATCHUPS} bind:value={form.matchup} />
<FilterField label={formatText('libraryPane.map')} options={library.overview?.maps ?? []} bind:value={form.map} />
<FilterField label={formatText('libraryPane.tag')} options={library.overview?.tags ?? []} bind:value={form.tag} />
<FilterField label={formatText('libraryPane.from')} type="date" bind:value={form.from} />
<FilterField label={formatText('libraryPane.until')} type="date" bind:value={form.until} />
<div class="field">
  <span>{formatText('libraryPane.minutes')}</span>
  <span class="row">
    <input
      class="grow"
      type="number"
      min="0"
      aria-label={formatText('libraryPane.minMinutes')}
      bind:value={form.minMinutes}
    />
    {formatText('libraryPane.to')}
    <input
      class="grow"
      type="number"
      min="0"
      aria-label={formatText('libraryPane.maxMinutes')}
      bind:value={form.maxMinutes}
    />
  </span>
</div>
