<script lang="ts">
  import Undo2 from '@lucide/svelte/icons/undo-2'
  import X from '@lucide/svelte/icons/x'
  import type { WallToolData } from '../../src-preload/contract/index.ts'
  import { addShortcuts } from '../app/shortcuts.svelte.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText, formatName } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import { formatMessage, getShortName } from '../../src-preload/contract/shared-values.ts'
  import { saveCheckedPlanPicture } from './save-wall-picture.ts'
  import { WallTabState } from './wall-tab-state.svelte.ts'
  import WallCheckCard from './WallCheckCard.svelte'
  import WallActions from './WallActions.svelte'

  const { game, toolData }: { game: GameSession; toolData: WallToolData } = $props()
  const walls = getFeature(WallTabState)
  const { draft, placementTool, checkedPlan, race } = $derived(walls)
  const { units } = $derived(game.rules)
  const presetTypes = $derived([...new Set(toolData.races[race].presets.flatMap(({ set }) => set))])
  const otherTypes = $derived(
    toolData.buildingTypes.filter((type) => units[type].race === race && !presetTypes.includes(type)),
  )
  let isPaletteExpanded = $state(false)

  /**
   * A keyboard activation (`detail === 0`) has no pointer position, so it places the building at the center of the
   * view.
   */
  function selectBuildingType(type: number, { detail }: MouseEvent): void {
    const viewCenter = game.stage.camera?.pose.target
    if (detail === 0 && viewCenter) placementTool.placeBuilding(type, viewCenter)
    else placementTool.activeType = placementTool.activeType === type ? null : type
  }

  function clearSelection(): boolean {
    if (placementTool.activeType === null && draft.selectedIndex === null) return false
    placementTool.activeType = draft.selectedIndex = null
    return true
  }

  addShortcuts(formatText('label.wall'), [
    {
      keys: 'ArrowLeft',
      label: formatText('wallPanel.moveBuildingLeft'),
      run: () => placementTool.moveSelected([-1, 0]),
    },
    { keys: 'ArrowRight', label: formatText('wallPanel.moveItRight'), run: () => placementTool.moveSelected([1, 0]) },
    { keys: 'ArrowUp', label: formatText('wallPanel.moveItUp'), run: () => placementTool.moveSelected([0, -1]) },
    { keys: 'ArrowDown', label: formatText('wallPanel.moveItDown'), run: () => placementTool.moveSelected([0, 1]) },
    {
      keys: 'Delete',
      label: formatText('wallPanel.removeIt'),
      run: () => draft.selectedIndex !== null && draft.removeBuilding(draft.selectedIndex),
    },
    { keys: 'Escape', label: formatText('wallPanel.putItAway'), run: clearSelection },
    { keys: 'Mod+Z', label: formatText('label.undo'), run: () => draft.undo() },
    { keys: 'Mod+Shift+Z', label: formatText('label.redo'), run: () => draft.redo() },
  ])
</script>

<section class="section">
  <div class="row wrap palette" role="group" aria-label={formatText('wallPanel.buildingsToPlace')}>
    {#each isPaletteExpanded ? [...presetTypes, ...otherTypes] : presetTypes as type (type)}
      {const { label, tiles } = $derived(units[type])}
      <button
        title={formatText('wallPanel.buildingSize', { unit: formatName(label), tiles: tiles.join('×') })}
        aria-pressed={placementTool.activeType === type}
        onclick={(event) => selectBuildingType(type, event)}
      >
        {formatName(getShortName(units[type]))}
      </button>
    {/each}
    <button
      class="quiet muted"
      aria-expanded={isPaletteExpanded}
      onclick={() => (isPaletteExpanded = !isPaletteExpanded)}
    >
      {isPaletteExpanded ? formatText('wallPanel.fewer') : formatText('wallPanel.more')}
    </button>
  </div>
</section>

<section class="section stack">
  {#if draft.buildings.length === 0}
    <p class="muted">
      {formatText('wallPanel.editorHint', { hasPlayers: game.players.length > 0 })}
    </p>
    {#if draft.canUndo}<button onclick={() => draft.undo()}><Undo2 size={14} />{formatText('label.undo')}</button>{/if}
  {:else}
    {#if checkedPlan}
      <WallCheckCard {game} {checkedPlan} onApply={(fix) => draft.applyFix(fix)} />
      <WallActions
        onSave={() => walls.savedWalls.saveWall(walls.draftPlan)}
        onSavePicture={() => saveCheckedPlanPicture(game, walls, checkedPlan)}
      />
    {/if}
    <div class="row">
      <h3 class="grow">{formatText('wallPanel.buildings')}</h3>
      <IconButton
        icon={Undo2}
        label={formatText('label.undo')}
        keys="Ctrl+Z"
        disabled={!draft.canUndo}
        onclick={() => draft.undo()}
      />
      <button class="quiet" onclick={() => draft.loadBuildings([])}>{formatText('label.clear')}</button>
    </div>
    <ol aria-label={formatText('wallPanel.placedBuildings')}>
      {#each draft.buildings as { type, tile }, index (index)}
        {const placementError = $derived(checkedPlan?.problems[index])}
        <li class="row">
          <button
            class="quiet item"
            aria-current={index === draft.selectedIndex}
            onclick={() => (draft.selectedIndex = index)}
          >
            <span class="grow">
              {index + 1}. {formatName(units[type].label)}
              {#if placementError}<span class="problem small">{formatMessage(placementError)}</span>{/if}
            </span>
            <span class="muted small tabular-nums">{game.coordinateSystem.convertTile(tile).join(', ')}</span>
          </button>
          <IconButton
            icon={X}
            label={formatText('wallPanel.removeBuilding', { unit: formatName(units[type].label), number: index + 1 })}
            onclick={() => draft.removeBuilding(index)}
          />
        </li>
      {/each}
    </ol>
  {/if}
</section>

<style>
  .palette {
    gap: 4px;
  }
  .palette button {
    padding: 0 8px;
    font-size: 12px;
  }
  ol {
    margin: -6px -4px 0 -8px;
  }
  li {
    gap: 0;
  }
  .item {
    padding-block: 3px;
  }
  .problem {
    display: block;
    color: var(--danger);
  }
</style>
