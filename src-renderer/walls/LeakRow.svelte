<script lang="ts">
  import { WALL_COLORS } from '../../src-main/presentation/marks/wall-marks.ts'
  import type { LeakFix, Leak } from '../../src-preload/contract/index.ts'
  import { formatMessage, formatLength, getUnitSize } from '../../src-preload/contract/shared-values.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText, formatName } from '../ui/format-text.ts'
  import { WallTabState } from './wall-tab-state.svelte.ts'

  interface Props {
    game: GameSession
    leak: Leak
    /** Undefined while the fix is being computed; null if no fix exists. */
    fix: LeakFix | null | undefined
    onApply: (fix: LeakFix) => void
  }
  const { game, leak, fix, onApply }: Props = $props()
  const walls = getFeature(WallTabState)
  const { rules } = $derived(game)
  const { gap, axis, between, plug } = $derived(leak)
  const enemyType = $derived(rules.units[walls.enemyType])
  const requiredGap = $derived(getUnitSize(enemyType)[axis === 'x' ? 0 : 1])
  const locationText = $derived.by(() => {
    const [firstLabel, secondLabel] = between.map((type) =>
      type === null ? formatText('wallPanel.theTerrain') : formatName(rules.units[type].label),
    )
    if (firstLabel !== secondLabel) return formatText('wallPanel.leakBetween', { firstLabel, secondLabel })
    return between[0] === null
      ? formatText('wallPanel.inTheTerrain')
      : formatText('wallPanel.leakBetweenSame', { firstLabel })
  })
</script>

<div class="leak small" title={formatMessage(leak.message)}>
  <span class="gap tabular-nums" style:background={WALL_COLORS.leak}>{formatLength(rules, gap)}</span>
  <div>
    <p>{locationText}.</p>
    <p class="muted">
      {formatText('wallPanel.requiredGap', {
        unit: formatName(enemyType.label),
        requiredGap: formatLength(rules, requiredGap),
      })}
    </p>
  </div>
  <div class="fixes">
    {#if fix?.plug}
      <p style:color={WALL_COLORS.plug}>{formatMessage(fix.message)}</p>
    {:else if fix}
      <div class="row">
        <p class="grow" style:color={WALL_COLORS.fix}>{formatMessage(fix.message)}</p>
        <button class="compact" onclick={() => onApply(fix)}>{formatText('wallPanel.tryIt')}</button>
      </div>
    {:else}
      <p class="muted">
        {fix === null ? formatText('wallPanel.noSmallChangeSeals') : formatText('wallPanel.lookingFix')}
      </p>
    {/if}
    {#if plug && !fix?.plug}
      <p style:color={WALL_COLORS.plug}>
        {formatText('wallPanel.plugLeak', {
          hasFix: Boolean(fix),
          count: plug.stand.length,
          unit: formatName(rules.units[plug.type].label),
        })}
      </p>
    {/if}
  </div>
</div>

<style>
  .leak {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: start;
    gap: 2px 8px;
    padding-top: 8px;
    border-top: 1px solid var(--line);
  }
  .gap {
    padding: 0 5px;
    border-radius: 5px;
    color: var(--background);
    font-weight: 600;
  }
  .fixes {
    grid-column: 2;
  }
</style>
