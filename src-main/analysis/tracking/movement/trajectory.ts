import type { Frame } from '../../grid/coordinates.ts'
import { doubleCapacity } from '../../grid/double-capacity.ts'

const LOCAL_SEARCH_POINT_COUNT = 8
/** Shorter hidden intervals are discarded, because the unit would appear to flicker. */
const MIN_HIDDEN_FRAMES = 8

/** One unit's position over time, as points with linear interpolation between them. */
export class Trajectory {
  length = 1
  /** The frames at which the unit became hidden and visible again, alternating. */
  readonly visibilityChanges: Frame[] = []
  /** The output of `seekFrame`. */
  x = 0.5
  y = 0.5
  /** Two elements per point: its frame, and its x and y packed into 16 bits each. */
  #points: Int32Array<ArrayBuffer>
  /** The result of the last lookup. The next result is usually the same or a few points later. */
  #cachedIndex = 0

  /** `capacity` is the number of points for which memory is reserved. */
  constructor(frame: Frame, x: number, y: number, capacity = 8) {
    this.#points = new Int32Array(2 * capacity)
    this.#writePoint(0, frame, x, y)
  }

  getFrame(pointIndex: number): Frame {
    return this.#points[2 * pointIndex]
  }

  getX(pointIndex: number): number {
    return (this.#points[2 * pointIndex + 1] >> 16) & 0xffff
  }

  getY(pointIndex: number): number {
    return this.#points[2 * pointIndex + 1] & 0xffff
  }

  /** Records that the unit was stationary until `startFrame` and then moved to (x, y), arriving at `frame`. */
  appendSegment(startFrame: Frame, frame: Frame, x: number, y: number): void {
    if (2 * this.length + 4 > this.#points.length) this.#points = doubleCapacity(this.#points)
    let lastIndex = this.length - 1
    if (this.getFrame(lastIndex) < startFrame)
      this.#writePoint(lastIndex + 1, startFrame, this.getX(lastIndex), this.getY(lastIndex++))
    const lastFrame = this.getFrame(lastIndex)
    this.#writePoint(lastFrame < frame ? lastIndex + 1 : lastIndex, Math.max(frame, lastFrame), x, y)
  }

  /** Stores the interpolated position at `frame` in `x` and `y`, and returns this trajectory. */
  seekFrame(frame: Frame): this {
    const index = this.#findPointIndex(frame)
    const pointFrame = this.getFrame(index)
    this.x = this.getX(index)
    this.y = this.getY(index)
    if (index + 1 === this.length || frame <= pointFrame) return this
    const fraction = (frame - pointFrame) / (this.getFrame(index + 1) - pointFrame)
    this.x += fraction * (this.getX(index + 1) - this.x)
    this.y += fraction * (this.getY(index + 1) - this.y)
    return this
  }

  /** Discards the trajectory after `frame`. */
  truncateAfter(frame: Frame): void {
    const { x, y } = this.seekFrame(frame)
    this.length = this.#findPointIndex(frame) + 1
    this.appendSegment(0, frame, x, y)
  }

  /** Returns the frame of the first point between `startFrame` and `endFrame` that is closest to (x, y). */
  findClosestFrame(startFrame: Frame, endFrame: Frame, x: number, y: number): Frame {
    let closestFrame = startFrame
    for (
      let index = this.#findPointIndex(startFrame), minSquaredDistance = Infinity;
      index < this.length && this.getFrame(index) <= endFrame;
      index++
    ) {
      const squaredDistance = (this.getX(index) - x) ** 2 + (this.getY(index) - y) ** 2
      if (squaredDistance >= minSquaredDistance) continue
      closestFrame = Math.max(startFrame, this.getFrame(index))
      minSquaredDistance = squaredDistance
    }
    return closestFrame
  }

  /**
   * Ends the open hidden interval at `frame`. If it is shorter than `MIN_HIDDEN_FRAMES`, discards it and returns false.
   */
  endHiddenInterval(frame: Frame): boolean {
    const { visibilityChanges } = this
    const isLongEnough = frame - visibilityChanges[visibilityChanges.length - 1] >= MIN_HIDDEN_FRAMES
    if (isLongEnough) visibilityChanges.push(frame)
    else visibilityChanges.pop()
    return isLongEnough
  }

  isHidden(frame: Frame): boolean {
    let changeCount = this.visibilityChanges.length
    while (changeCount && this.visibilityChanges[changeCount - 1] > frame) changeCount--
    return changeCount % 2 === 1
  }

  /** Returns the index of the last point at or before `frame`, or 0 if there is none. */
  #findPointIndex(frame: Frame): number {
    let low = 0
    let high = this.length - 1
    if (this.#cachedIndex <= high && this.getFrame(this.#cachedIndex) <= frame) {
      low = this.#cachedIndex
      if (low + LOCAL_SEARCH_POINT_COUNT < high && this.getFrame(low + LOCAL_SEARCH_POINT_COUNT) > frame)
        high = low + LOCAL_SEARCH_POINT_COUNT - 1
    }
    while (low < high) {
      const middle = (low + high + 1) >> 1
      if (this.getFrame(middle) <= frame) low = middle
      else high = middle - 1
    }
    return (this.#cachedIndex = low)
  }

  /** Writes the point at `pointIndex` and makes it the last one. */
  #writePoint(pointIndex: number, frame: Frame, x: number, y: number): void {
    this.#points[2 * pointIndex] = frame
    this.#points[2 * pointIndex + 1] = ((x + 0.5) << 16) | (y + 0.5)
    this.length = pointIndex + 1
  }
}
