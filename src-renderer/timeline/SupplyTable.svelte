<script lang="ts">
  import { findFrameGap } from '../../src-main/analysis/model/unit-coverage.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'

  const { game }: { game: GameSession } = $props()
  const sampleIndex = $derived(Math.floor(game.clock.frame / game.overview.curveStep))
  /** With more than three players the table scrolls, so the selected player is sorted first. */
  const curves = $derived(
    game.overview.curves.length > 3
      ? game.overview.curves.toSorted((a, b) => +(b.slot === game.player) - +(a.slot === game.player))
      : game.overview.curves,
  )
  const isFrameCovered = $derived(!findFrameGap(game.overview, game.clock.frame))
  const approximationPrefix = $derived(game.overview.source === 'estimated' ? '≈' : '')
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls in a team game) -->
<div role="region" aria-label={formatText('playback.armySupplyWorkers')} tabindex="0">
  <table class="small tabular-nums">
    <thead class="muted">
      <tr>
        <td></td><th title={formatText('playback.supplyArmyUnits')}>{formatText('playback.army')}</th><th
          title={formatText('playback.theDottedLine')}
        >
          {formatText('playback.workers')}
        </th>
      </tr>
    </thead>
    <tbody>
      {#each curves as { slot, army, workers } (slot)}
        <tr>
          <th class="truncate">
            <span class="swatch" style:background={game.getPlayerColor(slot)}></span>
            {game.getPlayerName(slot)}
          </th>
          {#each [army, workers] as values, column (column)}
            <td>
              {isFrameCovered && game.isTracked(slot)
                ? `${approximationPrefix}${Math.round(values[sampleIndex] ?? 0)}`
                : '?'}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  div {
    flex: none;
    align-content: center;
    overflow-y: auto;
  }
  th,
  td {
    padding: 0 0 0 10px;
    font-weight: 400;
    text-align: right;
  }
  thead {
    font-size: 11px;
  }
  tbody th {
    max-width: 110px;
    padding-left: 1px;
    text-align: left;
  }
</style>
