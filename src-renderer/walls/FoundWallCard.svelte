<script lang="ts">
  import type { DescribedWall } from '../../src-preload/contract/index.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText, formatName } from '../ui/format-text.ts'
  import SourceBadge from '../ui/SourceBadge.svelte'
  import { saveFoundWallPicture } from './save-wall-picture.ts'
  import { WallTabState } from './wall-tab-state.svelte.ts'
  import WallActions from './WallActions.svelte'

  const { game, wall }: { game: GameSession; wall: DescribedWall } = $props()
  const walls = getFeature(WallTabState)
  const { heading, remarks, timing, buildings, supports, side, onTop } = $derived(wall)
  const plan = $derived({ start: walls.startTile, buildings: [...buildings, ...supports] })
  const firstEnemy = $derived(walls.search.result?.firstEnemy ?? null)
  const locationText = $derived(formatText('wallPanel.location', { side, onTop }))
</script>

{#snippet arrivalCell(frame: number)}
  {const isInTime = $derived(timing.completed <= frame)}
  <td class={isInTime ? 'early' : 'late'}>
    {game.formatTime(frame)}
    {isInTime ? formatText('wallPanel.yes') : formatText('wallPanel.no')}
  </td>
{/snippet}

<article class="card stack small" aria-label={formatText('wallPanel.foundWall')}>
  <div>
    <p class="row"><strong>{heading}</strong><span class="grow muted location">{locationText}</span></p>
    {#each remarks as remark (remark)}<p class="muted">{remark}</p>{/each}
  </div>
  <WallActions
    onEdit={() => walls.editPlan(plan)}
    onSave={() => walls.savedWalls.saveWall(plan)}
    onSavePicture={() => saveFoundWallPicture(game, walls, wall)}
  />
  {#if timing.buildOrder.length > 0}
    <div class="row">
      <h3 class="grow">{formatText('label.buildOrder')}</h3>
      <SourceBadge source={timing.source} />
    </div>
    <ol class="tabular-nums" aria-label={formatText('label.buildOrder')}>
      {#each timing.buildOrder as step (step)}
        {const buildingNumber = $derived(buildings.findIndex(({ tile }) => `${tile}` === `${step.tile}`) + 1)}
        <li class="row">
          <span class="muted">{game.formatTime(step.begins)}</span>
          <span class="grow">
            {buildingNumber ? `${buildingNumber}. ` : ''}{formatName(game.rules.units[step.type].label)}
          </span>
          <span class="muted">
            {step.tile
              ? game.coordinateSystem.convertTile(step.tile).join(', ')
              : step.isPlug
                ? formatText('wallPanel.plugsTheDoor')
                : formatText('wallPanel.anywhere')}
          </span>
        </li>
      {/each}
    </ol>
  {/if}
  {#if timing.rushes.length > 0 && timing.completed > timing.from}
    <table class="tabular-nums" aria-label={formatText('wallPanel.rushes')}>
      <thead>
        <tr>
          <th><h3>{formatText('wallPanel.inTime')}</h3></th>
          <th class="muted" title={formatText('wallPanel.rushHint')}>{formatText('wallPanel.rush')}</th>
          <th class="muted" title={formatText('wallPanel.allInHint')}>{formatText('wallPanel.allIn')}</th>
        </tr>
      </thead>
      <tbody>
        {#if firstEnemy !== null}
          <tr>
            <th scope="row">{formatText('wallPanel.inThisGame')}</th>
            {@render arrivalCell(firstEnemy)}
          </tr>
        {/if}
        {#each timing.rushes as { from, arrives, allIn } (from)}
          <tr>
            <th scope="row">{formatText('wallPanel.fromStart', { from: walls.getStartName(from) })}</th>
            {@render arrivalCell(arrives)}
            {@render arrivalCell(allIn)}
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
</article>

<style>
  strong {
    font-size: 14px;
  }
  .location {
    text-align: right;
  }
  ol {
    margin-top: -4px;
  }
  table {
    border-collapse: collapse;
  }
  th,
  td {
    padding: 0;
    font-weight: inherit;
    text-align: left;
  }
  .early {
    color: var(--accent);
  }
  .late {
    color: var(--warning);
  }
</style>
