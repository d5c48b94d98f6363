<script lang="ts">
  import type { WallToolData } from '../../src-preload/contract/index.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import LabeledProgress from '../ui/LabeledProgress.svelte'
  import SegmentedControl from '../ui/SegmentedControl.svelte'
  import SourceBadge from '../ui/SourceBadge.svelte'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { WallTabState } from './wall-tab-state.svelte.ts'
  import WallSearchOptions from './WallSearchOptions.svelte'
  import FoundWallCard from './FoundWallCard.svelte'

  const { game, toolData }: { game: GameSession; toolData: WallToolData } = $props()
  const walls = getFeature(WallTabState)
  const search = $derived(walls.search)
  const { progress, result, errorMessage, place, replayState } = $derived(search)
  const lateness = $derived(search.selectedWall?.lateness)
</script>

<section class="section stack">
  <SegmentedControl
    label={formatText('wallPanel.where')}
    bind:value={
      () => (typeof place === 'string' ? place : 'point'),
      (placeOption) => (search.place = placeOption === 'point' ? null : placeOption)
    }
    options={[
      ['main', formatText('label.main')],
      ['natural', formatText('label.natural')],
      ['point', formatText('wallPanel.pointAtIt'), formatText('wallPanel.clickAnyPassageMap')],
    ]}
  />
  {#if search.isForSelectedPlayer && (replayState || game.clock.frame > 0)}
    <label class="row small" title={formatText('wallPanel.useReplayStateHint')}>
      <input
        type="checkbox"
        bind:checked={() => search.frame !== null, (isChecked) => (search.frame = isChecked ? game.clock.frame : null)}
      />
      {formatText('wallPanel.useReplayState', { time: game.formatTime(search.frame ?? game.clock.frame) })}
    </label>
    {#if replayState && replayState.frame !== game.clock.frame}
      <button onclick={() => (search.frame = game.clock.frame)}>
        {formatText('wallPanel.searchFromTimeInstead', { time: game.formatTime(game.clock.frame) })}
      </button>
    {/if}
  {/if}
  <WallSearchOptions {game} {toolData} />
</section>

<section class="section stack" aria-label={formatText('wallPanel.foundWalls')} aria-busy={progress !== null}>
  {#if progress}
    <div class="row">
      <LabeledProgress {progress} />
      <button onclick={search.stopSearch}>{formatText('label.stop')}</button>
    </div>
  {:else if !place}
    <p class="muted">{formatText('wallPanel.choosePassageHint')}</p>
  {:else if errorMessage || !result?.complete}
    <p class="note" role="status">
      {#if result?.status === 'timeout'}<strong>{formatText('wallPanel.outOfTime')}</strong>{/if}
      {errorMessage ?? (result && formatMessage(result.message))}
    </p>
    <button onclick={search.startSearch}>{formatText('wallPanel.searchAgain')}</button>
  {:else if result.status === 'none'}
    <p role="status">
      {#if result.place}<strong>{formatText('wallPanel.noneExists')}</strong>{/if}
      {formatMessage(result.message)}
    </p>
    {#if result.place}
      <p class="muted small">{formatText('wallPanel.noneExistsHint')}</p>
    {/if}
  {:else}
    <p class="small" role="status">{formatMessage(result.message)}</p>
  {/if}
  {#if search.walls.length > 1}
    <SegmentedControl
      label={formatText('wallPanel.whichOfThem')}
      bind:value={search.selectedIndex}
      options={search.walls.map((_, index) => [index, index ? `${index + 1}` : formatText('wallPanel.best')])}
    />
  {/if}
  {#if lateness}
    <p class={lateness.tooLate ? 'note' : 'small'}>
      {formatMessage(lateness.message)}
      <SourceBadge source={lateness.source} />
    </p>
  {/if}
  {#if search.selectedWall}<FoundWallCard {game} wall={search.selectedWall} />{/if}
</section>
