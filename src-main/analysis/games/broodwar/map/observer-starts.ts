import { getDistance, TILE_SIZE } from '../../../grid/coordinates.ts'
import type { Neutral, StartLocation } from '../../../model/map-data.ts'

/** Two town halls this close would share their resources. It is also the farthest that workers mine from a hall. */
const BASE_RADIUS_PIXELS = 10 * TILE_SIZE

/**
 * Removes the observers' slots from `starts`, which is sorted by slot. The game needs a start location for every slot,
 * so an observer map adds a force of extra slots after the players' and puts their locations anywhere. A force is the
 * observers' if one of its locations is crowded by an earlier slot's, or if none has resources. It is removed only if
 * at least two starts remain, which keeps the starts of scenario maps.
 */
export function removeObserverStarts(
  starts: readonly StartLocation[],
  forceBySlot: readonly number[],
  neutrals: readonly Neutral[],
): readonly StartLocation[] {
  const isNear = (a: StartLocation, b: StartLocation | Neutral): boolean =>
    getDistance(a.position, b.position) < BASE_RADIUS_PIXELS
  const isCrowded = (start: StartLocation): boolean =>
    starts.some((other) => other.slot < start.slot && isNear(start, other))
  const hasResources = (start: StartLocation): boolean =>
    neutrals.some((neutral) => neutral.resources > 0 && isNear(start, neutral))
  const playerStarts = [...Map.groupBy(starts, ({ slot }) => forceBySlot[slot]).values()]
    .filter((forceStarts) => !forceStarts.some(isCrowded) && forceStarts.some(hasResources))
    .flat()
  return playerStarts.length >= 2 ? starts.filter((start) => playerStarts.includes(start)) : starts
}
