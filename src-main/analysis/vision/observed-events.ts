import type { Frame } from '../grid/coordinates.ts'
import type { TimedEvent } from '../tracking/timeline.ts'

/**
 * Returns the `events` up to `frame` that are in `previous` or satisfy `isObserved`, or `previous` itself if it has them
 * all. `events` is sorted by frame, and `previous` is a subsequence of it.
 */
export function addObservedEvents<Event extends TimedEvent>(
  events: readonly Event[],
  previous: readonly Event[],
  frame: Frame,
  isObserved: (event: Event) => boolean,
): readonly Event[] {
  const observed: Event[] = []
  for (let index = 0, previousIndex = 0; index < events.length && events[index].frame <= frame; index++) {
    const isKnown = previousIndex < previous.length && previous[previousIndex] === events[index]
    if (isKnown) previousIndex++
    if (isKnown || isObserved(events[index])) observed.push(events[index])
  }
  return observed.length === previous.length ? previous : observed
}
