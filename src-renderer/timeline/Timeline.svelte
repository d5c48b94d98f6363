<script lang="ts">
  import StepBack from '@lucide/svelte/icons/step-back'
  import StepForward from '@lucide/svelte/icons/step-forward'
  import ChatList from '../observer/ChatList.svelte'
  import ChatMarkers from '../observer/ChatMarkers.svelte'
  import { viewMode } from '../observer/view-mode.svelte.ts'
  import FeatureSlot from '../session/FeatureSlot.svelte'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import PlayButton from './PlayButton.svelte'
  import SpeedSelect from './SpeedSelect.svelte'
  import SupplyChart from './SupplyChart.svelte'
  import SupplyTable from './SupplyTable.svelte'

  const { game }: { game: GameSession } = $props()
  const TICK_LABEL_PIXELS = 40
  const clock = $derived(game.clock)
  const { gameEndFrame } = $derived(game.overview)
  let width = $state(0)
  let legendWidth = $state(0)
  let endLabelWidth = $state(0)
  let hoveredFrame = $state<number | null>(null)

  const tickFrames = $derived.by(() => {
    const framesPerMinute = 60 * game.rules.framesPerSecond
    const tickIntervalFrames =
      framesPerMinute *
      ([0.25, 0.5, 1, 2, 5, 10, 20].find((minutes) => (width * minutes * framesPerMinute) / clock.lastFrame > 64) ?? 60)
    const maxOffset = width - TICK_LABEL_PIXELS - (gameEndFrame === null ? 0 : endLabelWidth)
    return Array.from(
      { length: Math.floor(clock.lastFrame / tickIntervalFrames) },
      (_, index) => (index + 1) * tickIntervalFrames,
    ).filter((frame) => {
      const offset = (width * frame) / clock.lastFrame
      return offset > legendWidth && offset < maxOffset
    })
  })
  const toCssOffset = (frame: number): string => `${(100 * frame) / clock.lastFrame}%`
</script>

<footer aria-label={formatText('playback.timeline')}>
  <div class="controls">
    <FeatureSlot {game} name="timeline-readout" />
    <div class="row">
      <PlayButton {clock} />
      <div class="tabular-nums">
        <p>
          <strong data-testid="clock">{game.formatTime(clock.frame)}</strong>
          <span class="muted">/ {game.formatTime(clock.lastFrame)}</span>
        </p>
        <p class="muted frame">{formatText('playback.frame', { frame: clock.frame })}</p>
      </div>
    </div>
    <div class="row steps">
      <SpeedSelect bind:value={clock.speed} />
      <ChatList {game} />
      <span class="row skip">
        <IconButton
          icon={StepBack}
          label={formatText('playback.back2Seconds')}
          keys="←"
          onclick={() => clock.skipSeconds(-2)}
        />
        <IconButton
          icon={StepForward}
          label={formatText('playback.on2Seconds')}
          keys="→"
          onclick={() => clock.skipSeconds(2)}
        />
      </span>
    </div>
  </div>

  <div class="track" bind:clientWidth={width}>
    <div class="marks"><FeatureSlot {game} name="timeline-markers" /></div>
    <div class="chart">
      <FeatureSlot {game} name="timeline-track" />
      <div class="axis">
        <span class="legend muted" bind:offsetWidth={legendWidth}>
          {formatText('playback.army')}&ensp;{formatText('playback.workers')}
        </span>
        {#each tickFrames as frame (frame)}<span class="tick muted tabular-nums" style:left={toCssOffset(frame)}>
            {game.formatTime(frame)}
          </span>{/each}
        {#if gameEndFrame !== null}
          <span class="legend end muted" bind:offsetWidth={endLabelWidth}>
            {formatText('playback.gameEnd', { time: game.formatTime(gameEndFrame) })}
          </span>
        {/if}
      </div>
      <div class="supply"><SupplyChart {game} /></div>
      <FeatureSlot {game} name="timeline-chart" />
      {#if gameEndFrame !== null}
        <div class="after-end" style:left={toCssOffset(gameEndFrame)}></div>
      {/if}
      {#if game.overview.coverage.validUntil !== undefined}
        <div class="unknown muted small truncate" style:left={toCssOffset(game.overview.coverage.validUntil)}>
          {formatText('playback.noUnitsKnownFrom')}
        </div>
      {/if}
      {#if hoveredFrame !== null}<span class="hover tabular-nums" style:left={toCssOffset(hoveredFrame)}>
          {game.formatTime(hoveredFrame)}
        </span>{/if}
      <div class="playhead" style:translate="{(width * clock.frame) / clock.lastFrame}px"></div>
      <!-- A native input, because the Bits UI slider enumerates its steps, here one per frame, on every change. -->
      <input
        type="range"
        aria-label={formatText('label.time')}
        aria-valuetext={game.formatTime(clock.frame)}
        min="0"
        max={clock.lastFrame}
        bind:value={clock.frame}
        onpointermove={({ offsetX, buttons }) =>
          (hoveredFrame = buttons ? null : (clock.lastFrame * Math.max(0, offsetX)) / width)}
        onpointerleave={() => (hoveredFrame = null)}
      />
      <ChatMarkers {game} {width} />
    </div>
  </div>
  {#if !viewMode.hasObserverPanel}<SupplyTable {game} />{/if}
</footer>

<style>
  footer {
    display: flex;
    grid-area: timeline;
    gap: 16px;
    height: 120px;
    padding: 6px 14px 8px;
    border-top: 1px solid var(--line);
    background: var(--pane);
  }
  .controls {
    /* Keeps the chat list above the markers. */
    z-index: 3;
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr);
    align-content: space-evenly;
    width: 176px;
  }
  strong {
    font-size: 16px;
  }
  .frame {
    margin-top: -2px;
    font-size: 11px;
  }
  .steps {
    gap: 4px;
  }
  .skip {
    gap: 0;
  }
  /* As in a video player, these appear when the pointer or the keyboard focus is on the timeline. */
  @media (hover: hover) {
    footer:not(:hover, :focus-within) .skip {
      opacity: 0;
    }
  }
  .track {
    isolation: isolate;
    display: grid;
    flex: 1;
    grid-template-rows: 24px minmax(0, 1fr);
  }
  .marks,
  .axis,
  .supply,
  .chart {
    position: relative;
  }
  .axis {
    /* Keeps the labels above the shade of `.after-end`. */
    z-index: 1;
    flex: none;
    pointer-events: none;
    height: 13px;
    line-height: 13px;
  }
  .supply {
    flex: 1;
  }
  .chart {
    display: flex;
    flex-direction: column;
    border-radius: var(--radius);
    background: var(--background);
  }
  .tick,
  .hover,
  .playhead,
  .after-end,
  .unknown {
    position: absolute;
    top: 0;
    height: 100%;
    padding-left: 4px;
    border-left: 1px solid #ffffff14;
    font-size: 10px;
  }
  .legend {
    position: absolute;
    padding: 0 8px;
    font-size: 10px;
  }
  .end {
    right: 0;
    background: var(--background);
  }
  .hover {
    padding-top: 14px;
    border-color: #fff8;
  }
  .playhead {
    left: -1px;
    border-left: 2px solid #fff;
  }
  .playhead::before {
    position: absolute;
    top: -3px;
    left: -6px;
    border: 5px solid transparent;
    border-top: 7px solid #fff;
    content: '';
  }
  .after-end {
    right: 0;
    padding: 0;
    border-color: #fff6;
    background: #0d1117a0;
  }
  .unknown {
    right: 0;
    align-content: center;
    text-align: center;
  }
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    border-radius: var(--radius);
    background: none;
    appearance: none;
    cursor: ew-resize;
  }
  input::-webkit-slider-thumb {
    width: 1px;
    height: 100%;
    opacity: 0;
    appearance: none;
  }
  input::-moz-range-thumb {
    width: 1px;
    opacity: 0;
  }
</style>
