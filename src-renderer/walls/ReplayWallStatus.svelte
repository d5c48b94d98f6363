<script lang="ts">
  import { describeGap, findFrameGap } from '../../src-main/analysis/model/unit-coverage.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { formatText } from '../ui/format-text.ts'
  import { WallTabState } from './wall-tab-state.svelte.ts'
  import WallCheckCard from './WallCheckCard.svelte'

  const { game }: { game: GameSession } = $props()
  const walls = getFeature(WallTabState)
  const { replayWall, checkedPlan, player } = $derived(walls)
  const { fallbackFrame, latestEvent } = $derived(replayWall)
  const frameGap = $derived(findFrameGap(game.overview, game.clock.frame))
</script>

{#if frameGap}
  <p class="note">{formatMessage(describeGap(frameGap))}</p>
{:else if checkedPlan}
  {#if fallbackFrame !== null}
    <p class="row small">
      <span class="grow muted">
        {formatText('wallPanel.noWallAtTime', { time: game.formatTime(game.clock.frame) })}
      </span>
      <button class="compact" onclick={() => game.clock.seek(fallbackFrame)}>
        {formatText('wallPanel.goToTime', { time: game.formatTime(fallbackFrame) })}
      </button>
    </p>
  {:else if latestEvent?.kind === 'lifted'}
    <p class="note">{game.formatTime(latestEvent.frame)}: {formatMessage(latestEvent.message)}</p>
  {/if}
  <WallCheckCard {game} {checkedPlan} onApply={(fix) => replayWall.editCopy(fix)} />
{:else if replayWall.isLoading || replayWall.wall}
  <p class="muted" role="status">{formatText('wallPanel.checkingTheWall')}</p>
{:else if !game.isTracked(player)}
  <p class="muted">{formatText('wallPanel.buildUnknown', { player: game.getPlayerName(player) })}</p>
{:else}
  <p class="muted">{formatText('wallPanel.playerBuiltNoWall', { player: game.getPlayerName(player) })}</p>
{/if}
