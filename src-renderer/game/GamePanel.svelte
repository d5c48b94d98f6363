<script lang="ts">
  import { app } from '../app/app.svelte.ts'
  import { chooseFiles, readUserFile } from '../app/files.ts'
  import { messages } from '../app/messages.svelte.ts'
  import { service } from '../app/service.ts'
  import FeatureSlot from '../session/FeatureSlot.svelte'

  import Tags from '../library/Tags.svelte'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText, formatName } from '../ui/format-text.ts'
  import { formatDate } from '../ui/format.ts'
  import BuildOrder from './BuildOrder.svelte'
  import PlayerList from './PlayerList.svelte'

  const { game }: { game: GameSession } = $props()
  const { info, terrain, entry } = $derived(game.overview)

  async function loadStateFile(): Promise<void> {
    const [file] = await chooseFiles(['jsonl', 'gz', 'json'])
    if (file) await app.openGame(entry.id, { frame: game.clock.frame, stateFile: await readUserFile(file) })
  }

  function copyReplayToGameDirectory(): void {
    service
      .stageReplay({ id: entry.id })
      .then(() => messages.showSuccess(formatText('gamePanel.replayStaged')), messages.reportError)
  }

  function formatLength(): string {
    const [{ gameEndFrame }, replayTime] = [game.overview, game.formatTime(info.frames)]
    if (gameEndFrame === null) return replayTime
    return formatText('gamePanel.lengths', { gameTime: game.formatTime(gameEndFrame), replayTime })
  }
</script>

<section class="section stack">
  <div>
    <strong>{info.map.name}</strong>
    <p class="muted small">
      {info.map.width}×{info.map.height}
      {terrain.map.isPlaceholder ? '' : formatName(terrain.map.tileset)} · {formatText('gamePanel.mapFacts', {
        startCount: terrain.starts.length,
        baseCount: terrain.bases.length,
      })}
    </p>
    {#if info.kind === 'replay'}
      <p class="muted small">
        {[info.playedAt && formatDate(info.playedAt), info.gameType && formatName(info.gameType), formatLength()]
          .filter(Boolean)
          .join(' · ')}
      </p>
    {/if}
  </div>
  <div class="row tags">
    <div class="grow"><Tags {game} /></div>
    {#if info.kind === 'replay'}
      <button class="small" title={formatText('gamePanel.copyIntoGameOwn')} onclick={copyReplayToGameDirectory}>
        {formatText('gamePanel.watchInStarcraft')}
      </button>
    {/if}
  </div>
</section>

{#if game.players.length > 0}
  <PlayerList {game} />
  <BuildOrder {game} />
  <FeatureSlot {game} name="game-panel" />
{/if}

<section class="section stack">
  <h3>{formatText('label.file')}</h3>
  <p class="muted small truncate" title={entry.fileName}>
    {entry.fileName}{info.kind === 'replay'
      ? ` · ${formatText('gamePanel.version', { version: formatName(info.version ?? '') })}`
      : ''}
  </p>
  <div class="row wrap">
    {#if game.analysisKey !== entry.id}
      <button onclick={() => app.openGame(entry.id, game.clock)}>{formatText('gamePanel.backEstimate')}</button>
    {:else if info.kind === 'replay'}
      <button
        title={formatText('gamePanel.loadStatesHint')}
        onclick={() => loadStateFile().catch(messages.reportError)}
      >
        {formatText('gamePanel.loadExactStates')}
      </button>
    {/if}
    <button onclick={() => app.removeGame(game).catch(messages.reportError)}>{formatText('gamePanel.remove')}</button>
  </div>
</section>

<style>
  .tags {
    align-items: end;
  }

  .tags > button {
    flex: none;
  }
</style>
