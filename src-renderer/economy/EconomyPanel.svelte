<script lang="ts">
  import Download from '@lucide/svelte/icons/download'
  import { createMessage } from '../../src-main/analysis/model/message.ts'
  import {
    ARMY_CHARTS,
    IDLE_CHART,
    LARVA_CHART,
    listNotableIdleIntervals,
    RESOURCE_CHARTS,
    SUPPLY_CHART,
    WORKER_CHART,
  } from '../../src-main/presentation/economy-charts.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import IconButton from '../ui/IconButton.svelte'
  import SourceBadge from '../ui/SourceBadge.svelte'
  import { Economies } from './economies.svelte.ts'
  import RangeList from './RangeList.svelte'
  import SeriesChart from './SeriesChart.svelte'

  /** A supply block with a lower probability is described as likely. */
  const CERTAIN_BLOCK_PROBABILITY = 0.75

  const { game }: { game: GameSession } = $props()
  const economies = getFeature(Economies)
  const { economy } = $derived(economies)
  const player = $derived(economies.findPlayer(game.player))
  const frame = $derived(economies.hoveredFrame ?? game.clock.frame)
  const index = $derived(economies.findSampleIndex(frame))
  const idleIntervals = $derived(player ? listNotableIdleIntervals(player, economies.findSampleIndex) : [])
  const macroCounts = $derived(
    Map.groupBy(player?.macroAbilities.filter((use) => use.frame <= frame) ?? [], ({ kind }) => kind),
  )
</script>

{#if economy && player}
  <section class="section row small pinned">
    <div class="row wrap grow legend">
      {#each economy.players as { slot } (slot)}
        <button class="quiet compact" aria-pressed={slot === player.slot} onclick={() => (game.player = slot)}>
          <span class="swatch" style:background={game.getPlayerColor(slot)}></span>
          <span class="truncate">{game.getPlayerName(slot)}</span>
        </button>
      {/each}
    </div>
    <span class="muted tabular-nums time">{game.formatTime(frame)}</span>
    <SourceBadge source={player.series.minerals.source} />
    <IconButton icon={Download} label={formatMessage(createMessage('economy.saveCsv'))} onclick={economies.saveCsv} />
  </section>
{/if}

{#if economy && player}
  {const chartProps = $derived({ game, economy, player })}
  <section class="section stack">
    <SeriesChart {...chartProps} chart={SUPPLY_CHART} ranges={player.supplyBlocks} />
    <RangeList
      {game}
      label={createMessage('economy.supplyBlocks')}
      ranges={player.supplyBlocks}
      describeRange={({ supplyCap, probability }) =>
        createMessage('economy.supplyBlock', { supplyCap, isCertain: probability >= CERTAIN_BLOCK_PROBABILITY })}
    />
  </section>
  <section class="section stack">
    {#each RESOURCE_CHARTS as chart (chart)}<SeriesChart {...chartProps} {chart} />{/each}
  </section>
  <section class="section stack">
    <SeriesChart {...chartProps} chart={WORKER_CHART} />
    <ul aria-label={formatMessage(createMessage('economy.bases'))}>
      {#each player.bases as { position, mineralWorkers, gasWorkers }, baseIndex (position)}
        {#if mineralWorkers[index] + gasWorkers[index] > 0}
          <li>
            <button class="quiet item small tabular-nums" onclick={() => game.stage.flyToPoints([position])}>
              <span class="grow">{formatMessage(createMessage('economy.baseName', { number: baseIndex + 1 }))}</span>
              <span class="muted">
                {formatMessage(
                  createMessage('economy.baseWorkers', { minerals: mineralWorkers[index], gas: gasWorkers[index] }),
                )}
              </span>
            </button>
          </li>
        {/if}
      {/each}
    </ul>
  </section>
  <section class="section stack">
    <SeriesChart
      {...chartProps}
      chart={game.findPlayer(player.slot)?.race === 'Zerg' ? LARVA_CHART : IDLE_CHART}
      ranges={idleIntervals.filter(({ role }) => role === 'producer')}
    />
    <RangeList
      {game}
      label={createMessage('economy.idleTime')}
      ranges={idleIntervals}
      describeRange={({ type }) =>
        createMessage('economy.idleBuilding', { building: { unit: game.rules.units[type].label } })}
    />
    {#each macroCounts as [kind, uses] (kind)}
      <p class="small">{formatMessage(createMessage('economy.macroAbilityCount', { kind, count: uses.length }))}</p>
    {/each}
  </section>
  <section class="section stack">
    {#each ARMY_CHARTS as chart (chart)}<SeriesChart {...chartProps} {chart} />{/each}
    <p class="muted small">
      {formatMessage(
        player.series.minerals.source === 'recorded'
          ? createMessage('economy.recordedNote')
          : createMessage('economy.estimatedNote'),
      )}
    </p>
  </section>
{:else}
  <p class="section muted" role="status">
    {formatMessage(economy ? createMessage('economy.unknown') : createMessage('economy.loading'))}
  </p>
{/if}

<style>
  .legend {
    gap: 2px;
  }
  .legend button {
    max-width: 100%;
  }
  .time {
    flex: none;
  }
  button.item {
    min-height: 24px;
    padding: 0 6px;
  }
</style>
