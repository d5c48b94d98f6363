<script lang="ts">
  import ShieldAlert from '@lucide/svelte/icons/shield-alert'
  import ShieldCheck from '@lucide/svelte/icons/shield-check'
  import type { LeakFix } from '../../src-preload/contract/index.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText, formatName } from '../ui/format-text.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import LeakRow from './LeakRow.svelte'
  import type { CheckedPlan } from './wall-selection.svelte.ts'
  import { formatBreach } from './format-breach.ts'
  import { WallTabState } from './wall-tab-state.svelte.ts'

  const {
    game,
    checkedPlan,
    onApply,
  }: { game: GameSession; checkedPlan: CheckedPlan; onApply: (fix: LeakFix) => void } = $props()
  const walls = getFeature(WallTabState)
  const { enemyType, fixes, visibleMode } = $derived(walls)
  const { blocks, blockedAnyway, leaks, title, remarks, problems } = $derived(checkedPlan)
  const enemyLabel = $derived(formatName(game.rules.units[enemyType].label))
  const isBlocked = $derived(blocks.includes(enemyType))
  const enemyLeaks = $derived(leaks.filter(({ admits }) => admits.includes(enemyType)))
  /** A wall from the replay was actually built, so placement errors (such as missing power or creep) are ignored. */
  const illegalCount = $derived(visibleMode === 'real' ? 0 : problems.filter(Boolean).length)
  const isValid = $derived(isBlocked && illegalCount === 0)
  const [headline, detail] = $derived.by(() => {
    if (blockedAnyway.includes(enemyType)) return [formatText('wallPanel.enemyCannotWalkHere', { enemyLabel }), title]
    if (isBlocked && illegalCount > 0)
      return [
        formatText('wallPanel.cannotBuilt'),
        formatText('wallPanel.illegalDetail', { enemy: enemyLabel, count: illegalCount }),
      ]
    if (isBlocked)
      return [
        formatText('wallPanel.stopsEnemy', { enemyLabel }),
        leaks.length > 0 ? formatText('wallPanel.smallerUnitsGetThrough') : title,
      ]
    const headline = formatBreach(checkedPlan, game.rules.units[enemyType])
    if (checkedPlan.mayClimb.includes(enemyType)) return [headline, formatText('wallPanel.hasNoWayGround')]
    return [headline, enemyLeaks.length > 0 ? formatText('wallReport.leaky', { count: enemyLeaks.length }) : title]
  })
</script>

<article class="card stack" aria-label={formatText('wallPanel.verdict')}>
  <div class={['row head', { isValid }]} role="status">
    {#if isValid}<ShieldCheck size={20} />{:else}<ShieldAlert size={20} />{/if}
    <div class="grow">
      <strong>{headline}</strong>
      <p class="muted small">{detail}</p>
    </div>
  </div>
  {#each enemyLeaks as leak (leak)}
    <LeakRow {game} {leak} fix={fixes?.[leaks.indexOf(leak)]} {onApply} />
  {/each}
  {#if leaks.length + remarks.length > 0}
    <details class="small">
      <summary>{formatText('wallPanel.everyGroundUnit')}</summary>
      <div class="stack">
        {#each leaks as leak (leak)}<p>{formatMessage(leak.message)}</p>{/each}
        {#each remarks as remark (remark)}<p class="muted">{remark}</p>{/each}
      </div>
    </details>
  {/if}
</article>

<style>
  .head {
    color: var(--danger);
  }
  .isValid {
    color: var(--accent);
  }
  strong {
    font-size: 14px;
  }
</style>
