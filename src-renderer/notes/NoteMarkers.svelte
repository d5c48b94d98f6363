<script lang="ts">
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { Notes } from './notes.svelte.ts'

  const { game }: { game: GameSession } = $props()
  const notes = getFeature(Notes)

  /**
   * One SVG path per color, with overlapping spans merged. Each color has its own row, so that paths do not occlude
   * each other.
   */
  const colorRows = $derived.by(() => {
    const intervalsByColor: Record<string, number[]> = {}
    for (const { span, color } of notes.sortedByTime) {
      if (!span) continue
      const bounds = (intervalsByColor[color] ??= [])
      const lastIndex = bounds.length - 1
      if (span[0] <= bounds[lastIndex]) bounds[lastIndex] = Math.max(bounds[lastIndex], span[1])
      else bounds.push(span[0], span[1])
    }
    const toSvgPath = (bounds: number[]): string =>
      bounds.map((frame, index) => (index % 2 ? `H${frame}` : `M${frame} 0`)).join('')
    return Object.entries(intervalsByColor).map(([color, bounds]) => [color, toSvgPath(bounds)])
  })
</script>

<!-- The Notes panel lists the same notes for keyboard and screen reader users. -->
<svg aria-hidden="true" data-testid="note-marks" viewBox="0 0 {game.clock.lastFrame} 24" preserveAspectRatio="none">
  {#each colorRows as [color, path], rowIndex (color)}
    <path d={path} stroke={color} transform="translate(0 {22 - 4 * (rowIndex % 6)})" />
  {/each}
</svg>

<style>
  svg {
    position: absolute;
    bottom: 0;
    width: 100%;
    height: 24px;
  }
  path {
    stroke-linecap: round;
    stroke-width: 3px;
    vector-effect: non-scaling-stroke;
  }
</style>
