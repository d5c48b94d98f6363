<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open'
  import FolderPlus from '@lucide/svelte/icons/folder-plus'
  import Play from '@lucide/svelte/icons/play'
  import { formatReplayTitle } from '../library/describe-entry.ts'
  import { library } from '../library/library.svelte.ts'
  import { createLossRequest, openLoss } from '../library/losses.ts'
  import { formatText } from '../ui/format-text.ts'
  import logo from '../ui/logo.svg'
  import { app } from './app.svelte.ts'
  import { createLatestRequest } from './latest-request.svelte.ts'
  import { service } from './service.ts'

  const newestReplays = createLatestRequest(
    () => library.overview && { filter: { kind: 'replay' as const }, offset: 0, limit: 1 },
    service.searchLibrary,
  )
  const latestEntry = $derived(newestReplays.value?.entries.at(0))
  const topPlayers = createLatestRequest(() => library.overview && { text: '', limit: 2 }, service.searchPlayers)
  /** The user's names, or else those of the player who has the most games by a clear margin. */
  const playerNames = $derived.by(() => {
    if (library.myNames.length > 0) return library.myNames
    const [first, second] = topPlayers.value ?? []
    return second && first.gameCount >= 2 * second.gameCount ? first.names : []
  })
  const latestLoss = createLossRequest(() => ({ playerNames }))
  const isLoaded = $derived(newestReplays.value && topPlayers.value && (latestLoss.value || !latestLoss.isPending))
  const suggestedDirectory = $derived(library.overview?.suggestedDirectories.at(0))
  const STEP_NUMBERS = [1, 2, 3]
</script>

<div class="welcome">
  <img src={logo} alt="" width="72" height="72" />
  <h2>{formatText('app.welcomeTitle')}</h2>
  <ol>
    {#each STEP_NUMBERS as number (number)}
      <li class="stack">
        <strong>{formatText('app.welcomeStep', { number })}</strong>
        <span class="muted">{formatText('app.welcomeStepDetail', { number })}</span>
      </li>
    {/each}
  </ol>
  <div class="next" style:visibility={isLoaded ? undefined : 'hidden'}>
    {#if latestLoss.value}
      {const loss = $derived(latestLoss.value)}
      <button class="primary" onclick={() => openLoss(loss)}>
        <Play size={16} />{formatText('app.reviewLatestLoss', {
          isOwn: library.myNames.length > 0,
          player: playerNames[0] ?? '',
        })}
      </button>
      <p class="muted small">{formatReplayTitle(loss.entry.info)} · {loss.entry.info.map.name}</p>
    {:else if latestEntry}
      <button class="primary" onclick={() => app.openGame(latestEntry.id)}>
        <Play size={16} />{formatText('app.reviewLatestGame')}
      </button>
      <p class="muted small">{formatReplayTitle(latestEntry.info)} · {latestEntry.info.map.name}</p>
    {:else if suggestedDirectory}
      <button class="primary" onclick={() => library.importDirectory(suggestedDirectory, true)}>
        <FolderPlus size={16} />{formatText('app.importMyReplays')}
      </button>
      <p class="muted small">{formatText('app.importMyReplaysDetail', { directory: suggestedDirectory })}</p>
    {:else}
      <button class="primary" onclick={app.chooseAndOpenFiles}>
        <FolderOpen size={16} />{formatText('app.openReplay')}
      </button>
      <p class="muted small">{formatText('app.welcomeHint')}</p>
    {/if}
    <div class="row" hidden={latestEntry !== undefined}>
      {#if suggestedDirectory}<button onclick={app.chooseAndOpenFiles}>{formatText('app.openReplay')}</button>{/if}
      <button onclick={library.openImportDialog}>{formatText('app.importAFolder')}</button>
      <button title={formatText('app.sampleHint')} onclick={app.openSampleGame}>
        {formatText('app.openSampleGame')}
      </button>
    </div>
  </div>
</div>

<style>
  .welcome,
  .next {
    display: grid;
    justify-items: center;
    gap: 10px;
  }
  .welcome {
    place-content: center;
    height: 100%;
    padding: 0 24px 30px;
    background: radial-gradient(ellipse at 50% 38%, #16302f, var(--background) 58%);
    text-align: center;
  }
  h2 {
    font-size: 28px;
    letter-spacing: -0.02em;
  }
  ol {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 200px));
    gap: 28px;
    margin: 14px 0 24px;
  }
  li {
    gap: 2px;
  }
  strong {
    font-size: 15px;
    font-weight: 600;
  }
  .primary {
    height: 42px;
    padding: 0 24px;
    font-size: 15px;
  }
  p {
    max-width: 560px;
    overflow-wrap: anywhere;
  }
  .row {
    margin-top: 14px;
  }
</style>
