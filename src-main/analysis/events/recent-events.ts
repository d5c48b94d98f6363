import type { Frame, Pixel } from '../grid/coordinates.ts'
import type { Match } from '../model/match.ts'
import { getLosses } from '../review/fights/losses.ts'
import { findKeyIndex } from '../tracking/snapshot.ts'
import { getTransportIntervals } from './transport-intervals.ts'

export interface UnitEvent {
  readonly kind: 'death' | 'unload'
  readonly owner: number
  readonly type: number
  readonly position: Pixel
  /** The game time since the event. */
  readonly ageSeconds: number
}

/** Deaths are listed for long enough to add up the losses of a typical fight. */
const MAX_AGE_SECONDS = { death: 25, unload: 3 }

export function listRecentEvents(match: Match, frame: Frame): UnitEvent[] {
  const { rules, tracks } = match
  const getAgeSeconds = (eventFrame: Frame): number => (frame - eventFrame) / rules.framesPerSecond
  const isRecent = (kind: UnitEvent['kind'], eventFrame: Frame): boolean =>
    eventFrame <= frame && getAgeSeconds(eventFrame) < MAX_AGE_SECONDS[kind]
  const events: UnitEvent[] = []
  // `getLosses` samples the whole game, which a game's first frame must not wait for.
  if (tracks.death.some((deathFrame) => isRecent('death', deathFrame)))
    for (const { owner, type, position, frame: deathFrame } of getLosses(match))
      if (isRecent('death', deathFrame))
        events.push({ kind: 'death', owner, type, position, ageSeconds: getAgeSeconds(deathFrame) })
  for (const { unit, endFrame, unloadPosition: position } of getTransportIntervals(match)) {
    if (!position || !isRecent('unload', endFrame)) continue
    const type = tracks.keyType[findKeyIndex(tracks, unit, endFrame)]
    events.push({ kind: 'unload', owner: tracks.owner[unit], type, position, ageSeconds: getAgeSeconds(endFrame) })
  }
  return events
}
