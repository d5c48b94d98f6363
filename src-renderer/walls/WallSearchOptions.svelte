<script lang="ts">
  import type { WallToolData } from '../../src-preload/contract/index.ts'
  import { formatLength, SEARCH_LIMITS } from '../../src-preload/contract/shared-values.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText, formatName } from '../ui/format-text.ts'
  import Slider from '../ui/Slider.svelte'
  import { WallTabState } from './wall-tab-state.svelte.ts'

  const { game, toolData }: { game: GameSession; toolData: WallToolData } = $props()
  const walls = getFeature(WallTabState)
  const { search, race } = $derived(walls)
  const { presets } = $derived(toolData.races[race])
  const presetIndex = $derived(presets.findIndex(({ set }) => set === search.buildingSet))
  const MAX_COUNT_PER_TYPE = 8
  const GOAL_LABELS = {
    best: formatText('wallPanel.closedElseDoorElse'),
    closed: formatText('wallPanel.closed'),
    door: formatText('wallPanel.oneDoor'),
    detour: formatText('wallPanel.theLongestDetour'),
  }

  const getCount = (type: number): number => search.buildingSet.filter((setType) => setType === type).length

  function setCount(type: number, count: number | null): void {
    const length = Math.min(MAX_COUNT_PER_TYPE, count ?? 0)
    search.buildingSet = [
      ...search.buildingSet.filter((setType) => setType !== type),
      ...Array.from({ length }, () => type),
    ]
  }
</script>

<details>
  <summary class="small">{formatText('wallPanel.buildingsGoalLimits')}</summary>
  <div class="stack">
    <label class="field">
      <span>{formatText('wallPanel.buildings')}</span>
      <select
        bind:value={() => presetIndex, (index) => (search.buildingSet = presets[index]?.set ?? [...search.buildingSet])}
      >
        {#each presets as { name }, index (name)}<option value={index}>{formatName(name)}</option>{/each}
        <option value={-1}>{formatText('wallPanel.yourOwnSet')}</option>
      </select>
    </label>
    {#if presetIndex < 0}
      <div class="counts small">
        {#each toolData.buildingTypes.filter((type) => game.rules.units[type].race === race) as type (type)}
          {const label = $derived(formatName(game.rules.units[type].label))}
          <label class="row" title={label}>
            <input
              type="number"
              min="0"
              max={MAX_COUNT_PER_TYPE}
              bind:value={() => getCount(type), (count) => setCount(type, count)}
            />
            <span class="truncate">{label}</span>
          </label>
        {/each}
      </div>
    {/if}
    <label class="field">
      <span>{formatText('wallPanel.goal')}</span>
      <select bind:value={search.goal}>
        {#each Object.entries(GOAL_LABELS) as [value, text] (value)}<option {value}>{text}</option>{/each}
      </select>
    </label>
    {#if search.goal === 'best' || search.goal === 'door'}
      <Slider
        label={formatText('wallPanel.widestDoor')}
        bind:value={search.doorWidth}
        min={SEARCH_LIMITS.doorWidth.min}
        max={SEARCH_LIMITS.doorWidth.max}
        step={8}
        text={formatLength(game.rules, search.doorWidth)}
      />
    {/if}
    <Slider
      label={formatText('wallPanel.mostPieces')}
      bind:value={search.maxPieces}
      min={SEARCH_LIMITS.maxPieces.min}
      max={SEARCH_LIMITS.maxPieces.max}
      step={1}
      text={String(search.maxPieces)}
    />
    <Slider
      label={formatText('wallPanel.timeLimit')}
      bind:value={search.timeLimitSeconds}
      min={1}
      max={60}
      step={1}
      text={formatText('wallPanel.seconds', { seconds: search.timeLimitSeconds })}
    />
  </div>
</details>

<style>
  .counts {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 4px 8px;
  }
  .counts label {
    gap: 5px;
  }
  .counts input {
    flex: none;
    width: 40px;
    padding: 0 0 0 5px;
  }
</style>
