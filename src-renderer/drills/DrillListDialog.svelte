<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2'
  import type { Drill } from '../../src-preload/contract/index.ts'
  import { formatClock, formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { app } from '../app/app.svelte.ts'
  import { messages } from '../app/messages.svelte.ts'
  import { service } from '../app/service.ts'
  import { formatReplayTitle } from '../library/describe-entry.ts'
  import Dialog from '../ui/Dialog.svelte'
  import { formatText } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import { DrillMode, openDrill } from './drill-mode.svelte.ts'
  import { drillSchedule } from './drill-schedule.svelte.ts'
  import { formatDrillTitle, formatDueTime } from './drill-text.ts'

  const { onclose }: { onclose: () => void } = $props()
  const { game } = $derived(app)

  function startDrill(replayId: string, drill: Drill): void {
    void openDrill(replayId, drill)
    onclose()
  }
</script>

<Dialog title={formatText('drill.list')} width={540} {onclose}>
  <p class="muted">{formatText('drill.introduction')}</p>
  {#if drillSchedule.entries.length > 0}
    <h3>{formatText('drill.missed')}</h3>
    <ul aria-label={formatText('drill.missed')}>
      {#each drillSchedule.entries as scheduled (scheduled.replayId + scheduled.drill.id)}
        {const { replayId, drill, dueAt, entry, seconds } = $derived(scheduled)}
        <li class="row">
          <button class="quiet item" onclick={() => startDrill(replayId, drill)}>
            <span class="grow text">
              {formatDrillTitle(drill)}
              <span class="muted small truncate">
                {formatClock({ framesPerSecond: 1 }, seconds)} ·
                {formatReplayTitle(entry.info)} · {entry.info.map.name}
              </span>
            </span>
            <span class={['small', drillSchedule.dueEntries.includes(scheduled) ? 'due' : 'muted']}>
              {formatDueTime(dueAt)}
            </span>
          </button>
          <IconButton
            icon={Trash}
            label={formatText('drill.remove')}
            onclick={() =>
              service.removeDrillAttempts({ replay: replayId, drillId: drill.id }).catch(messages.reportError)}
          />
        </li>
      {/each}
    </ul>
  {/if}
  {#if game && game.player !== null}
    {const heading = $derived(formatText('drill.inThisGame', { player: game.getPlayerName(game.player) }))}
    <h3 style:text-transform="none">{heading}</h3>
    {#await game.features.get(DrillMode).listDrills(game.player)}
      <p class="muted" role="status">{formatText('drill.loading')}</p>
    {:then drills}
      {#if drills.length === 0}<p class="muted">{formatText('drill.noneInGame')}</p>{/if}
      <ul aria-label={heading}>
        {#each drills as { drill, situation } (drill.id)}
          <li>
            <button class="quiet item" onclick={() => startDrill(game.entry.id, drill)}>
              <span class="grow text">
                {formatDrillTitle(drill)}
                <span class="muted small truncate">{formatMessage(situation)}</span>
              </span>
              <span class="muted small tabular-nums">{game.formatTime(drill.frame)}</span>
            </button>
          </li>
        {/each}
      </ul>
    {/await}
  {:else}
    <p class="muted">{formatText('drill.openGame')}</p>
  {/if}
</Dialog>

<style>
  ul {
    max-height: 45vh;
    overflow-y: auto;
  }
  .text {
    display: grid;
    min-width: 0;
  }
  .due {
    color: var(--accent);
    font-weight: 600;
  }
</style>
