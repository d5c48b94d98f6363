import { untrack } from 'svelte'
import { addShortcuts } from '../app/shortcuts.svelte.ts'
import { formatText } from '../ui/format-text.ts'

export const PLAYBACK_SPEEDS = [0.5, 1, 2, 4, 8, 16]

interface FrameRates {
  readonly framesPerSecond: number
  readonly framesPerRealSecond?: number
}

export class PlaybackClock {
  frame = $state(0)
  isPlaying = $state(false)
  speed = $state(1)
  /** The fractional frame at which a video frame is being captured, just before `frame`. */
  captureFrame = $state<number | null>(null)
  readonly lastFrame: number
  /** How far playback is from `frame` to the next, from 0 up to 1. */
  #frameFraction = $state(0)
  readonly #framesPerSecond: number
  readonly #framesPerRealSecond: number

  constructor(lastFrame: number, { framesPerSecond, framesPerRealSecond }: FrameRates, frame: number) {
    this.lastFrame = lastFrame
    this.#framesPerSecond = framesPerSecond
    this.#framesPerRealSecond = framesPerRealSecond ?? framesPerSecond
    this.seek(frame)
    $effect(() => (this.isPlaying ? untrack(() => this.#startPlayback()) : undefined))
    addShortcuts(formatText('label.time'), [
      { keys: 'Space', label: formatText('playback.playOrPause'), run: this.togglePlayback },
      { keys: 'ArrowLeft', label: formatText('playback.back2Seconds'), run: () => this.skipSeconds(-2) },
      { keys: 'ArrowRight', label: formatText('playback.on2Seconds'), run: () => this.skipSeconds(2) },
      { keys: 'Shift+ArrowLeft', label: formatText('playback.back30Seconds'), run: () => this.skipSeconds(-30) },
      { keys: 'Shift+ArrowRight', label: formatText('playback.on30Seconds'), run: () => this.skipSeconds(30) },
      { keys: ',', label: formatText('playback.backOneFrame'), run: () => this.seek(this.frame - 1) },
      { keys: '.', label: formatText('playback.onOneFrame'), run: () => this.seek(this.frame + 1) },
      { keys: 'Home', label: formatText('playback.toTheStart'), run: () => this.seek(0) },
      { keys: 'End', label: formatText('playback.toTheEnd'), run: () => this.seek(lastFrame) },
      { keys: '>', label: formatText('playback.faster'), run: () => this.#changeSpeed(1) },
      { keys: '<', label: formatText('playback.slower'), run: () => this.#changeSpeed(-1) },
    ])
  }

  /** The fractional frame that playback has reached. */
  get exactFrame(): number {
    return this.frame + this.#frameFraction
  }

  /** Frames per second of playback, at the current speed. */
  get frameRate(): number {
    return this.#framesPerRealSecond * this.speed
  }

  seek(frame: number): void {
    this.frame = Math.min(this.lastFrame, Math.max(0, Math.round(frame)))
  }

  skipSeconds(seconds: number): void {
    this.seek(this.frame + seconds * this.#framesPerSecond)
  }

  readonly togglePlayback = (): void => {
    if (!this.isPlaying && this.frame === this.lastFrame) this.frame = 0
    this.isPlaying = !this.isPlaying
  }

  #changeSpeed(steps: number): void {
    this.speed = PLAYBACK_SPEEDS[PLAYBACK_SPEEDS.indexOf(this.speed) + steps] ?? this.speed
  }

  /** Advances `frame` on each animation frame. Returns a function that stops playback. */
  #startPlayback(): () => void {
    let previousTime: number | undefined
    this.#frameFraction = 0
    // `time` is the display's, which is evenly spaced, unlike the times at which the callbacks run.
    const advanceClock = (time: number): void => {
      // Elapsed time is capped at one second, so that playback resumes in place after the window was hidden.
      const exactFrame = this.exactFrame + Math.min(1, (time - (previousTime ?? time)) / 1000) * this.frameRate
      previousTime = time
      this.seek(Math.floor(exactFrame))
      this.#frameFraction = exactFrame % 1
      if (this.frame === this.lastFrame) this.isPlaying = false
      else requestId = requestAnimationFrame(advanceClock)
    }
    let requestId = requestAnimationFrame(advanceClock)
    return () => cancelAnimationFrame(requestId)
  }
}
