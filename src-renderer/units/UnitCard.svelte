<script lang="ts">
  import X from '@lucide/svelte/icons/x'
  import { Layers } from '../layers/layers.svelte.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText, formatName } from '../ui/format-text.ts'
  import { formatPercent } from '../ui/format.ts'
  import IconButton from '../ui/IconButton.svelte'
  import SourceBadge from '../ui/SourceBadge.svelte'
  import UnitIcon from '../ui/UnitIcon.svelte'
  import { Units } from './units.svelte.ts'

  const { game }: { game: GameSession } = $props()
  const layers = getFeature(Layers)
  const units = getFeature(Units)
  const { selected, selectedNow, selectedHistory } = $derived(units)
  const currentIndex = $derived(selectedHistory?.evidence.findLastIndex(({ frame }) => frame <= game.clock.frame) ?? -1)
  const EVIDENCE_WINDOW_RADIUS = 40
  const firstIndex = $derived(Math.max(0, currentIndex - EVIDENCE_WINDOW_RADIUS))
</script>

{#if selected}
  <section class="section stack" aria-label={formatText('unitCard.selectedUnit')}>
    <div class="row">
      <UnitIcon type={(selectedNow ?? selected).type} color={selected.color} size={32} isDecorative />
      <strong class="truncate grow">{formatName((selectedNow ?? selected).type.label)}</strong>

      <SourceBadge source={game.overview.source} />
      <IconButton icon={X} label={formatText('unitCard.deselect')} keys="Esc" onclick={() => (units.selected = null)} />
    </div>
    {#if selectedHistory}
      <p class="muted small tabular-nums">
        {formatText('unitCard.lifetime', {
          player: game.getPlayerName(selected.owner),
          from: game.formatTime(selectedHistory.birthFrame),
          survives: selectedHistory.deathFrame === null,
          to: game.formatTime(selectedHistory.deathFrame ?? game.info.frames),
        })}
        {#if !selectedNow}{formatText(
            'unitCard.notMapNow',
          )}{:else if selectedHistory.source === 'estimated' && !layers.known}{formatText('unitCard.percentSureNow', {
            percent: formatPercent(selectedNow.certainty),
          })}{/if}
      </p>
      {#if selectedHistory.source === 'estimated'}
        <h3>{formatText('unitCard.evidenceReplay')}</h3>
        <ol class="small">
          {#each selectedHistory.evidence.slice(firstIndex, currentIndex + EVIDENCE_WINDOW_RADIUS) as { frame, text }, index (firstIndex + index)}
            <li
              {@attach (listItem) =>
                void (firstIndex + index === currentIndex && listItem.scrollIntoView({ block: 'nearest' }))}
            >
              <button
                class="quiet item"
                aria-current={firstIndex + index === currentIndex}
                onclick={() => game.clock.seek(frame)}
              >
                <span class="muted tabular-nums">{game.formatTime(frame)}</span>{text}
              </button>
            </li>
          {:else}
            <li class="muted">{formatText('unitCard.noEvidence')}</li>
          {/each}
        </ol>
      {/if}
    {/if}
  </section>
{/if}

<style>
  section {
    flex: none;
    gap: 4px;
    padding-top: 6px;
    border-top: 1px solid var(--line);
    background: var(--raised);
  }
  ol {
    max-height: 132px;
    overflow-y: auto;
  }
  button.item {
    align-items: baseline;
    min-height: 24px;
    padding: 2px 4px;
  }
  .tabular-nums {
    flex: none;
  }
</style>
