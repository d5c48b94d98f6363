<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye'
  import EyeOff from '@lucide/svelte/icons/eye-off'
  import { describeSighting, isSeenInTime } from '../../src-main/presentation/review-text.ts'
  import type { PlayerReview, ScoutingItem, ScoutingRoute } from '../../src-preload/contract/index.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { messages } from '../app/messages.svelte.ts'
  import { service } from '../app/service.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import SourceBadge from '../ui/SourceBadge.svelte'
  import { createScoutingScene } from './review-scenes.ts'
  import { GameReview } from './review.svelte.ts'

  const { game, player }: { game: GameSession; player: PlayerReview } = $props()
  const review = getFeature(GameReview)
  /** The route to `item`, or null if there is none. */
  let plan = $state.raw<{ item: ScoutingItem; route: ScoutingRoute | null }>()

  async function showItem(item: ScoutingItem): Promise<void> {
    review.playScene(item, createScoutingScene(game, item, null))
    if (isSeenInTime(item)) return
    const { kind, position, frame, deadlineFrame } = item
    const route = await service.planScoutingRoute({
      analysisKey: game.analysisKey,
      player: player.slot,
      kind,
      position,
      frame,
      deadlineFrame,
    })
    if (review.selected !== item) return
    plan = { item, route }
    if (route) review.playScene(item, createScoutingScene(game, item, route))
  }
</script>

<div class="stack intro">
  <h3 class="row">{formatText('review.scouting')} <SourceBadge source={game.overview.source} /></h3>
  <p class="muted small">
    {player.scouting.length > 0
      ? formatText('scouting.intro', { player: game.getPlayerName(player.slot) })
      : formatText('scouting.none')}
  </p>
</div>
<ol aria-label={formatText('review.scouting')}>
  {#each player.scouting as item (item)}
    {const isLate = $derived(!isSeenInTime(item))}
    <li>
      <button
        class="quiet item"
        aria-current={review.selected === item}
        onclick={() => showItem(item).catch(messages.reportError)}
      >
        {#if isLate}<EyeOff size={16} color="var(--warning)" />{:else}<Eye size={16} color="var(--muted)" />{/if}
        <span class="grow">
          {formatMessage(item.name)}
          <span class={['small tabular-nums sighting', { late: isLate }]}>
            {game.formatTime(item.frame)} · {formatMessage(describeSighting(game.rules, item))}
          </span>
        </span>
      </button>
      {#if isLate && review.selected === item}
        <p class="small route" role="status">
          {plan?.item === item
            ? formatMessage(plan.route?.message ?? { code: 'scouting.noRoute' })
            : formatText('scouting.planning')}
        </p>
      {/if}
    </li>
  {/each}
</ol>

<style>
  .intro {
    gap: 4px;
    padding: 12px 14px 6px;
  }
  ol {
    padding: 0 6px 10px;
  }
  button.item {
    gap: 10px;
    overflow-wrap: anywhere;
  }
  .sighting {
    display: block;
    color: var(--muted);
  }
  .late {
    color: var(--warning);
  }
  .route {
    margin: 6px 8px 8px 34px;
    padding-left: 8px;
    border-left: 2px solid var(--accent);
  }
</style>
