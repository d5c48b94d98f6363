<script lang="ts">
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import LabeledProgress from '../ui/LabeledProgress.svelte'
  import SegmentedControl from '../ui/SegmentedControl.svelte'
  import SourceBadge from '../ui/SourceBadge.svelte'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { PlayerHeatmapLayer } from './player-heatmap-layer.svelte.ts'

  const { game }: { game: GameSession } = $props()
  const playerHeatmap = getFeature(PlayerHeatmapLayer)
  const { aggregate, progress, kind } = $derived(playerHeatmap)
  const playerName = $derived(game.getPlayerName(game.player))
</script>

<section class="section stack" aria-label={formatText('habits.habits')}>
  <div class="row">
    <h3 class="grow">{formatText('habits.habitsMap')}</h3>
    {#if aggregate}<SourceBadge source={aggregate.source} />{/if}
  </div>
  <SegmentedControl
    label={formatText('habits.whichHabits')}
    bind:value={playerHeatmap.kind}
    options={[
      ['off', formatText('label.off')],
      ['army', formatText('label.armyPaths'), formatText('habits.armyPathsHint', { playerName })],
      ['fights', formatText('label.fights'), formatText('habits.fightsHint', { playerName })],
    ]}
  />
  {#if progress}
    <div class="row">
      <LabeledProgress {progress} />
      <button onclick={() => (playerHeatmap.kind = 'off')}>{formatText('label.stop')}</button>
    </div>
  {:else if aggregate && kind !== 'off'}
    <p class="muted small" role="status">
      {#if aggregate.games === 1 && aggregate.notes.length === 0}
        {formatText('habits.onlyGameOnMap', { playerName })}
      {:else}
        {formatText('habits.sample', {
          count: aggregate.games,
          player: playerName,
          isAligned: Boolean(aggregate.start) && aggregate.games > 1,
        })}
      {/if}
      {#if !aggregate[kind].values.some(Boolean)}{formatText('habits.noHabits', { kind })}{/if}
    </p>
    {#each aggregate.notes as note (note)}<p class="note">{formatMessage(note)}</p>{/each}
  {/if}
</section>
