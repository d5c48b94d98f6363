<script lang="ts">
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { GameReview } from './review.svelte.ts'

  const { game }: { game: GameSession } = $props()
  const review = getFeature(GameReview)
  const MARKER_PITCH_PIXELS = 20

  /** Returns the CSS offset of the marker at `frame`, moved left until it clears the markers of `laterFrames`. */
  function getOffset(frame: number, laterFrames: readonly number[]): string {
    const limits = [frame, ...laterFrames].map(
      (limit, index) => `${(100 * limit) / game.clock.lastFrame}% - ${index * MARKER_PITCH_PIXELS}px`,
    )
    return `min(${limits.join()})`
  }
  const findingsByTime = $derived(review.topFindings.toSorted((a, b) => a.frame - b.frame))
</script>

<!-- The Review tab lists the same findings for keyboard and screen reader users. -->
<div aria-hidden="true">
  {#each game.panel === 'review' ? findingsByTime : [] as finding, index (finding)}
    <span
      role="presentation"
      style:left={getOffset(
        finding.frame,
        findingsByTime.slice(index + 1).map(({ frame }) => frame),
      )}
      title="{game.formatTime(finding.frame)} {formatMessage(finding.title)}"
      onclick={() => review.playScene(finding, finding)}
    >
      {review.topFindings.indexOf(finding) + 1}
    </span>
  {/each}
</div>

<style>
  span {
    position: absolute;
    top: 2px;
    width: 18px;
    border-radius: 50%;
    background: var(--danger);
    box-shadow: 0 0 0 2px var(--pane);
    color: var(--background);
    font-size: 11px;
    font-weight: 700;
    line-height: 18px;
    text-align: center;
    translate: -50%;
    cursor: pointer;
  }
</style>
