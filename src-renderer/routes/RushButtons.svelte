<script lang="ts">
  import type { Pixel } from '../../src-preload/contract/index.ts'
  import { areEnemies } from '../../src-preload/contract/shared-values.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import { Routes } from './routes.svelte.ts'

  const { game }: { game: GameSession } = $props()
  const routes = getFeature(Routes)

  type RushRoute = readonly [label: string, from: Pixel, to: Pixel]

  const { terrain, startNames } = $derived(game.overview)
  const player = $derived(game.findPlayer(game.player))
  /** Without a player, the index of the start that the routes leave from. */
  let startIndex = $state(0)

  /** One route to each enemy's start or, for a map without a replay, to each other start. */
  const rushRoutes = $derived.by((): RushRoute[] => {
    const { starts } = terrain.map
    if (!player)
      return starts.flatMap(({ position }, index): RushRoute[] =>
        index === startIndex
          ? []
          : [
              [
                formatText('routePanel.rushBetween', { from: startNames[startIndex], to: startNames[index] }),
                starts[startIndex].position,
                position,
              ],
            ],
      )
    return game.players.flatMap((otherPlayer): RushRoute[] =>
      areEnemies(player, otherPlayer) && player.start && otherPlayer.start
        ? [[formatText('routePanel.rushTo', { player: otherPlayer.name }), player.start, otherPlayer.start]]
        : [],
    )
  })
</script>

{#if !player && startNames.length > 1}
  <label class="row">
    {formatText('routePanel.rushFrom')}
    <select class="grow" bind:value={startIndex}>
      {#each startNames as name, index (index)}<option value={index}>{name}</option>{/each}
    </select>
  </label>
{/if}
{#each rushRoutes as [label, from, to], index (index)}
  <button title={formatText('routePanel.rushHint')} onclick={() => Object.assign(routes, { from, to, via: [] })}>
    {label}
  </button>
{/each}

<style>
  button {
    padding-block: 4px;
    white-space: normal;
    overflow-wrap: anywhere;
  }
</style>
