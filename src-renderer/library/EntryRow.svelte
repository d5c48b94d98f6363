<script lang="ts">
  import { describeFindingKind } from '../../src-main/presentation/profile-text.ts'
  import type { EventHit, LibraryEntry } from '../../src-preload/contract/index.ts'
  import { app } from '../app/app.svelte.ts'
  import { formatDate } from '../ui/format.ts'
  import { getUserOutcome, formatReplayTitle } from './describe-entry.ts'
  import { formatText } from '../ui/format-text.ts'
  import { library } from './library.svelte.ts'
  import { openEntry, openMoment } from './open-entry.ts'

  const {
    entry,
    searchText,
    onkeydown,
  }: { entry: LibraryEntry & { eventHit?: EventHit }; searchText: string; onkeydown: (event: KeyboardEvent) => void } =
    $props()
  const { id, info, seconds, tags, listedAt, fileName, eventHit } = $derived(entry)
  const outcome = $derived(getUserOutcome(entry, library.myNames))
  const races = $derived(
    formatReplayTitle({ ...info, players: info.players.map((player) => ({ ...player, name: player.race[0] })) }),
  )
</script>

<button
  class="quiet item"
  title={`${formatReplayTitle(info)}\n${fileName}`}
  {onkeydown}
  aria-current={app.game?.entry.id === id}
  onclick={() => (eventHit ? openMoment({ ...eventHit, replayId: id }) : openEntry(id, searchText))}
>
  <span class="row">
    <span class="truncate grow name">{formatReplayTitle(info)}</span>
    {#if outcome}
      <span
        class={['small outcome', { won: outcome.isWin }]}
        title={outcome.isEstimated
          ? formatText('libraryPane.estimatedOutcome', { reason: info.winner.reason })
          : undefined}
      >
        {formatText(outcome.isWin ? 'libraryPane.won' : 'libraryPane.lost')}{outcome.isEstimated ? '?' : ''}
      </span>
    {/if}
  </span>
  <span class="muted small truncate">
    {info.kind === 'map'
      ? `${info.map.width}×${info.map.height} ${info.map.tileset}`
      : `${races.replaceAll(' vs ', 'v').replaceAll(', ', '')} · ${info.map.name}`}
  </span>
  {#if eventHit}
    {const { field, text } = $derived(eventHit)}
    <span class="truncate tabular-nums last hit">
      {formatText('libraryPane.eventHit', {
        field,
        time: { clockSeconds: eventHit.seconds },
        text: field === 'finding' ? describeFindingKind(text) : field === 'chat' ? text : { unit: text },
      })}
    </span>
  {:else}
    <span class="muted truncate tabular-nums last">
      {[
        formatDate(listedAt),
        seconds > 0 && formatText('libraryPane.duration', { minutes: Math.max(1, Math.round(seconds / 60)) }),
        ...tags.map((tag) => `#${tag}`),
      ]
        .filter(Boolean)
        .join(' · ')}
    </span>
  {/if}
</button>

<style>
  button.item {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    gap: 0;
    height: 60px;
    padding-block: 0;
    line-height: 1.35;
  }
  .name {
    font-weight: 500;
  }
  .last {
    font-size: 11px;
  }
  .outcome {
    flex: none;
    color: var(--danger);
  }
  .won,
  .hit {
    color: var(--accent);
  }
</style>
