<script lang="ts">
  import Pin from '@lucide/svelte/icons/pin'
  import type { Pixel } from '../../src-preload/contract/index.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import { Notes } from './notes.svelte.ts'

  interface Props {
    game: GameSession
    title: string
    color: string
    unit: number
    route: { readonly waypoints: readonly Pixel[]; readonly waypointFrames?: readonly number[] }
  }
  const { game, title, color, unit, route }: Props = $props()
  const notes = getFeature(Notes)
</script>

{#if route.waypoints.length > 1}
  <IconButton
    icon={Pin}
    label={formatText('notes.keepAsNote')}
    onclick={() =>
      notes.saveRouteAsNote(
        { text: title, color, unit: game.rules.units[unit].name, points: route.waypoints },
        route.waypointFrames,
      )}
  />
{/if}
