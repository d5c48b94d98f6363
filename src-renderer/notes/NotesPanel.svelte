<script lang="ts">
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import SourceBadge from '../ui/SourceBadge.svelte'
  import { WallTabState } from '../walls/wall-tab-state.svelte.ts'
  import NoteEditor from './NoteEditor.svelte'
  import NoteList from './NoteList.svelte'
  import { Notes } from './notes.svelte.ts'
  import NoteToolbar from './NoteToolbar.svelte'
  import RouteTable from './RouteTable.svelte'

  const { game }: { game: GameSession } = $props()
  const walls = getFeature(WallTabState)
  const notes = getFeature(Notes)
</script>

<NoteToolbar {notes} />
{#if game.lessonStep}
  <p class="section row small muted">
    <span class="grow">{formatText('notes.onlyStepNotes')}</span>
    <button onclick={() => (game.lessonStep = null)}>{formatText('notes.showAll')}</button>
  </p>
{:else if walls.visibleMode}
  <p class="section row small muted">
    <span class="grow">{formatText('notes.wallStaysMapYou')}</span>
    <button onclick={() => walls.hideRetainedWall()}>{formatText('notes.hideIt')}</button>
  </p>
{/if}
{#if notes.comparison.rows.length > 0}
  <section class="section compared small">
    <div class="row">
      <h3 class="grow">
        {formatText('notes.routesHeading', { hasClock: game.info.frames > 0, time: game.formatTime(game.clock.frame) })}
      </h3>
      {#if game.players.length > 0}<SourceBadge source={game.overview.source} />{/if}
    </div>
    <RouteTable {game} editable />
  </section>
{/if}
{#if notes.selected}<NoteEditor {game} note={notes.selected} />{/if}
{#if notes.all.length > 0}
  <NoteList {game} />
{:else if notes.isLoaded}
  <div class="stack muted empty">
    <p>{formatText('notes.empty', { kind: game.info.kind })}</p>
    <p>{formatText('notes.drawnRouteHint')}</p>
  </div>
{:else}
  <p class="muted empty" role="status">{formatText('notes.readingTheNotes')}</p>
{/if}

<style>
  .compared {
    padding: 10px 8px 4px 14px;
  }
  .compared .row {
    margin: 0 6px 4px 0;
  }
  .empty {
    padding: 14px;
  }
  p button {
    flex: none;
  }
</style>
