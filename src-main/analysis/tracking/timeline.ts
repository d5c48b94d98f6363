// Binary searches over lists that are sorted by frame.
import type { Frame } from '../grid/coordinates.ts'

export interface TimedEvent {
  readonly frame: Frame
}

export function toSortedFrames<Item>(items: readonly Item[], getFrame: (item: Item) => Frame): Int32Array {
  const frames = new Int32Array(items.length)
  for (let index = 0; index < items.length; index++) frames[index] = getFrame(items[index])
  return frames.sort()
}

/** Returns the number of elements of the sorted `frames` that are at or before `frame`. */
export function countFramesUpTo(frames: Int32Array, frame: Frame): number {
  let low = 0
  for (let high = frames.length; low < high;) {
    const middle = (low + high) >>> 1
    if (frames[middle] <= frame) low = middle + 1
    else high = middle
  }
  return low
}

/** Returns the index of the first of the sorted `events` that is after `frame`, or `events.length` if there is none. */
export function findIndexAfter(events: readonly TimedEvent[], frame: Frame): number {
  let low = 0
  for (let high = events.length; low < high;) {
    const middle = (low + high) >>> 1
    if (events[middle].frame <= frame) low = middle + 1
    else high = middle
  }
  return low
}

/** Returns the last of the sorted `events` that is at or before `frame`. */
export function findLatestEvent<Event extends TimedEvent>(events: readonly Event[], frame: Frame): Event | undefined {
  const nextIndex = findIndexAfter(events, frame)
  return nextIndex ? events[nextIndex - 1] : undefined
}

/** Returns the number of elements of the sorted `frames` that are after `startFrame` and at or before `endFrame`. */
export const countFramesBetween = (frames: Int32Array, startFrame: Frame, endFrame: Frame): number =>
  countFramesUpTo(frames, endFrame) - countFramesUpTo(frames, startFrame)

export const compareByFrame = (a: TimedEvent, b: TimedEvent): number => a.frame - b.frame
