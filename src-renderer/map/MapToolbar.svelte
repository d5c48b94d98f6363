<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye'
  import { Layers } from '../layers/layers.svelte.ts'
  import LayersMenu from '../layers/LayersMenu.svelte'
  import { untrack } from 'svelte'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import { addCameraShortcuts } from './camera-shortcuts.ts'
  import ViewMenu from './ViewMenu.svelte'

  const { game }: { game: GameSession } = $props()
  const layers = getFeature(Layers)
  addCameraShortcuts(
    untrack(() => game),
    layers,
  )
</script>

<div class="bar row">
  {#if game.players.length > 0}
    <label class="row player" title={formatText('mapView.viewpointHint')}>
      <span class="swatch" style:background={game.getPlayerColor(game.player)}></span>
      <select aria-label={formatText('label.pointOfView')} bind:value={game.player}>
        {#each game.players as { slot, name } (slot)}<option value={slot}>{name}</option>{/each}
      </select>
    </label>
    <button
      class="quiet"
      title="{formatText('mapView.onlyWhatPlayerKnew')} (K)"
      aria-pressed={layers.known}
      onclick={() => (layers.known = !layers.known)}
    >
      <Eye size={16} /><span class="truncate">{formatText('mapView.whatTheyKnew')}</span>
    </button>
  {/if}
  <span class="grow"></span>
  <ViewMenu {game} />
  <LayersMenu {game} />
</div>

<style>
  .bar {
    gap: 6px;
    padding: 5px 8px 5px 12px;
    border-bottom: 1px solid var(--line);
    background: var(--pane);
  }
  .bar :global(select) {
    text-overflow: ellipsis;
  }
  .player {
    flex: none;
  }
  .player select {
    max-width: 150px;
  }
</style>
