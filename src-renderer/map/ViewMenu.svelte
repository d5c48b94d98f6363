<script lang="ts">
  import Video from '@lucide/svelte/icons/video'
  import { CAMERA_MODE_KEYS, CameraFollower } from '../camera/camera-follower.svelte.ts'
  import { Layers } from '../layers/layers.svelte.ts'
  import { viewMode } from '../observer/view-mode.svelte.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import Menu from '../ui/Menu.svelte'
  import MenuGroup from '../ui/MenuGroup.svelte'
  import MenuItem from '../ui/MenuItem.svelte'
  import { flyToWholeMap } from './whole-map.ts'

  const { game }: { game: GameSession } = $props()
  const layers = getFeature(Layers)
  const follower = getFeature(CameraFollower)
</script>

<Menu width={250}>
  {#snippet button()}
    <Video size={16} color={follower.mode === 'free' ? undefined : 'var(--accent)'} />{formatText('mapView.view')}
  {/snippet}
  <MenuItem keys="F" isIndented onclick={() => flyToWholeMap(game, layers.flat)}>
    {formatText('mapView.wholeMap')}
  </MenuItem>
  <MenuItem keys="T" checked={layers.flat} onclick={() => (layers.flat = !layers.flat)}>
    {formatText('label.topDownView')}
  </MenuItem>
  {#if game.info.frames > 0}
    <MenuItem keys="J" checked={viewMode.hasObserverPanel} onclick={viewMode.toggleObserverPanel}>
      {formatText('observer.title')}
    </MenuItem>
  {/if}
  <MenuItem keys="Z" checked={false} onclick={viewMode.toggleFullScreen}>{formatText('observer.fullScreen')}</MenuItem>
  {#if game.info.frames > 0}
    <MenuGroup title={formatText('camera.label')}>
      {#each follower.availableModes as mode (mode)}
        <MenuItem
          keys={mode === 'free' ? undefined : CAMERA_MODE_KEYS[mode]}
          checked={follower.mode === mode}
          onclick={() => (follower.mode = mode)}
        >
          {formatText('camera.mode', { mode, player: game.getPlayerName(game.player) })}
        </MenuItem>
      {/each}
    </MenuGroup>
  {/if}
</Menu>
