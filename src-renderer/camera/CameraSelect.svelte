<script lang="ts">
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import { CameraFollower } from './camera-follower.svelte.ts'

  const { game }: { game: GameSession } = $props()
  const follower = getFeature(CameraFollower)
</script>

<select
  class="grow truncate"
  aria-label={formatText('camera.label')}
  title={formatText('camera.hint')}
  bind:value={follower.mode}
>
  {#each follower.availableModes as mode (mode)}
    <option value={mode}>{formatText('camera.mode', { mode, player: game.getPlayerName(game.player) })}</option>
  {/each}
</select>
