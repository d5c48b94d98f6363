<script lang="ts">
  import ChevronsUp from '@lucide/svelte/icons/chevrons-up'
  import Pin from '@lucide/svelte/icons/pin'
  import type { Benchmark, BuildOrderItem } from '../../src-preload/contract/index.ts'
  import { hasTrait } from '../../src-preload/contract/shared-values.ts'
  import { messages } from '../app/messages.svelte.ts'
  import { service } from '../app/service.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText, formatName } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import SegmentedControl from '../ui/SegmentedControl.svelte'
  import SourceBadge from '../ui/SourceBadge.svelte'
  import UnitIcon from '../ui/UnitIcon.svelte'
  import { computeBuildDelays } from './build-delays.ts'

  const { game }: { game: GameSession } = $props()
  let itemFilter = $state<'key' | 'army' | 'all'>('key')
  let slot = $derived(game.player)

  let benchmark = $state.raw<Benchmark | null>(null)
  const loadBenchmark = (): unknown =>
    service.getBenchmark().then((storedBenchmark) => (benchmark = storedBenchmark), messages.reportError)
  loadBenchmark()
  const isBenchmark = $derived(benchmark?.entry.id === game.entry.id && benchmark.slot === slot)
  const benchmarkPlayer = $derived(benchmark?.entry.info.players.find((player) => player.slot === benchmark?.slot))
  const isComparable = $derived(
    !isBenchmark &&
      benchmark?.entry.info.game === game.info.game &&
      benchmarkPlayer?.race === game.findPlayer(slot)?.race,
  )

  function toggleBenchmark(): void {
    service
      .setBenchmark(isBenchmark || slot === null ? null : { id: game.entry.id, slot })
      .then(loadBenchmark, messages.reportError)
  }

  function getItemName({ kind, id }: BuildOrderItem): string {
    const { units, upgrades, techs } = game.rules
    if (kind === 'unit' || kind === 'building') return formatName(units[id].label)
    return formatName(
      (kind === 'upgrade' ? upgrades : techs).find((research) => research.id === id)?.name.replaceAll('_', ' ') ??
        `${kind} ${id}`,
    )
  }

  /**
   * Consecutive units of the same type are merged into one row. `late` is the delay against the benchmark, in frames.
   */
  const rows = $derived.by(() => {
    const rows: (BuildOrderItem & { count: number; late?: number })[] = []
    const build = game.overview.buildOrder.filter((item) => item.slot === slot)
    const delayFrames = computeBuildDelays(build, isComparable && benchmark ? benchmark.buildOrder : [])
    for (const [index, item] of build.entries()) {
      const isUnit = item.kind === 'unit' && !game.rules.units[item.id].supplyProvided
      if (isUnit && (itemFilter === 'key' || (itemFilter === 'army' && hasTrait(game.rules.units[item.id], 'worker'))))
        continue
      const lastRow = rows.at(-1)
      if (isUnit && lastRow?.kind === 'unit' && lastRow.id === item.id) lastRow.count++
      else rows.push({ ...item, count: 1, late: delayFrames[index] })
    }
    return rows
  })
  const currentRowIndex = $derived(rows.findLastIndex(({ frame }) => frame <= game.clock.frame))
</script>

<section class="section stack">
  <div class="row">
    <h3 class="grow">{formatText('label.buildOrder')}</h3>
    <SourceBadge source={game.overview.source} />
    <IconButton
      icon={Pin}
      label={formatText('gamePanel.timeOtherGamesAgainst')}
      pressed={isBenchmark}
      onclick={toggleBenchmark}
    />
  </div>
  <div class="row">
    <select class="grow" aria-label={formatText('gamePanel.whoseBuildOrder')} bind:value={slot}>
      {#each game.players as player (player.slot)}<option value={player.slot}>{player.name}</option>{/each}
    </select>
    <SegmentedControl
      label={formatText('gamePanel.whatToList')}
      bind:value={itemFilter}
      options={[
        ['key', formatText('gamePanel.tech'), formatText('gamePanel.buildingsAndResearch')],
        ['army', formatText('gamePanel.army'), formatText('gamePanel.armyUnitsToo')],
        ['all', formatText('label.all'), formatText('gamePanel.workersToo')],
      ]}
    />
  </div>
  {#if isComparable}<p class="muted small">
      {formatText('gamePanel.benchmarkHint', {
        player: benchmarkPlayer?.name ?? '',
        map: benchmark?.entry.info.map.name ?? '',
      })}
    </p>{/if}
  <ol aria-label={formatText('label.buildOrder')}>
    {#each rows as row, index (index)}
      <li>
        <button
          class="quiet item tabular-nums"
          aria-current={index === currentRowIndex}
          onclick={() => game.clock.seek(row.frame)}
        >
          <span class="muted time">{game.formatTime(row.frame)}</span>
          <span class="muted supply" title={formatText('gamePanel.supply')}>{Math.ceil(row.supply)}</span>
          {#if row.kind === 'unit' || row.kind === 'building'}
            <UnitIcon type={game.rules.units[row.id]} color={game.getPlayerColor(slot)} isDecorative />
          {:else}
            <ChevronsUp size={22} strokeWidth={1.5} color="var(--muted)" />
          {/if}
          <span class="truncate grow">{getItemName(row)}{row.count > 1 ? ` ×${row.count}` : ''}</span>
          {#if row.late !== undefined}
            {const seconds = $derived(Math.round(row.late / game.rules.framesPerSecond))}
            <span class={['muted', { late: seconds > 5 }]}>
              {formatText('gamePanel.delaySeconds', { sign: seconds < 0 ? '−' : '+', seconds: Math.abs(seconds) })}
            </span>
          {/if}
        </button>
      </li>
    {:else}
      <li class="muted">
        {game.isTracked(slot) ? formatText('gamePanel.nothingWasBuilt') : formatText('gamePanel.buildUnknown')}
      </li>
    {/each}
  </ol>
</section>

<style>
  ol {
    max-height: 300px;
    overflow-y: auto;
  }
  li {
    content-visibility: auto;
    contain-intrinsic-size: auto 24px;
  }
  button.item {
    min-height: 24px;
    padding: 0 6px;
  }
  .late {
    color: var(--warning);
  }
  .time,
  .supply {
    flex: none;
    min-width: 38px;
    text-align: right;
  }
  .supply {
    min-width: 26px;
    margin-right: 6px;
  }
</style>
