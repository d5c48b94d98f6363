<script lang="ts">
  import { getDistance, isArmy, TILE_SIZE } from '../../src-preload/contract/shared-values.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import { Units } from '../units/units.svelte.ts'
  import { Routes } from './routes.svelte.ts'

  const { game }: { game: GameSession } = $props()
  const [routes, units] = [getFeature(Routes), getFeature(Units)]
  const ARMY_RADIUS_PIXELS = 12 * TILE_SIZE

  /** The types of the player's army units around the start, the most numerous first. */
  const armyTypes = $derived.by(() => {
    const { from } = routes
    const types = units.visible
      .filter(
        ({ owner, position }) => from && owner === game.player && getDistance(position, from) <= ARMY_RADIUS_PIXELS,
      )
      .filter(({ type }) => isArmy(type) && routes.routableTypes.some(({ id }) => id === type.id))
      .map(({ type }) => type.id)
    return [...Map.groupBy(types, (type) => type).values()].sort((a, b) => b.length - a.length).flat()
  })
</script>

{#if routes.group.length > 0}
  <div class="row small">
    <span class="grow muted">{formatText('route.groupSummary', { count: routes.group.length + 1 })}</span>
    <button onclick={() => (routes.group = [])}>{formatText('route.travelAlone')}</button>
  </div>
{:else if armyTypes.length > 1}
  <button onclick={() => routes.setArmy(armyTypes)}>{formatText('route.useArmy', { count: armyTypes.length })}</button>
{/if}
