// Frame views arrive at most at the game's frame rate, and late by a varying time. The map is drawn slightly behind the
// clock, between two views that have arrived, so that units move evenly at the display's rate.
import type { FrameView, Pixel } from '../../src-preload/contract/index.ts'

export interface DisplayedView {
  /** Fractional while playing. */
  readonly frame: number
  readonly view: FrameView
  /** `view` with its units at their positions at `frame`. */
  readonly interpolatedView: FrameView
}

interface Clock {
  readonly isPlaying: boolean
  readonly exactFrame: number
  readonly frameRate: number
  readonly captureFrame: number | null
}

/** Views further apart than this, in playback time, are separated by a seek. */
const MAX_GAP_SECONDS = 0.75
/** The delay shrinks by this fraction of the time played, which speeds playback up imperceptibly. */
const DELAY_DECAY_RATE = 0.03
/** A faster move is a teleport, such as a recall. */
const MAX_PIXELS_PER_FRAME = 16

function interpolateViews(from: FrameView, to: FrameView, frame: number): FrameView {
  const frameCount = to.units.frame - from.units.frame
  const fraction = (frame - from.units.frame) / frameCount
  function interpolatePosition([x, y]: Pixel, [nextX, nextY]: Pixel): Pixel {
    const isTeleport = Math.hypot(nextX - x, nextY - y) > MAX_PIXELS_PER_FRAME * frameCount
    return isTeleport ? [x, y] : [x + fraction * (nextX - x), y + fraction * (nextY - y)]
  }
  const [x, y] = [new Float32Array(from.units.x), new Float32Array(from.units.y)]
  // The rows of both snapshots are sorted by unit.
  for (let row = 0, nextRow = 0; row < from.units.count; row++) {
    while (to.units.unit[nextRow] < from.units.unit[row]) nextRow++
    if (to.units.unit[nextRow] === from.units.unit[row])
      [x[row], y[row]] = interpolatePosition([x[row], y[row]], [to.units.x[nextRow], to.units.y[nextRow]])
  }
  const nextKnownUnits = new Map(to.known?.units.map((knownUnit) => [knownUnit.unit, knownUnit]))
  const known = from.known && {
    ...from.known,
    units: from.known.units.map((knownUnit) => {
      const next = nextKnownUnits.get(knownUnit.unit)
      return next && !knownUnit.remembered
        ? { ...knownUnit, position: interpolatePosition(knownUnit.position, next.position) }
        : knownUnit
    }),
  }
  // The renderer only indexes these two columns, so they may be fractional here.
  return { ...from, known, units: { ...from.units, x, y } as unknown as FrameView['units'] }
}

export class ViewBuffer {
  /** Sorted by frame. */
  #views: FrameView[] = []
  #delayFrames = 0
  #clockFrame = 0

  /** Returns what to display at the time of `clock`. `latestView` is the most recently received view. */
  update(latestView: FrameView, clock: Clock): DisplayedView {
    const latestFrame = latestView.units.frame
    const isMoving = clock.isPlaying || clock.captureFrame !== null
    this.#addView(latestView, isMoving ? MAX_GAP_SECONDS * clock.frameRate : 0)
    const targetFrame = clock.captureFrame ?? (isMoving ? this.#advance(latestFrame, clock) : latestFrame)
    while (this.#views.length > 1 && this.#views[1].units.frame <= targetFrame) this.#views.shift()
    const [view, nextView] = [this.#views[0], this.#views.at(1)]
    return nextView && targetFrame > view.units.frame
      ? { frame: targetFrame, view, interpolatedView: interpolateViews(view, nextView, targetFrame) }
      : { frame: view.units.frame, view, interpolatedView: view }
  }

  #addView(view: FrameView, maxGapFrames: number): void {
    const lastView = this.#views.at(-1)
    if (view === lastView) return
    const gapFrames = view.units.frame - (lastView?.units.frame ?? Infinity)
    if (gapFrames > 0 && gapFrames <= maxGapFrames) this.#views.push(view)
    else [this.#views, this.#delayFrames] = [[view], 0]
  }

  /** Returns the frame to display. The delay is the recent peak of how far the latest view is behind the clock. */
  #advance(latestFrame: number, { exactFrame, frameRate }: Clock): number {
    const decayedDelay = this.#delayFrames - DELAY_DECAY_RATE * Math.abs(exactFrame - this.#clockFrame)
    this.#delayFrames = Math.min(MAX_GAP_SECONDS * frameRate, Math.max(0, decayedDelay, exactFrame - latestFrame))
    this.#clockFrame = exactFrame
    return exactFrame - this.#delayFrames
  }
}
