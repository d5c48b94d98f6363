<script lang="ts">
  import { PLAYBACK_SPEEDS } from '../session/playback-clock.svelte.ts'
  import { formatText } from '../ui/format-text.ts'

  let { value = $bindable() }: { value: number } = $props()
</script>

<select aria-label={formatText('playback.speed')} title={formatText('playback.speedHint')} bind:value>
  {#each PLAYBACK_SPEEDS as speed (speed)}<option value={speed}>{speed}×</option>{/each}
</select>
