<script lang="ts">
  import { lightenForDarkBackground } from '../../src-main/presentation/display-list/colors.ts'
  import type { Moment } from '../../src-preload/contract/index.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { MOMENT_KINDS } from './moment-kinds.ts'
  import { Moments } from './moments.svelte.ts'

  const { game }: { game: GameSession } = $props()
  const moments = getFeature(Moments)
  const ICON_SIZE_CSS_PIXELS = 20
  let width = $state(0)

  /** Greedy selection by importance: among overlapping markers, the most important gets an icon and the rest a tick. */
  const momentsWithIcon = $derived.by(() => {
    const accepted: Moment[] = []
    const minGapFrames = (ICON_SIZE_CSS_PIXELS * game.clock.lastFrame) / width
    for (const moment of [...moments.filtered].sort((a, b) => b.importance - a.importance)) {
      if (accepted.every(({ frame }) => Math.abs(frame - moment.frame) >= minGapFrames)) accepted.push(moment)
    }
    return accepted
  })
</script>

<!-- The Moments tab lists the same moments for keyboard and screen reader users. The Review tab has its own markers. -->
<div aria-hidden="true" bind:clientWidth={width}>
  {#each game.panel === 'review' ? [] : moments.filtered as moment (moment)}
    {const { icon: Icon, isMistake } = $derived(MOMENT_KINDS[moment.kind])}
    <span
      role="presentation"
      class={{ icon: momentsWithIcon.includes(moment), selected: moment === moments.selected }}
      style:left="{(100 * moment.frame) / game.clock.lastFrame}%"
      style:color={isMistake ? 'var(--warning)' : lightenForDarkBackground(game.getPlayerColor(moment.player))}
      title="{game.formatTime(moment.frame)} {formatMessage(moment.message)}"
      onclick={() => moments.goToMoment(moment)}
    >
      {#if momentsWithIcon.includes(moment)}<Icon size={14} />{/if}
    </span>
  {/each}
</div>

<style>
  div {
    height: 100%;
  }
  span {
    position: absolute;
    bottom: 0;
    width: 5px;
    height: 3px;
    border-radius: 2px;
    background: currentColor;
    translate: -50%;
    cursor: pointer;
  }
  .icon {
    bottom: 3px;
    display: grid;
    place-items: center;
    width: 20px;
    height: 20px;
    border-radius: 5px;
    background: none;
  }
  .icon:hover,
  .icon.selected {
    background: var(--hover);
    box-shadow: 0 0 0 1px currentColor;
  }
</style>
