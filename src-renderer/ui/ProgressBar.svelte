<script lang="ts">
  import type { Progress } from '../../src-preload/contract/index.ts'

  const { progress }: { progress: Progress } = $props()
  const fraction = $derived(progress.total ? progress.done / progress.total : 0)
</script>

<div role="progressbar" aria-label={progress.label} aria-valuenow={Math.round(100 * fraction)}>
  <span style:transform="scaleX({Math.max(0.04, fraction)})"></span>
</div>

<style>
  div {
    height: 4px;
    overflow: hidden;
    border-radius: 2px;
    background: var(--line);
  }
  span {
    display: block;
    height: 100%;
    background: var(--accent);
    transform-origin: left;
  }
  @media (prefers-reduced-motion: no-preference) {
    span {
      transition: transform 0.2s;
    }
  }
</style>
