<script lang="ts">
  import Target from '@lucide/svelte/icons/target'
  import { addServiceListener } from '../app/service.ts'
  import { addGlobalShortcuts } from '../app/shortcuts.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import { drillSchedule } from './drill-schedule.svelte.ts'
  import DrillListDialog from './DrillListDialog.svelte'

  const { openDialog } = drillSchedule
  const dueCount = $derived(drillSchedule.dueEntries.length)

  addGlobalShortcuts([{ keys: 'Mod+D', label: formatText('drill.list'), run: openDialog }])
  $effect(() => addServiceListener('refreshLibrary', drillSchedule.refresh))
  void drillSchedule.refresh()
</script>

<svelte:window onfocus={drillSchedule.refresh} />

{#if drillSchedule.entries.length > 0}
  <button class="quiet" title={formatText('drill.listHint')} onclick={openDialog}>
    <Target size={16} />{formatText('drill.list')}
    {#if dueCount > 0}<span class="due small">{formatText('drill.dueCount', { count: dueCount })}</span>{/if}
  </button>
{/if}
{#if drillSchedule.isDialogOpen}<DrillListDialog onclose={() => (drillSchedule.isDialogOpen = false)} />{/if}

<style>
  .due {
    padding: 0 7px;
    border-radius: 9px;
    background: var(--accent);
    color: var(--on-accent);
    font-weight: 600;
  }
</style>
