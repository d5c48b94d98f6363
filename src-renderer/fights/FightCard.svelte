<script lang="ts">
  import { getTeamColor } from '../../src-main/presentation/display-list/colors.ts'
  import { computeComposition } from '../../src-main/presentation/marks/army-groups.ts'
  import type { Pixel } from '../../src-preload/contract/index.ts'
  import { createLatestRequest } from '../app/latest-request.svelte.ts'
  import { service } from '../app/service.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import SourceBadge from '../ui/SourceBadge.svelte'
  import UnitIcon from '../ui/UnitIcon.svelte'
  import FightPicture from './FightPicture.svelte'

  /** Shows the fight that is nearest to `frame` and `position`, or nothing if none is there. With `player`, shows that player's whole battle. */
  const { game, frame, position, player }: { game: GameSession; frame: number; position: Pixel; player?: number } =
    $props()

  const request = createLatestRequest(
    () => ({ analysisKey: game.analysisKey, frame, position, player }),
    service.getFightSummary,
  )
  const fight = $derived(request.value)
  const maxValue = $derived(Math.max(1, ...(fight?.armies ?? []).map(({ valueBefore }) => valueBefore)))
</script>

{#if fight}
  <section class="stack card" aria-label={formatText('fightCard.title')}>
    <FightPicture {game} {fight} />
    {#each fight.armies as { slots, units, valueBefore, valueLost } (slots[0])}
      {const color = $derived(game.getPlayerColor(slots[0]))}
      {const typedUnits = $derived(units.map((unit) => ({ ...unit, type: game.rules.units[unit.type] })))}
      <div class="army" style:--team={getTeamColor(color)}>
        <div class="row">
          <strong class="truncate grow">{slots.map((slot) => game.getPlayerName(slot)).join(', ')}</strong>
          <span class="tabular-nums lost">{formatText('fightCard.valueLost', { valueLost, valueBefore })}</span>
        </div>
        <div class="bar" style:width="{(100 * valueBefore) / maxValue}%">
          <div style:width="{100 * (1 - valueLost / Math.max(1, valueBefore))}%"></div>
        </div>
        <ul>
          {#each computeComposition(game.rules, typedUnits) as { type, units: group } (type.id)}
            {const survivorCount = $derived(group.filter(({ isLost }) => !isLost).length)}
            <li class={['small tabular-nums', { destroyed: survivorCount === 0 }]}>
              <UnitIcon {type} {color} size={30} />
              <span>
                {group.length}{#if survivorCount < group.length}<span class="lost">→{survivorCount}</span>{/if}
              </span>
            </li>
          {/each}
        </ul>
      </div>
    {/each}
    <p class="row muted small">
      <span class="grow">{formatText('fightCard.explanation')}</span>
      <SourceBadge source={game.overview.source} />
    </p>
    {#if fight.source !== game.overview.source}<p class="muted small">{formatText('fightCard.recordedLosses')}</p>{/if}
  </section>
{/if}

<style>
  .card {
    padding: 8px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--raised);
  }
  .army {
    display: grid;
    gap: 4px;
  }
  .lost {
    flex: none;
    color: var(--danger);
  }
  .bar {
    border-radius: 3px;
    outline: 1px solid var(--team);
    outline-offset: -1px;
    background: repeating-linear-gradient(135deg, var(--team) 0 1px, transparent 1px 5px);
  }
  .bar div {
    height: 8px;
    border-radius: 3px;
    background: var(--team);
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0 10px;
    list-style: none;
  }
  li {
    display: flex;
    align-items: center;
    gap: 2px;
  }
  .destroyed :global(img) {
    opacity: 0.55;
  }
</style>
