<script lang="ts">
  import CameraSelect from '../camera/CameraSelect.svelte'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import PlayButton from '../timeline/PlayButton.svelte'
  import SpeedSelect from '../timeline/SpeedSelect.svelte'
  import { formatText } from '../ui/format-text.ts'
  import SourceBadge from '../ui/SourceBadge.svelte'
  import ViewButtons from './ViewButtons.svelte'

  const POINTER_IDLE_TIMEOUT_MS = 2000

  const { game }: { game: GameSession } = $props()
  const { clock } = $derived(game)
  let pointerMoveCount = $state(0)
  let isPointerIdle = $state(false)
  $effect(() => {
    void pointerMoveCount
    isPointerIdle = false
    const timer = setTimeout(() => (isPointerIdle = true), POINTER_IDLE_TIMEOUT_MS)
    return () => clearTimeout(timer)
  })
</script>

<svelte:window onpointermove={() => pointerMoveCount++} />

<div class={['floating row controls', { idle: isPointerIdle }]}>
  {#if clock.lastFrame > 0}
    <PlayButton {clock} />
    <input
      type="range"
      aria-label={formatText('observer.time')}
      aria-valuetext={game.formatTime(clock.frame)}
      min="0"
      max={clock.lastFrame}
      bind:value={clock.frame}
    />
    <SpeedSelect bind:value={clock.speed} />
    <CameraSelect {game} />
  {/if}
  <ViewButtons />
</div>

{#if game.players.length > 0}
  <p class="floating row small muted source">
    {formatText('observer.units')}<SourceBadge source={game.overview.source} />
  </p>
{/if}

<style>
  .source {
    z-index: 1;
    grid-area: map;
    place-self: end;
    margin: 6px;
    padding: 3px 8px;
  }
  .controls {
    z-index: 1;
    grid-area: map;
    place-self: start center;
    margin-top: 12px;
    padding: 6px 10px;
  }
  input {
    width: 36vw;
  }
  .idle:not(:hover, :has(:focus-visible)) {
    opacity: 0;
  }
  :global(body:has(.controls.idle:not(:hover)) canvas) {
    cursor: none;
  }
</style>
