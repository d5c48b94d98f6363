<script lang="ts">
  import Play from '@lucide/svelte/icons/play'
  import { describeImpact } from '../../src-main/presentation/review-text.ts'
  import type { Finding } from '../../src-preload/contract/index.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import FightCard from '../fights/FightCard.svelte'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import { GameReview } from './review.svelte.ts'
  import FindingDrillButton from '../drills/FindingDrillButton.svelte'

  /** `rank` is set for a top finding. The first of them is open until the user selects something. */
  const { game, finding, rank }: { game: GameSession; finding: Finding; rank?: number } = $props()
  const review = getFeature(GameReview)
  const { confidence } = $derived(finding)
  const isSelected = $derived(review.selected === finding)
  const isWatched = $derived(isSelected && review.hasPlayedSelection)
  const isOpen = $derived(isSelected || (rank === 1 && review.selected === null))
</script>

<li class={{ selected: isSelected }} {@attach (item) => void (isSelected && item.scrollIntoView({ block: 'nearest' }))}>
  <button class="quiet item" aria-expanded={isOpen} onclick={() => review.playScene(finding, finding)}>
    {#if rank}<span class="rank">{rank}</span>{/if}
    <span class="grow">
      <strong>{formatMessage(finding.title)}</strong>
      <span class="small muted tabular-nums">
        {game.formatTime(finding.frame)} ·
        <span class={confidence} title={formatText('review.confidenceHint', { confidence })}>
          {formatText('review.confidence', { confidence })}
        </span>
      </span>
    </span>
    <span class="impact tabular-nums" title={finding.impact === null ? undefined : formatText('review.impactHint')}>
      {formatMessage(describeImpact(finding))}
    </span>
  </button>
  {#if isOpen}
    <div class="stack small body">
      <p>{formatMessage(finding.message)}</p>
      <p class="advice"><b>{formatText('review.instead')}</b> {formatMessage(finding.advice)}</p>
      <div class="row actions">
        <button class={{ primary: !isWatched }} onclick={() => review.playScene(finding, finding)}>
          <Play size={13} fill="currentColor" />{formatText('review.watch', { isRepeat: isWatched })}
        </button>
        <FindingDrillButton {finding} index={review.result?.findings.indexOf(finding)} isPrimary={isWatched} />
      </div>
      {#if isWatched && finding.kind === 'fight' && finding.position}
        <FightCard {game} frame={finding.frame} position={finding.position} player={finding.player} />
      {/if}
    </div>
  {/if}
</li>

<style>
  li {
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--raised);
    scroll-margin: 8px 0;
    overflow-wrap: anywhere;
  }
  .selected {
    border-color: #4fe0c488;
  }
  button.item {
    gap: 10px;
  }
  strong {
    display: block;
    font-weight: 600;
    line-height: 1.3;
  }
  .rank {
    flex: none;
    width: 20px;
    border-radius: 50%;
    background: var(--danger);
    color: var(--background);
    font-size: 12px;
    font-weight: 700;
    line-height: 20px;
    text-align: center;
  }
  .impact {
    flex: none;
    color: var(--danger);
    font-weight: 600;
  }
  .low {
    color: var(--warning);
  }
  .body {
    gap: 6px;
    padding: 2px 10px 10px;
  }
  .actions > :global(button) {
    flex: 1;
  }
  .advice {
    padding-left: 8px;
    border-left: 2px solid var(--accent);
  }
  b {
    color: var(--accent);
    font-weight: 600;
  }
</style>
