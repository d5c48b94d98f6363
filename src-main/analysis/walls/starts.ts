import { isSameTile, getCellCenter, getDistance, TILE_SIZE, type Pixel, type Tile } from '../grid/coordinates.ts'
import { createInputError } from '../input-error.ts'
import type { StartLocation, MapData } from '../model/map-data.ts'
import type { Match } from '../model/match.ts'
import { describePoint } from '../model/message-params.ts'
import { getPlayer } from '../model/sides.ts'
import type { Terrain } from '../terrain/terrain.ts'
import type { WallContext } from './wall.ts'

/** Returns the main, natural and chokes of the start whose top-left tile is `start`. */
export const findStartLayout = (terrain: Pick<Terrain, 'starts'>, start: Tile): Terrain['starts'][number] | undefined =>
  terrain.starts.find(({ tile }) => isSameTile(tile, start))

/** Returns the start location of player `slot`; undefined for an observer or a player who did not spawn at one. */
export function findPlayerStart(match: Match, slot: number): StartLocation | undefined {
  const { start, observer } = getPlayer(match, slot)
  return start && !observer
    ? match.terrain.map.starts.find(({ position }) => getDistance(position, start) < 2 * TILE_SIZE)
    : undefined
}

export interface Entrance {
  readonly place: 'main' | 'natural'
  readonly center: Pixel
}

/** Returns the chokes at which a start can be walled: the main's, then the natural's. */
export function getEntrances({ terrain }: Match, { tile }: StartLocation): Entrance[] {
  const startLayout = findStartLayout(terrain, tile)
  return (['main', 'natural'] as const).flatMap((place) => {
    const choke = terrain.chokes[startLayout?.[`${place}Choke`] ?? -1]
    return choke ? [{ place, center: getCellCenter(choke.center) }] : []
  })
}

/**
 * Returns the position of `start` and the map's other starts. Throws an `InputError` if `start` is not a start
 * location.
 */
export function partitionStarts({ map, start }: Pick<WallContext, 'map' | 'start'>): {
  ownPosition: Pixel
  otherStarts: MapData['starts']
} {
  const isOwnStart = ({ tile }: StartLocation): boolean => isSameTile(tile, start)
  const ownStart = map.starts.find(isOwnStart)
  if (!ownStart) {
    const availableStarts = map.starts.map(({ tile }) => tile.join(',')).join('; ')
    throw createInputError('wall.unknownStart', {
      tile: describePoint(start),
      startCount: map.starts.length,
      availableStarts,
    })
  }
  return { ownPosition: ownStart.position, otherStarts: map.starts.filter((otherStart) => !isOwnStart(otherStart)) }
}
