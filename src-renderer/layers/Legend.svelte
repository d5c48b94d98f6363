<script lang="ts">
  import X from '@lucide/svelte/icons/x'
  import { getLegendColor } from '../../src-main/presentation/color-scales/legend.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import SourceBadge from '../ui/SourceBadge.svelte'

  import { Layers } from './layers.svelte.ts'

  const { game }: { game: GameSession } = $props()
  const layers = getFeature(Layers)
  const entries = $derived(layers.legend)

  const toCssGradient = (ramp: Uint8Array): string =>
    `linear-gradient(90deg, ${Array.from({ length: 33 }, (_, stop) => getLegendColor(ramp, stop / 32)).join()})`
</script>

{#if entries.length > 0}
  <div class="legend row" role="group" aria-label={formatText('layers.legend')}>
    {#each entries as { title, detail, source, scale, kinds, onRemove } (title)}
      <div class="entry floating row">
        <div class="text">
          <p class="row">
            <strong>{title}</strong>{#if source && game.players.length > 0}<SourceBadge {source} />{/if}
          </p>
          {#if detail}<p class="muted">{detail}</p>{/if}
          {#if kinds}
            <ul class="row wrap muted">
              {#each kinds as [color, text] (text)}<li>
                  <span class="swatch" style:background={color}></span>
                  {text}
                </li>{/each}
            </ul>
          {/if}
        </div>
        {#if scale}
          <div class="scale">
            <div class="ramp" style:background-image={toCssGradient(scale.ramp)}></div>
            <div class="ticks muted tabular-nums">
              {#each scale.ticks as [fraction, text] (text)}
                <span style:left="{100 * fraction}%" style:translate="{-100 * fraction}%">{text}</span>
              {/each}
            </div>
          </div>
        {/if}
        {#if onRemove}<IconButton
            icon={X}
            label={formatText('layers.removeTheTitle', { title: title.toLowerCase() })}
            onclick={onRemove}
          />{/if}
      </div>
    {/each}
  </div>
{/if}

<style>
  .legend {
    flex-wrap: wrap-reverse;
    gap: 4px;
  }

  .entry {
    flex-wrap: wrap;
    gap: 0 12px;
    padding: 3px 10px;
    font-size: 11px;
    line-height: 1.35;
  }

  .text {
    overflow-wrap: anywhere;
  }

  .entry :global(button) {
    margin: 0 -6px;
    pointer-events: auto;
  }

  .scale {
    flex: 0 0 184px;
    width: 184px;
  }

  .ramp {
    height: 7px;
    margin-top: 4px;
    border-radius: 4px;
  }

  .ticks {
    position: relative;
    height: 15px;
    font-size: 10px;
  }

  .ticks span {
    position: absolute;
    top: 2px;
  }

  ul {
    gap: 0 10px;
  }
</style>
