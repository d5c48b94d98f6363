<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left'
  import ChevronRight from '@lucide/svelte/icons/chevron-right'
  import { lightenForDarkBackground } from '../../src-main/presentation/display-list/colors.ts'
  import { ROUTE_COLORS } from '../../src-main/presentation/marks/route-marks.ts'
  import FightCard from '../fights/FightCard.svelte'
  import RouteCard from '../routes/RouteCard.svelte'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText, formatName } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import SegmentedControl from '../ui/SegmentedControl.svelte'
  import SourceBadge from '../ui/SourceBadge.svelte'
  import ReplayWallStatus from '../walls/ReplayWallStatus.svelte'
  import { WallTabState } from '../walls/wall-tab-state.svelte.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { MOMENT_KINDS } from './moment-kinds.ts'
  import { Moments } from './moments.svelte.ts'

  const { game }: { game: GameSession } = $props()
  const moments = getFeature(Moments)
  const walls = getFeature(WallTabState)
  const EMPTY_MESSAGES = {
    all: formatText('momentList.nothingStandsOutGame'),
    fights: formatText('momentList.noFightsWereFound'),
    mistakes: formatText('momentList.noMistakes'),
  }
</script>

<div class="row head pinned">
  <div class="grow">
    <SegmentedControl
      label={formatText('momentList.whichMoments')}
      bind:value={moments.filter}
      options={[
        ['all', formatText('label.all')],
        ['fights', formatText('label.fights')],
        ['mistakes', formatText('momentList.mistakes'), formatText('momentList.costlyMovesLeakingWalls')],
      ]}
    />
  </div>
  <IconButton
    icon={ChevronLeft}
    label={formatText('momentList.previousMoment')}
    keys="["
    onclick={() => moments.goToAdjacentMoment(-1)}
  />
  <IconButton
    icon={ChevronRight}
    label={formatText('momentList.nextMoment')}
    keys="]"
    onclick={() => moments.goToAdjacentMoment(1)}
  />
</div>

{#if moments.all === null}
  <p class="muted empty" role="status">{formatText('momentList.lookingThroughGame')}</p>
{:else if moments.filtered.length === 0}
  <p class="muted empty">
    {game.trackedPlayers.length > 0 ? EMPTY_MESSAGES[moments.filter] : formatText('momentList.noUnits')}
  </p>
{:else}
  <ol aria-label={formatText('momentList.moments')}>
    {#each moments.filtered as moment (moment)}
      {const { icon: Icon, name, isMistake } = $derived(MOMENT_KINDS[moment.kind])}
      {const isSelected = $derived(moment === moments.selected)}
      <li {@attach (item) => void (isSelected && item.scrollIntoView({ block: 'nearest' }))}>
        <button class="quiet item" aria-current={isSelected} onclick={() => moments.goToMoment(moment)}>
          <Icon
            size={16}
            color={isMistake ? 'var(--warning)' : lightenForDarkBackground(game.getPlayerColor(moment.player))}
          />
          <span class="grow">
            <span class={['small tabular-nums kind', { mistake: isMistake }]}>
              {game.formatTime(moment.frame)} · {name}
            </span>
            {formatMessage(moment.message)}
          </span>
        </button>
        {#if isSelected && moment.costlyMove}
          {const { went: actualRoute, suggested: suggestedRoute, couldHaveKnown, unit } = $derived(moment.costlyMove)}
          <div class="stack compared">
            <RouteCard
              {game}
              {unit}
              title={formatText('label.wayWent')}
              color={ROUTE_COLORS.short}
              dashed
              route={actualRoute}
            />
            <RouteCard
              {game}
              {unit}
              title={formatText('label.suggested')}
              color={ROUTE_COLORS.safe}
              route={suggestedRoute}
            />
            <p class="muted small">
              {formatText('momentList.moveBasis', { unit: formatName(game.rules.units[unit].label), couldHaveKnown })}
            </p>
          </div>
        {:else if isSelected && moment.kind === 'fight'}
          <div class="compared"><FightCard {game} frame={moment.frame} position={moment.position} /></div>
        {:else if isSelected && walls.visibleMode}
          <div class="stack compared">
            <ReplayWallStatus {game} />
            <button onclick={() => walls.openMode('real')}>{formatText('momentList.openWallTab')}</button>
          </div>
        {/if}
      </li>
    {/each}
  </ol>
  <p class="row muted small empty">
    {formatText('momentList.theseMomentsAre')}
    <SourceBadge source={moments.filtered[0].source} />
  </p>
{/if}

<style>
  .head {
    gap: 2px;
    padding: 8px 8px 6px 10px;
  }
  .empty {
    padding: 14px;
  }
  ol {
    padding: 0 6px;
  }
  li {
    scroll-margin-top: 46px;
  }
  button.item {
    align-items: start;
    gap: 10px;
    overflow-wrap: anywhere;
  }
  button :global(svg) {
    margin-top: 3px;
  }
  .kind {
    display: block;
    color: var(--muted);
  }
  .mistake {
    color: var(--warning);
  }
  .compared {
    padding: 8px 6px;
  }
</style>
