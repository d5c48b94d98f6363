<script lang="ts">
  import Check from '@lucide/svelte/icons/check'
  import { describeTurningPoint, toPercent } from '../../src-main/presentation/review-text.ts'
  import type { PlayerReview, Review } from '../../src-preload/contract/index.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import SourceBadge from '../ui/SourceBadge.svelte'
  import FindingCard from './FindingCard.svelte'
  import NextSteps from './NextSteps.svelte'
  import { createEventScene } from './review-scenes.ts'
  import { GameReview } from './review.svelte.ts'

  const { game, result, player }: { game: GameSession; result: Review; player: PlayerReview } = $props()
  const review = getFeature(GameReview)
  const { turningPoint } = $derived(result)
  const otherFindings = $derived(review.findings.filter((finding) => !review.topFindings.includes(finding)))
  const STRENGTH_SECONDS = 15

  /** Converts a probability of the turning point's side to a percentage for this player. */
  function toOwnPercent(probability: number): number {
    const isOwnSide = game.findPlayer(turningPoint?.player ?? null)?.team === game.findPlayer(player.slot)?.team
    return isOwnSide ? toPercent(probability) : 100 - toPercent(probability)
  }
</script>

<p class="summary" data-testid="review-summary">
  {player.summary.map((sentence) => formatMessage(sentence)).join(' ')}
</p>

{#snippet mistakes()}
  {#if review.topFindings.length > 0}
    <section class="stack">
      <h3>{formatText('review.topFindings')}</h3>
      <ol class="stack" aria-label={formatText('review.topFindings')}>
        {#each review.topFindings as finding, index (finding)}<FindingCard {game} {finding} rank={index + 1} />{/each}
      </ol>
      {#if otherFindings.length > 0}
        <details open={otherFindings.some((finding) => finding === review.selected) || undefined}>
          <summary class="small">{formatText('review.otherFindingCount', { count: otherFindings.length })}</summary>
          <ol class="stack" aria-label={formatText('review.otherFindings')}>
            {#each otherFindings as finding (finding)}<FindingCard {game} {finding} />{/each}
          </ol>
        </details>
      {/if}
    </section>
  {/if}
{/snippet}

<!-- A winner reads first how the game was won. -->
{#if player.result !== 'win'}{@render mistakes()}{/if}

{#if turningPoint}
  {const { frame, endFrame, position, probabilityBefore, probabilityAfter } = $derived(turningPoint)}
  <section>
    <h3>{formatText('review.turningPoint')}</h3>
    <button
      class="quiet item"
      aria-current={review.selected === turningPoint}
      onclick={() =>
        review.playScene(turningPoint, createEventScene(frame, endFrame, position, { code: 'review.turningPoint' }))}
    >
      <span class="grow">
        <strong class="tabular-nums">
          {game.formatTime(frame)} · {formatText('review.swing', {
            before: toOwnPercent(probabilityBefore),
            after: toOwnPercent(probabilityAfter),
          })}
        </strong>
        {formatMessage(describeTurningPoint(turningPoint, review.topFindings))}
      </span>
    </button>
  </section>
{/if}

{#if player.strengths.length > 0}
  <section>
    <h3>{formatText('review.strengths')}</h3>
    <ul aria-label={formatText('review.strengths')}>
      {#each player.strengths as strength (strength)}
        {const { frame, position, message } = $derived(strength)}
        <li>
          {#if frame === null}
            <p class="row strength"><Check size={14} color="var(--accent)" />{formatMessage(message)}</p>
          {:else}
            <button
              class="quiet item strength"
              aria-current={review.selected === strength}
              onclick={() =>
                review.playScene(
                  strength,
                  createEventScene(
                    frame,
                    frame + STRENGTH_SECONDS * game.rules.framesPerSecond,
                    position,
                    { code: 'review.strengths' },
                    'advice',
                  ),
                )}
            >
              <Check size={14} color="var(--accent)" />
              <span class="grow">
                <span class="muted tabular-nums">{game.formatTime(frame)}</span>
                {formatMessage(message)}
              </span>
            </button>
          {/if}
        </li>
      {/each}
    </ul>
  </section>
{/if}

{#if player.result === 'win'}{@render mistakes()}{/if}

<section class="stack end">
  <h3>{formatText('review.nextSteps')}</h3>
  <NextSteps {game} playerSlot={player.slot} />
  <p class="row muted small">{formatText('review.basis')} <SourceBadge source={result.source} /></p>
</section>

<style>
  .summary {
    padding: 10px 14px 0;
    overflow-wrap: anywhere;
  }
  section {
    padding: 14px 10px 0;
  }
  .end {
    padding-bottom: 14px;
  }
  h3,
  summary,
  .end p {
    padding-left: 4px;
  }
  ol {
    gap: 6px;
  }
  strong {
    display: block;
    font-weight: 600;
  }
  button.item,
  .strength {
    align-items: start;
    gap: 8px;
    padding: 5px 4px;
    border: 0;
    overflow-wrap: anywhere;
  }
  .strength :global(svg) {
    margin-top: 3px;
  }
</style>
