<script lang="ts">
  import { TILE_SIZE, findUnitType } from '../../src-preload/contract/shared-values.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatInteger } from '../ui/format.ts'
  import { formatText, formatName } from '../ui/format-text.ts'
  import LineSwatch from '../ui/LineSwatch.svelte'
  import { Notes } from './notes.svelte.ts'
  import SaveAsNoteButton from './SaveAsNoteButton.svelte'

  const { game, editable = false }: { game: GameSession; editable?: boolean } = $props()
  const notes = getFeature(Notes)
  const rows = $derived(notes.comparison.rows)
  const unitNames = $derived([...new Set(rows.map(({ unit }) => unit))])
  const getUnitLabel = (unit: string): string => formatName(findUnitType(game.rules, unit).label)
</script>

<table class="tabular-nums" aria-label={formatText('notes.routesSideSide')}>
  <thead class="muted">
    <tr>
      <th class="name truncate">{unitNames.length === 1 ? getUnitLabel(unitNames[0]) : formatText('label.route')}</th>
      <th>{formatText('label.time')}</th>
      <th>{formatText('label.tiles')}</th>
      <th title={formatText('notes.exposureHint')}>{formatText('notes.hpLost')}</th>
      {#if editable}<td class="action"></td>{/if}
    </tr>
  </thead>
  <tbody>
    {#each rows as { text, color, dashed, unit, noteId, measures }, index (index)}
      <tr class={{ selected: noteId && noteId === notes.selected?.id }}>
        <th scope="row" class="name" title={text}>
          <span class="text"><LineSwatch {color} {dashed} />{text}</span>
          {#if unitNames.length > 1}<span class="unit muted truncate">{getUnitLabel(unit)}</span>{/if}
        </th>
        <td>{game.formatDuration(measures.frames)}</td>
        <td>{formatInteger(measures.length / TILE_SIZE)}</td>
        <td class={{ danger: measures.exposure >= 0.5 }}>
          {measures.gaps.length > 0 ? formatText('coverage.unknown') : formatInteger(measures.exposure)}
        </td>
        {#if editable}
          <td>
            {#if !noteId}
              <SaveAsNoteButton {game} title={text} {color} unit={findUnitType(game.rules, unit).id} route={measures} />
            {/if}
          </td>
        {/if}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  th,
  td {
    padding: 0;
    font-weight: 400;
    text-align: right;
    white-space: nowrap;
  }
  thead th {
    width: 4em;
    font-size: 0.88em;
  }
  tbody tr {
    height: 2.2em;
  }
  .name {
    width: auto;
    text-align: left;
  }
  .text {
    display: -webkit-box;
    overflow: hidden;
    margin: 0.2em 0;
    padding-left: 1.45em;
    line-height: 1.2;
    overflow-wrap: anywhere;
    text-indent: -1.45em;
    white-space: normal;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  .action {
    width: 28px;
  }

  .unit {
    display: block;
    margin: -0.3em 0 0.2em 1.7em;
    font-size: 0.85em;
  }
  .selected > * {
    font-weight: 650;
  }
</style>
