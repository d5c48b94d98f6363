<script lang="ts">
  import { untrack } from 'svelte'
  import { parseClockSeconds } from '../../src-main/analysis/model/clock.ts'
  import CameraSelect from '../camera/CameraSelect.svelte'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import SpeedSelect from '../timeline/SpeedSelect.svelte'
  import Dialog from '../ui/Dialog.svelte'
  import { formatText } from '../ui/format-text.ts'
  import ProgressBar from '../ui/ProgressBar.svelte'
  import type { VideoExport } from './video-export.svelte.ts'

  const HEIGHTS = [360, 720, 1080]
  const PLAY_SECONDS = [0, 5, 10, 20]
  const DEFAULT_RANGE_SECONDS = 30

  const { game, videoExport }: { game: GameSession; videoExport: VideoExport } = $props()
  const { lesson, progress } = $derived(videoExport)
  const { clock, rules } = $derived(game)

  const range = $state(
    untrack(() => {
      const rangeFrames = DEFAULT_RANGE_SECONDS * rules.framesPerSecond
      const endFrame = Math.min(clock.lastFrame, clock.frame + rangeFrames)
      return { from: game.formatTime(Math.max(0, endFrame - rangeFrames)), to: game.formatTime(endFrame) }
    }),
  )
  const parseFrame = (text: string): number => parseClockSeconds(text.trim()) * rules.framesPerSecond
  const firstFrame = $derived(parseFrame(range.from))
  const endFrame = $derived(Math.min(clock.lastFrame, parseFrame(range.to)))
  const isValid = $derived(lesson !== null || firstFrame < endFrame)

  function startExport(event: SubmitEvent): void {
    event.preventDefault()
    void (lesson ? videoExport.exportLesson(game, lesson) : videoExport.exportRange(game, firstFrame, endFrame))
  }
</script>

<Dialog title={lesson ? formatText('video.lessonTitle') : formatText('video.rangeTitle')} onclose={videoExport.close}>
  <form class="stack" onsubmit={startExport}>
    {#if progress !== null}
      {const label = $derived(formatText('video.progress', { percent: Math.floor(100 * progress) }))}
      <p class="tabular-nums">{label}</p>
      <ProgressBar progress={{ label, done: progress, total: 1 }} />
    {:else}
      {#if lesson}
        <label class="field">
          <span>{formatText('video.afterStep')}</span>
          <select bind:value={videoExport.playSeconds}>
            {#each PLAY_SECONDS as seconds (seconds)}
              <option value={seconds}>{formatText('video.playSeconds', { seconds })}</option>
            {/each}
          </select>
        </label>
      {:else}
        <label class="field">
          <span>{formatText('video.from')}</span><input type="text" bind:value={range.from} />
        </label>
        <label class="field"><span>{formatText('video.to')}</span><input type="text" bind:value={range.to} /></label>
        <div class="field"><span>{formatText('video.speed')}</span><SpeedSelect bind:value={clock.speed} /></div>
        <div class="field"><span>{formatText('camera.label')}</span><CameraSelect {game} /></div>
      {/if}
      <label class="field">
        <span>{formatText('video.size')}</span>
        <select bind:value={videoExport.height}>
          {#each HEIGHTS as height (height)}<option value={height}>{(height * 16) / 9} × {height}</option>{/each}
        </select>
      </label>
      <label class="row">
        <input type="checkbox" bind:checked={videoExport.hasObserverPanel} />{formatText('video.includeObserverPanel')}
      </label>
      <label class="row">
        <input type="checkbox" bind:checked={videoExport.hasChat} />{formatText('video.includeChat')}
      </label>
      <p class={['small', isValid ? 'muted' : 'danger']} aria-live="polite">
        {#if lesson}{formatText('video.lessonSummary')}
        {:else if isValid}
          {formatText('video.rangeSummary', {
            seconds: Math.max(1, Math.round((endFrame - firstFrame) / clock.frameRate)),
          })}
        {:else}{formatText('video.invalidRange', { end: game.formatTime(clock.lastFrame) })}{/if}
      </p>
    {/if}
    <div class="row actions">
      <button type="button" onclick={videoExport.close}>{formatText('video.cancel')}</button>
      {#if progress === null}<button class="primary" disabled={!isValid}>{formatText('video.save')}</button>{/if}
    </div>
  </form>
</Dialog>

<style>
  .actions {
    justify-content: end;
    margin-top: 4px;
  }
</style>
