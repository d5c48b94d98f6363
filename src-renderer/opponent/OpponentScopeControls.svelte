<script lang="ts">
  import type { OpponentReport, OpponentScope } from '../../src-preload/contract/index.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { formatText } from '../ui/format-text.ts'

  const { report, onchange }: { report: OpponentReport; onchange: (scope: OpponentScope) => void } = $props()
  const { scope, matchups, maps, startNames } = $derived(report)
  const hasSeveralGames = $derived(matchups.some(({ game }) => game !== scope.game))
  const formatOption = (name: string, gameCount: number): string => formatText('opponent.option', { name, gameCount })
</script>

{#snippet select(
  label: string,
  options: readonly string[],
  selectedIndex: number,
  getScope: (index: number) => OpponentScope,
)}
  <label class="row">
    <span class="muted">{label}</span>
    <select value={selectedIndex} onchange={({ currentTarget }) => onchange(getScope(currentTarget.selectedIndex))}>
      {#each options as option, index (index)}<option value={index}>{option}</option>{/each}
    </select>
  </label>
{/snippet}

<div class="row wrap controls">
  {@render select(
    formatText('opponent.matchup'),
    matchups.map(({ game, matchup, gameCount }) =>
      formatOption(hasSeveralGames ? `${matchup}, ${formatText('profile.gameName', { game })}` : matchup, gameCount),
    ),
    matchups.findIndex(({ game, matchup }) => game === scope.game && matchup === scope.matchup),
    (index) => ({ game: matchups[index].game, matchup: matchups[index].matchup }),
  )}
  {const mapOptions = $derived(maps.length > 1 ? [undefined, ...maps] : maps)}
  {@render select(
    formatText('opponent.map'),
    mapOptions.map((map) => (map ? formatOption(map.name, map.gameCount) : formatText('opponent.allMaps'))),
    mapOptions.findIndex((map) => map?.name === scope.map),
    (index) => ({ game: scope.game, matchup: scope.matchup, map: mapOptions[index]?.name }),
  )}
  {#if startNames.length > 0}
    {const names = $derived(startNames.map((name) => formatMessage(name)))}
    {const ownStarts = $derived([...names.keys()].filter((index) => index !== scope.opponentStart))}
    {@render select(formatText('opponent.theirStart'), names, scope.opponentStart ?? 0, (opponentStart) => ({
      ...scope,
      opponentStart,
    }))}
    {@render select(
      formatText('opponent.yourStart'),
      ownStarts.map((index) => names[index]),
      ownStarts.indexOf(scope.ownStart ?? 0),
      (index) => ({ ...scope, ownStart: ownStarts[index] }),
    )}
  {/if}
</div>

<style>
  .controls {
    gap: 8px 20px;
  }
  select {
    max-width: 260px;
  }
</style>
