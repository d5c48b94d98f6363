<script lang="ts">
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText, formatName } from '../ui/format-text.ts'
  import SegmentedControl from '../ui/SegmentedControl.svelte'
  import UnitSelect from '../ui/UnitSelect.svelte'
  import { WallTabState } from './wall-tab-state.svelte.ts'
  import WallEditor from './WallEditor.svelte'
  import WallSearchView from './WallSearchView.svelte'
  import ReplayWallView from './ReplayWallView.svelte'
  import SavedWallList from './SavedWallList.svelte'

  const { game }: { game: GameSession } = $props()
  const walls = getFeature(WallTabState)
  const { isPlaceholder, starts } = $derived(game.overview.terrain.map)

  function formatStartName(index: number): string {
    const owner = game.players.find(({ slot }) => walls.findStartIndex(walls.toolData?.starts[slot]) === index)
    return `${walls.getStartName(starts[index].tile)}${owner ? `, ${owner.name}` : ''}`
  }
</script>

{#if !walls.visibleMode}
  <p class="section muted">
    {isPlaceholder ? formatText('wallPanel.mapMissing') : formatText('wallPanel.mapHasNoStart')}
  </p>
{:else if !walls.toolData}
  <p class="section muted" role="status">{formatText('wallPanel.measuringTheGround')}</p>
{:else}
  <section class="section stack">
    <SegmentedControl
      label={formatText('wallPanel.whichWall')}
      bind:value={walls.mode}
      options={[
        ...(game.players.length > 0
          ? [['real', formatText('wallPanel.inThisGame'), formatText('wallPanel.wallPlayerBuilt')] as const]
          : []),
        ['build', formatText('wallPanel.build'), formatText('wallPanel.placeBuildingsYourselfHint')],
        ['find', formatText('label.find'), formatText('wallPanel.lookBestWallHint')],
      ]}
    />
    {#if walls.mode !== 'real'}
      <div class="row">
        <select class="grow" aria-label={formatText('wallPanel.start')} bind:value={walls.startIndex}>
          {#each starts.keys() as index (index)}<option value={index}>{formatStartName(index)}</option>{/each}
        </select>
        <select
          aria-label={formatText('wallPanel.race')}
          bind:value={walls.race}
          onchange={() => (walls.placementTool.activeType = null)}
        >
          {#each Object.keys(walls.toolData.races) as race (race)}<option value={race}>
              {formatName(race)}
            </option>{/each}
        </select>
      </div>
    {/if}
    <UnitSelect
      label={formatText('wallPanel.unitToStop')}
      types={walls.toolData.groundUnitTypes.map((id) => game.rules.units[id])}
      bind:value={walls.enemyType}
    />
  </section>
  {#if walls.mode === 'real'}
    <ReplayWallView {game} />
  {:else if walls.mode === 'build'}
    <WallEditor {game} toolData={walls.toolData} />
  {:else}
    <WallSearchView {game} toolData={walls.toolData} />
  {/if}
  <SavedWallList />
{/if}
