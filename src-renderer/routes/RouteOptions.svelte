<script lang="ts">
  import { DEFAULT_CAUTION } from '../../src-preload/contract/shared-values.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import Slider from '../ui/Slider.svelte'
  import { Routes } from './routes.svelte.ts'

  const { game }: { game: GameSession } = $props()
  const routes = getFeature(Routes)
  const PLANNER_LABELS = {
    safest: formatText('routePanel.safestPlanner'),
    avoid: formatText('routePanel.avoidPlanner'),
    detour: formatText('routePanel.detourPlanner'),
  }
</script>

<details class="section">
  <summary>{formatText('routePanel.howSafeRoutePlanned')}</summary>
  <div class="stack">
    <label class="field">
      <span>{formatText('routePanel.planner')}</span>
      <select bind:value={routes.planner}>
        {#each Object.entries(PLANNER_LABELS) as [value, text] (value)}<option {value}>{text}</option>{/each}
      </select>
    </label>
    {#if routes.planner === 'safest'}
      <Slider
        label={formatText('routePanel.caution')}
        title={formatText('routePanel.cautionHint')}
        bind:value={
          () => Math.log2(routes.caution / DEFAULT_CAUTION),
          (exponent) => (routes.caution = DEFAULT_CAUTION * 2 ** exponent)
        }
        min={-5}
        max={5}
        step={0.5}
        text={formatText('routePanel.cautionValue', { seconds: Number(routes.caution.toPrecision(2)) })}
      />
      {#if game.player !== null}
        <label class="field">
          <span>{formatText('label.influence')}</span>
          <select bind:value={routes.influence}>
            <option value="ignore">{formatText('routePanel.ignoreIt')}</option>
            <option value="prefer">{formatText('routePanel.preferFriendlyGround')}</option>
            <option value="forbid">{formatText('routePanel.keepOffEnemyGround')}</option>
          </select>
        </label>
      {/if}
      <label class="row">
        <input type="checkbox" bind:checked={routes.alternatives} />{formatText('routePanel.offerOtherWaysToo')}
      </label>
    {/if}
    {#if game.player !== null}
      <label class="row">
        <input type="checkbox" bind:checked={routes.goalToFriendly} />{formatText('routePanel.moveGoalFriendlyGround')}
      </label>
      <label class="row">
        <input type="checkbox" bind:checked={routes.isSuggestionEnabled} />{formatText('routePanel.showArmyMoveWhen')}
      </label>
    {/if}
  </div>
</details>
