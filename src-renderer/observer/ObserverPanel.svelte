<script lang="ts">
  import FlaskConical from '@lucide/svelte/icons/flask-conical'
  import type { Message } from '../../src-main/analysis/model/message.ts'
  import { OBSERVER_COLUMNS } from '../../src-main/presentation/observer-row.ts'
  import { formatMessage, memoizeByObject } from '../../src-preload/contract/shared-values.ts'
  import { Economies } from '../economy/economies.svelte.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import SourceBadge from '../ui/SourceBadge.svelte'
  import UnitIcon from '../ui/UnitIcon.svelte'
  import { getEconomySource, listObservedPlayers } from './observed-players.ts'
  import { viewMode } from './view-mode.svelte.ts'

  /** Figures that change more often than this cannot be read. */
  const UPDATES_PER_SECOND = 4

  const formatLabel = memoizeByObject((message: Message) => formatMessage(message))

  /** With `onlySlot`, the other players are hidden. */
  const { game, onlySlot }: { game: GameSession; onlySlot?: number } = $props()
  const frame = $derived.by(() => {
    const { frame, frameRate, isPlaying } = game.clock
    return isPlaying ? frame - (frame % Math.ceil(frameRate / UPDATES_PER_SECOND)) : frame
  })
  const players = $derived(listObservedPlayers(game, frame).filter(({ slot }) => slot === (onlySlot ?? slot)))
  const source = $derived(getEconomySource(game))
  const isLoading = $derived(game.features.get(Economies).economy === null)
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls in a team game) -->
<section
  aria-label={formatText('observer.title')}
  class={{ large: viewMode.isFullScreen, single: onlySlot !== undefined }}
  tabindex="0"
>
  <table class="tabular-nums">
    <thead class="muted">
      <tr>
        <td class="name">
          <span class="row">
            {#if viewMode.isFullScreen}<strong>{game.formatTime(game.clock.frame)}</strong>{/if}
            {#if source}<SourceBadge {source} />{/if}
          </span>
        </td>
        {#each OBSERVER_COLUMNS as column, index (column)}
          <th scope="col" class={['figure', { wide: index < 3 }]} title={formatText('observer.columnHint', { index })}>
            {formatMessage(column)}
          </th>
        {/each}
        <th scope="col" class="icons">{formatText('observer.production')}</th>
        <th scope="col" class="icons upgrades">{formatText('observer.upgrades')}</th>
      </tr>
    </thead>
    <tbody>
      {#each players as { slot, name, color, row } (slot)}
        <tr>
          <th scope="row" class="truncate" title={name}>
            <span class="swatch" style:background={color}></span>
            {name}
          </th>
          {#if row}
            {#each row.figures as { text, detail, isWarning }, index (index)}
              <td
                class={['figure', { danger: isWarning }]}
                title={isWarning ? formatText('observer.supplyBlocked') : undefined}
              >
                <strong>{text}</strong>{#if detail}<span class="muted detail">{detail}</span>{/if}
              </td>
            {/each}
            <td class="icons">
              <ul class="row">
                {#each row.production as { key, icon, name, isResearch, count, progress } (key)}
                  <li class="item" title={formatLabel(name)}>
                    <span class="row" role="img" aria-label={formatLabel(name)}>
                      <UnitIcon type={icon} {color} isDecorative />
                      {#if isResearch}<FlaskConical size={10} />{:else if count > 1}{count}{/if}
                    </span>
                    <span class="progress" style:scale="{progress} 1"></span>
                  </li>
                {/each}
              </ul>
            </td>
            <td class="icons upgrades">
              <ul class="row">
                {#each row.levels as { icon, attack, armor } (icon)}
                  {const label = $derived(formatText('observer.levels', { unit: { unit: icon.label }, attack, armor }))}
                  <li title={label}>
                    <span class="row" role="img" aria-label={label}>
                      <UnitIcon type={icon} {color} isDecorative />{attack}/{armor}
                    </span>
                  </li>
                {/each}
                {#if row.research.length > 0}
                  {const label = $derived(row.research.map((name) => formatLabel(name)).join('\n'))}
                  <li title={label}>
                    <span class="row" role="img" aria-label={label}>
                      <FlaskConical size={13} />{row.research.length}
                    </span>
                  </li>
                {/if}
              </ul>
            </td>
          {:else}
            <td class="muted icons" colspan={OBSERVER_COLUMNS.length + 2}>
              {isLoading ? '' : formatText('observer.unknown')}
            </td>
          {/if}
        </tr>
      {/each}
    </tbody>
  </table>
</section>

<style>
  section {
    container-type: inline-size;
    grid-area: observer;
    max-height: max(118px, 16vh);
    padding: 0 14px 2px;
    overflow-y: auto;
    border-top: 1px solid var(--line);
    background: var(--pane);
    font-size: 12px;
  }
  @media (width >= 1600px) {
    .large {
      max-height: none;
      zoom: 1.4;
    }
  }
  .single {
    padding-block: 6px;
  }
  @media (width >= 1280px) {
    .single {
      zoom: 1.2;
    }
  }
  table {
    width: 100%;
    border-spacing: 0;
    table-layout: fixed;
  }
  th,
  td {
    padding: 0;
    font-weight: 400;
    text-align: left;
    white-space: nowrap;
  }
  thead {
    position: sticky;
    z-index: 1;
    top: 0;
    background: var(--pane);
    font-size: 11px;
  }
  thead tr {
    height: 20px;
  }
  tbody tr {
    height: 24px;
  }
  strong {
    color: var(--text);
    font-weight: 600;
  }
  .danger strong {
    color: inherit;
  }
  .name {
    width: 124px;
  }
  .swatch {
    margin: 0 2px 0 1px;
  }
  .figure {
    width: 52px;
    text-align: right;
  }
  .wide {
    width: 76px;
  }
  .detail {
    display: inline-block;
    width: 37px;
    padding-left: 2px;
    font-size: 11px;
    text-align: left;
  }
  th.wide {
    padding-right: 18px;
    box-sizing: border-box;
  }
  .icons {
    padding-left: 16px;
  }
  .upgrades {
    width: 17%;
  }
  /* Leaves the remaining width to the production. */
  @container (width < 800px) {
    .upgrades {
      display: none;
    }
    .name {
      width: 104px;
    }
  }
  /* Items that do not fit wrap out of sight, instead of being cut in half. */
  ul {
    flex-wrap: wrap;
    gap: 0 5px;
    height: 24px;
    overflow: hidden;
  }
  li {
    position: relative;
    font-size: 11px;
  }
  li .row {
    gap: 0;
    height: 24px;
  }
  .progress {
    position: absolute;
    inset: auto 0 0;
    height: 2px;
    background: var(--accent);
    transform-origin: left;
  }
</style>
