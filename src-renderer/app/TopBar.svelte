<script lang="ts">
  import PanelLeft from '@lucide/svelte/icons/panel-left'
  import DrillListButton from '../drills/DrillListButton.svelte'
  import ExportMenu from '../game/ExportMenu.svelte'
  import { formatReplayTitle } from '../library/describe-entry.ts'
  import LatestLossButton from '../library/LatestLossButton.svelte'
  import { library } from '../library/library.svelte.ts'
  import { profiles } from '../profile/profiles.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import logo from '../ui/logo.svg'
  import SourceBadge from '../ui/SourceBadge.svelte'
  import { app } from './app.svelte.ts'
  import HelpMenu from './HelpMenu.svelte'
  import OpenMenu from './OpenMenu.svelte'

  const { onhelp }: { onhelp: () => void } = $props()
  const isGameVisible = $derived(profiles.account === null)
  const title = $derived(app.game && formatReplayTitle(app.game.info))
</script>

<svelte:head><title>{title ? `${title} – Highground` : 'Highground'}</title></svelte:head>

<header class="row">
  <img src={logo} alt="" width="22" height="22" />
  <h1 class={{ optional: app.game }}>Highground</h1>
  {#if library.hasContent && (app.game || !app.isLibraryVisible)}
    <button
      class="quiet"
      title="{formatText('app.showHideLibrary')} (Ctrl+B)"
      aria-pressed={app.isLibraryVisible}
      onclick={() => (app.isLibraryVisible = !app.isLibraryVisible)}
    >
      <PanelLeft size={16} />{formatText('app.library')}
    </button>
  {/if}
  <LatestLossButton />
  <div class="row grow game">
    {#if app.game && isGameVisible}
      <h2 class="truncate" {title}>{title}</h2>
      {#if app.game.info.kind === 'replay'}
        <span class="muted truncate map">{app.game.info.map.name}</span>
        <span class="muted small">{formatText('label.unitsLabel')}</span>
        <SourceBadge source={app.game.overview.source} />
      {/if}
    {/if}
  </div>
  <DrillListButton />
  {#if library.hasContent}<OpenMenu />{/if}
  {#if app.game && isGameVisible}<ExportMenu game={app.game} />{/if}
  <HelpMenu {onhelp} />
</header>

<style>
  header {
    grid-area: top;
    height: 42px;
    padding: 0 10px;
    border-bottom: 1px solid var(--line);
    background: var(--pane);
  }
  header > :global(button),
  h1 {
    flex: none;
  }
  h1,
  h2 {
    font-size: 14px;
    font-weight: 600;
  }
  /* A narrow window needs the room for the game's title. */
  @media (width < 1200px) {
    .optional {
      position: absolute;
      opacity: 0;
      pointer-events: none;
    }
  }
  .game {
    justify-content: center;
  }
  .map {
    flex-shrink: 100;
    max-width: 30%;
  }
  .small {
    flex: none;
    margin: 0 -2px 0 10px;
  }
</style>
