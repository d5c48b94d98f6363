<script lang="ts">
  import { lightenForDarkBackground } from '../../src-main/presentation/display-list/colors.ts'
  import type { service } from '../app/service.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'

  type Mechanics = NonNullable<Awaited<ReturnType<typeof service.getPlayerStyles>>[number]['mechanics']>

  const { game, mechanics }: { game: GameSession; mechanics: Mechanics } = $props()
  const { slot, step, apm, effectiveApm, controlGroups, hotkeyFraction, screenChangesPerMinute } = $derived(mechanics)
  const color = $derived(lightenForDarkBackground(game.getPlayerColor(slot)))
  const maxApm = $derived(Math.max(1, ...apm.values))
  const maxRecallCount = $derived(Math.max(1, ...controlGroups.map(({ recallCount }) => recallCount)))
</script>

<figure class="stack" style:--player={color}>
  <figcaption class="small tabular-nums">
    {formatText('mechanics.apm', { apm: apm.mean, effectiveApm: effectiveApm.mean })}
  </figcaption>
  <div class="plot" role="img" aria-label={formatText('mechanics.apmChart')}>
    {#each apm.values as value, index (index)}
      <div
        class="column"
        style:width="{(100 * step) / Math.max(step, game.info.frames)}%"
        title={formatText('mechanics.apmAt', {
          time: game.formatTime(index * step),
          apm: value,
          effectiveApm: effectiveApm.values[index],
        })}
      >
        <div class="bar faint" style:height="{(100 * value) / maxApm}%"></div>
        <div class="bar" style:height="{(100 * effectiveApm.values[index]) / maxApm}%"></div>
      </div>
    {/each}
    <div class="cursor" style:left="{(100 * game.clock.frame) / game.info.frames}%"></div>
  </div>
</figure>
<figure class="stack" style:--player={color}>
  <figcaption class="small tabular-nums">
    {formatText('mechanics.hotkeys', { percent: Math.round(100 * hotkeyFraction) })}
  </figcaption>
  <div class="keys">
    {#each controlGroups as counts (counts.group)}
      {const label = $derived(formatText('mechanics.controlGroup', counts))}
      <div
        class={['column key small', { muted: counts.recallCount === 0 }]}
        role="img"
        aria-label={label}
        title={label}
      >
        <div class="bar faint" style:height="{(100 * counts.recallCount) / maxRecallCount}%"></div>
        <span>{counts.group}</span>
      </div>
    {/each}
  </div>
</figure>
{#if screenChangesPerMinute !== null}
  <p class="small tabular-nums">{formatText('mechanics.camera', { count: screenChangesPerMinute })}</p>
{/if}

<style>
  figure {
    gap: 4px;
    margin: 0;
  }
  .plot,
  .key {
    overflow: hidden;
    border-radius: 4px;
    background: var(--background);
  }
  .plot {
    position: relative;
    display: flex;
    height: 56px;
  }
  .keys {
    display: flex;
    gap: 3px;
  }
  .key {
    flex: 1;
    line-height: 30px;
    text-align: center;
  }
  .column,
  .key span {
    position: relative;
  }
  .bar {
    position: absolute;
    inset: auto 0 0;
    background: var(--player);
  }
  .plot .bar {
    right: min(1px, 20%);
  }
  .faint {
    opacity: 0.35;
  }
  .cursor {
    position: absolute;
    inset-block: 0;
    width: 1px;
    background: var(--accent);
  }
</style>
