import type { Match } from '../../model/match.ts'
import { hasTrait, isArmy } from '../../model/unit-types.ts'
import type { Pixel } from '../../grid/coordinates.ts'
import { isActive } from '../../combat/damage.ts'
import { ENEMY, getSides } from '../../model/sides.ts'
import { computeWallHistory } from '../../walls/replay/wall-history.ts'
import type { WallRules } from '../../walls/wall-rules.ts'
import type { WallEvent } from '../../walls/wall.ts'
import { getNearestBaseDistances } from './base-ownership.ts'
import type { MomentCandidate } from '../moment.ts'
import { secondsToFrames, iterateSamples } from '../samples.ts'
import { getPlayerName } from '../describe-units.ts'
import { createMessage } from '../../model/message.ts'

/** Only the first event of each kind is reported: a Barracks used as a gate lifts and lands throughout the game. */
const REPORTED_EVENTS: readonly (Pick<MomentCandidate, 'kind' | 'importance'> & {
  readonly event: WallEvent['kind']
})[] = [
  { event: 'closed', kind: 'wall-closed', importance: 0.3 },
  { event: 'leak', kind: 'wall-leak', importance: 0.5 },
  { event: 'broken', kind: 'wall-leak', importance: 0.4 },
]

/** Later wall events are not reported: by then armies destroy walls or fly over them, so a gap is not instructive. */
export const MAX_WALL_EVENT_SECONDS = 8 * 60
/**
 * An enemy has entered if it gets `MIN_ENTRY_DEPTH_PIXELS` closer to a town hall than the wall is, within
 * `ENTRY_WINDOW_SECONDS`.
 */
const MIN_ENTRY_DEPTH_PIXELS = 96
const ENTRY_WINDOW_SECONDS = 45

/** Returns none on a placeholder map. */
export function findWallMoments(match: Match, slot: number, wallRules: WallRules): MomentCandidate[] {
  if (match.terrain.map.isPlaceholder) return []
  const { events } = computeWallHistory(match, wallRules, slot, secondsToFrames(match, MAX_WALL_EVENT_SECONDS))
  return REPORTED_EVENTS.flatMap(({ event, kind, importance }) => {
    const firstEvent = events.find((candidate) => candidate.kind === event)
    if (!firstEvent) return []
    if (kind === 'wall-leak' && !hasEnemyEntered(match, slot, firstEvent)) return []
    const { frame, position } = firstEvent
    const message = createMessage('moment.wallEvent', { player: getPlayerName(match, slot), event: firstEvent.message })
    return [{ frame, endFrame: frame + secondsToFrames(match, 10), kind, player: slot, position, message, importance }]
  })
}

/**
 * Most walls have a door that a unit plugs, so a gap is reported as a leak only if enemy ground army units get inside.
 */
function hasEnemyEntered(match: Match, slot: number, { frame: eventFrame, position: gapPosition }: WallEvent): boolean {
  const sides = getSides(match, slot)
  const getOwnBaseDistance = (point: Pixel): number => getNearestBaseDistances(match, slot, point, eventFrame).own
  const maxBaseDistance = getOwnBaseDistance(gapPosition) - MIN_ENTRY_DEPTH_PIXELS
  return [...iterateSamples(match, eventFrame, eventFrame + secondsToFrames(match, ENTRY_WINDOW_SECONDS))].some(
    ({ owner, type, x, y, flags }) =>
      owner.some((ownerSlot, row) => {
        const stats = match.rules.units[type[row]]
        if (sides[ownerSlot] !== ENEMY || !isActive(flags[row]) || !isArmy(stats) || hasTrait(stats, 'flyer'))
          return false
        return getOwnBaseDistance([x[row], y[row]]) <= maxBaseDistance
      }),
  )
}
