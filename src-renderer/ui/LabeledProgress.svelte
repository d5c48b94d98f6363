<script lang="ts">
  import type { Progress } from '../../src-preload/contract/index.ts'
  import ProgressBar from './ProgressBar.svelte'

  /** `width` is in CSS pixels. If omitted, the component fills the rest of its row. */
  const { progress, width }: { progress: Progress; width?: number } = $props()
</script>

<div class="stack muted small" style:flex={width ? `0 0 ${width}px` : 1}>
  <span class="truncate">{progress.label}…</span>
  <ProgressBar {progress} />
</div>

<style>
  .stack {
    gap: 4px;
  }
</style>
