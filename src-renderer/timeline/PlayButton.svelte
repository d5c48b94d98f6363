<script lang="ts">
  import Pause from '@lucide/svelte/icons/pause'
  import Play from '@lucide/svelte/icons/play'
  import type { PlaybackClock } from '../session/playback-clock.svelte.ts'
  import { formatText } from '../ui/format-text.ts'

  const { clock }: { clock: PlaybackClock } = $props()
</script>

<button
  class="primary"
  aria-label={clock.isPlaying ? formatText('label.pause') : formatText('playback.play')}
  title={formatText('playback.playPauseHint')}
  onclick={clock.togglePlayback}
>
  {#if clock.isPlaying}<Pause size={16} fill="currentColor" />{:else}<Play size={16} fill="currentColor" />{/if}
</button>

<style>
  button {
    flex: none;
    width: 36px;
    height: 36px;
    padding: 0;
    border-radius: 50%;
  }
</style>
