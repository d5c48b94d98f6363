<script lang="ts">
  import type { ChatEntry } from './chat.svelte.ts'

  const { entry }: { entry: ChatEntry } = $props()
</script>

<span><bdi style:color={entry.color}>{entry.sender}</bdi> <bdi>{entry.text}</bdi></span>

<style>
  span {
    overflow-wrap: anywhere;
  }
  bdi:first-child {
    font-weight: 600;
  }
</style>
