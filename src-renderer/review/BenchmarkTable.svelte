<script lang="ts">
  import type { Benchmarks, PlayerReview, Review } from '../../src-preload/contract/index.ts'
  import { areEnemies, formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { messages } from '../app/messages.svelte.ts'
  import { service } from '../app/service.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import SourceBadge from '../ui/SourceBadge.svelte'

  const { game, result, player }: { game: GameSession; result: Review; player: PlayerReview } = $props()
  type Name = keyof Benchmarks

  /** Undefined while it loads. */
  let comparison = $state.raw<Awaited<ReturnType<typeof service.getReviewComparison>>>()
  const ownPlayer = $derived(game.findPlayer(player.slot))
  const enemies = $derived(game.players.filter((other) => ownPlayer && areEnemies(ownPlayer, other)))
  const opponent = $derived(
    enemies.length === 1 ? result.players.find(({ slot }) => slot === enemies[0].slot)?.benchmarks : null,
  )
  $effect(() => {
    service
      .getReviewComparison({ id: game.entry.id, slot: player.slot })
      .then((response) => (comparison = response), messages.reportError)
  })

  const formatValue = (name: Name, value: number | null): string =>
    value === null ? '–' : name.endsWith('Seconds') ? formatMessage({ clockSeconds: value }) : String(value)

  const columns = $derived(
    (
      [
        [formatText('benchmark.own'), player.benchmarks],
        [formatText('benchmark.opponent'), opponent],
        [formatText('benchmark.best'), comparison?.bestGames?.benchmarks],
        [formatText('benchmark.reference'), comparison?.reference?.benchmarks],
      ] as const
    ).flatMap(([title, values]) => (values ? { title, values } : [])),
  )
</script>

<div class="stack">
  {#if player.benchmarks}
    <h3 class="row">{formatText('benchmark.heading')} <SourceBadge source={result.source} /></h3>
    <table class="small tabular-nums" aria-label={formatText('benchmark.heading')}>
      <thead>
        <tr>
          <td></td>{#each columns as { title } (title)}<th scope="col">{title}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each Object.keys(player.benchmarks) as Name[] as name (name)}
          <tr>
            <th scope="row">{formatText('benchmark.name', { name })}</th>
            {#each columns as { title, values } (title)}<td>{formatValue(name, values[name])}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
    <p class="muted small" role="status">
      {comparison
        ? formatText('benchmark.note', { bestCount: comparison.bestGames?.replayIds.length ?? 0 })
        : formatText('benchmark.loading')}
      {comparison?.reference ? '' : formatText('benchmark.pinHint')}
    </p>
  {:else}
    <p class="muted">{formatText('review.untracked')}</p>
  {/if}
</div>

<style>
  div {
    padding: 12px 14px;
  }
  table {
    width: 100%;
    border-collapse: collapse;
  }
  th,
  td {
    padding: 4px 0 4px 6px;
    border-bottom: 1px solid var(--line);
    font-weight: 400;
    text-align: right;
  }
  th {
    color: var(--muted);
  }
  thead th {
    font-size: 11px;
    vertical-align: bottom;
  }
  th[scope='row'] {
    padding-left: 0;
    text-align: left;
  }
  td:first-of-type {
    font-weight: 600;
  }
</style>
