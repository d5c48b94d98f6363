<script lang="ts">
  import { getSafeRouteTitle } from './route-legend.ts'
  import Download from '@lucide/svelte/icons/download'
  import { ROUTE_COLORS } from '../../src-main/presentation/marks/route-marks.ts'
  import type { Route } from '../../src-preload/contract/index.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import SegmentedControl from '../ui/SegmentedControl.svelte'
  import SourceBadge from '../ui/SourceBadge.svelte'
  import UndoRedo from '../ui/UndoRedo.svelte'
  import UnitSelect from '../ui/UnitSelect.svelte'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { formatText, formatName } from '../ui/format-text.ts'
  import GroupControls from './GroupControls.svelte'
  import RouteCard from './RouteCard.svelte'
  import RouteOptions from './RouteOptions.svelte'
  import { Routes } from './routes.svelte.ts'
  import RushButtons from './RushButtons.svelte'

  const { game }: { game: GameSession } = $props()
  const routes = getFeature(Routes)
  const { safeRoute, shortestRoute, suggestion } = $derived(routes)
  const peakDanger = $derived(
    Math.max(
      0,
      ...[safeRoute, shortestRoute, suggestion?.went, suggestion?.safe].flatMap((route) => route?.danger ?? []),
    ),
  )

  /**
   * Removes the notes that `route` shares with the safe route, such as a moved goal, so that they appear only on the
   * first card.
   */
  const omitSharedNotes = (route: Route): Route => ({
    ...route,
    notes: route.notes.filter((note) => !safeRoute?.notes.map(formatMessage).includes(formatMessage(note))),
  })
</script>

<section class="section stack">
  <div class="row">
    <div class="grow">
      <UnitSelect label={formatText('label.unit')} types={routes.routableTypes} bind:value={routes.unit} />
    </div>
    <UndoRedo history={routes.history.edits} onaction={(action) => routes.history[action]()} />
  </div>
  <GroupControls {game} />
  <SegmentedControl
    label={formatText('routePanel.whatClickPlaces')}
    bind:value={routes.mode}
    options={[
      ['ends', formatText('routePanel.aToB'), formatText('routePanel.placeStartGoalHint')],
      ['via', formatText('routePanel.via'), formatText('routePanel.addViaPointsHint')],
      ['zone', formatText('routePanel.noGo'), formatText('routePanel.paintDoNotEnter')],
      ['whatIf', formatText('routePanel.whatIf'), formatText('routePanel.placeEnemyNotThere')],
    ]}
  />
  {#if routes.mode === 'whatIf'}<UnitSelect
      label={formatText('routePanel.enemy')}
      types={routes.armedTypes}
      bind:value={routes.whatIfType}
    />{/if}
</section>

<section class="section stack">
  {#if safeRoute && shortestRoute}
    <div class="row">
      <h3 class="grow">
        {game.info.frames > 0
          ? formatText('route.leaving', { time: game.formatTime(routes.departure.frame) })
          : formatText('routePanel.bareMap')}
      </h3>
      {#if game.players.length > 0}<SourceBadge source={game.overview.source} />{/if}
    </div>
    <RouteCard
      {game}
      {peakDanger}
      unit={routes.unit}
      unitCount={routes.group.length + 1}
      title={getSafeRouteTitle(safeRoute)}
      color={ROUTE_COLORS.safe}
      route={safeRoute}
      departureChart={routes.departureChart}
    />
    {#if shortestRoute.status !== 'none'}
      <RouteCard
        {game}
        {peakDanger}
        unit={routes.unit}
        unitCount={routes.group.length + 1}
        title={formatText('label.shortestRoute')}
        color={ROUTE_COLORS.short}
        dashed
        route={omitSharedNotes(shortestRoute)}
      />
    {/if}
    {#each safeRoute.alternatives as route, index (index)}
      <RouteCard
        {game}
        {peakDanger}
        unit={routes.unit}
        unitCount={routes.group.length + 1}
        title={formatText('label.otherWayNumber', { number: index + 1 })}
        color={ROUTE_COLORS.other}
        route={omitSharedNotes(route)}
      />
    {/each}
  {:else if suggestion}
    {const { move, went: actualRoute, safe: safeRoute } = $derived(suggestion)}
    <div class="row">
      <h3 class="grow">{formatText('routePanel.armyMoveNow')}</h3>
      <SourceBadge source={move.source} />
    </div>
    <p class="muted small">
      {formatText('routePanel.moveBasis', {
        count: move.count,
        player: game.getPlayerName(game.player),
        unit: formatName(game.rules.units[move.type].label),
      })}
    </p>
    <RouteCard
      {game}
      {peakDanger}
      unit={move.type}
      unitCount={move.count}
      title={formatText('label.suggested')}
      color={ROUTE_COLORS.safe}
      route={safeRoute}
    />
    <RouteCard
      {game}
      {peakDanger}
      unit={move.type}
      unitCount={move.count}
      title={formatText('routePanel.wayGoes')}
      color={ROUTE_COLORS.short}
      dashed
      route={actualRoute}
    />
  {:else if routes.from}
    <p class="muted">{routes.to ? formatText('routePanel.planning') : formatText('routePanel.nowClickGoal')}</p>
  {:else}
    <p class="muted">
      {formatText('routePanel.introduction')}
      {#if game.player !== null && routes.isSuggestionEnabled}{formatText('routePanel.suggestionHint', {
          player: game.getPlayerName(game.player),
        })}{/if}
    </p>
  {/if}
  {#if !routes.from}<RushButtons {game} />{/if}
  {#if !routes.isEmpty}
    <div class="row">
      <button
        class="primary grow"
        title={formatText('routePanel.saveSafeRouteJson')}
        disabled={!safeRoute}
        onclick={routes.exportRoute}
      >
        <Download size={15} />{formatText('routePanel.export')}
      </button>
      <button title={formatText('routePanel.clearHint')} onclick={() => routes.clear()}>
        {formatText('label.clear')}
      </button>
    </div>
  {/if}
</section>

<RouteOptions {game} />
