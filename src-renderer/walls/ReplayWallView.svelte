<script lang="ts">
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import SourceBadge from '../ui/SourceBadge.svelte'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import ReplayWallStatus from './ReplayWallStatus.svelte'
  import { saveCheckedPlanPicture } from './save-wall-picture.ts'
  import { WallTabState } from './wall-tab-state.svelte.ts'
  import WallActions from './WallActions.svelte'

  const { game }: { game: GameSession } = $props()
  const walls = getFeature(WallTabState)
  const { replayWall, checkedPlan, player } = $derived(walls)
  const { history, wall } = $derived(replayWall)

  function openSearch(): void {
    if (wall) walls.search.place = wall.place
    walls.openMode('find')
  }
</script>

<section class="section stack">
  <div class="row">
    <h3 class="grow truncate">
      {wall
        ? formatText('wallPanel.replayWallHeading', {
            player: game.getPlayerName(player),
            place: wall.place,
            time: game.formatTime(replayWall.fallbackFrame ?? game.clock.frame),
          })
        : game.getPlayerName(player)}
    </h3>
    <SourceBadge source={game.overview.source} />
  </div>
  <ReplayWallStatus {game} />
  {#if !replayWall.isLoading}
    <button class="primary" onclick={openSearch}>
      {wall ? formatText('wallPanel.findBestWallHere') : formatText('wallPanel.findWallStart')}
    </button>
  {/if}
  {#if checkedPlan}
    <WallActions
      onEdit={() => replayWall.editCopy()}
      onSave={() => replayWall.editablePlan && walls.savedWalls.saveWall(replayWall.editablePlan)}
      onSavePicture={() => saveCheckedPlanPicture(game, walls, checkedPlan)}
    />
  {/if}
  {#each replayWall.otherSlotsWithWalls as slot (slot)}
    <button onclick={() => (game.player = slot)}>
      <span class="truncate">{formatText('wallPanel.seePlayerWall', { player: game.getPlayerName(slot) })}</span>
    </button>
  {/each}
</section>

{#if history?.events.length}
  <section class="section stack">
    <h3>{formatText('wallPanel.history')}</h3>
    {#if history.firstEnemy !== null}
      <p class="small">
        {formatText('wallPanel.stateAtFirstEnemy', {
          isClosed: Boolean(history.closedInTime),
          time: game.formatTime(history.firstEnemy),
        })}
      </p>
    {/if}
    <ol aria-label={formatText('wallPanel.wallHistory')}>
      {#each history.events as event (event)}
        <li>
          <button
            class="quiet item small"
            aria-current={event === replayWall.latestEvent}
            onclick={() => game.clock.seek(event.frame)}
          >
            <span class="muted tabular-nums">{game.formatTime(event.frame)}</span>{formatMessage(event.message)}
          </button>
        </li>
      {/each}
    </ol>
  </section>
{/if}

<style>
  /* No text transform: the heading contains a case-sensitive player name. */
  h3 {
    font-size: 12px;
    letter-spacing: 0;
    text-transform: none;
  }
  ol {
    margin: 0 -8px;
  }
  .item {
    align-items: start;
    gap: 10px;
    font-size: 12px;
  }
  .tabular-nums {
    flex: none;
  }
</style>
