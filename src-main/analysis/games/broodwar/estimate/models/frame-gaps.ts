import type { Frame } from '../../../../grid/coordinates.ts'
import { findIndexAfter, type TimedEvent } from '../../../../tracking/timeline.ts'

/** The feature value used as the time or distance to an event that does not exist. */
export const MISSING_VALUE = 100_000

/** Returns the absolute number of frames between `event` and `frame`, or `MISSING_VALUE` if there is no event. */
export const getFrameGap = (event: TimedEvent | null | undefined, frame: Frame): number =>
  event ? Math.abs(event.frame - frame) : MISSING_VALUE

export function getFramesUntilNext(events: readonly TimedEvent[], frame: Frame): number {
  const nextIndex = findIndexAfter(events, frame)
  return nextIndex < events.length ? events[nextIndex].frame - frame : MISSING_VALUE
}
