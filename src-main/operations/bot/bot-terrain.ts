// The terrain queries of the bot interfaces. Every position is a point in the user's coordinate system.
import {
  CELL_SIZE,
  getCellCenter,
  getDistance,
  TILE_SIZE,
  toCell,
  toTile,
  type Pixel,
  type WalkCell,
} from '../../analysis/grid/coordinates.ts'
import { findNearestSegment } from '../../analysis/grid/nearest-segment.ts'
import { createInputError, resolveParameter } from '../../analysis/input-error.ts'
import type { BotRequest } from '../../analysis/model/requests/bot.ts'
import { findAreaPaths as listAreaPaths } from '../../analysis/terrain/area-paths.ts'
import { findGroundPath } from '../../analysis/terrain/ground-distance/ground-paths.ts'
import { findNearestArea } from '../../analysis/terrain/nearest-area.ts'
import { findOverlordSpots } from '../../analysis/terrain/overlord-spots.ts'
import type { Choke } from '../../analysis/terrain/terrain.ts'
import { ENEMY, FRIEND } from '../../analysis/model/sides.ts'
import { CLOAKED, NEVER } from '../../analysis/tracking/unit-tracks.ts'
import type * as Api from '../../../types/index.d.ts'
import { roundToDecimals } from '../../exports/encoding/round-to-decimals.ts'
import type { BotSession } from './bot-session.ts'

/** A point this close to the line between a choke's ends is in the choke. */
const CHOKE_DEPTH_PIXELS = 2 * TILE_SIZE

const isChokeBlocked = ({ live }: Pick<BotSession, 'live'>, { blockedBy }: Choke): boolean =>
  blockedBy.length > 0 && blockedBy.every((index) => (live?.state.neutralRemovalFrames[index] ?? NEVER) === NEVER)

export function getTerrain(session: Pick<BotSession, 'game' | 'live'>): Api.Terrain {
  const { terrain, coordinateSystem } = session.game
  const { map, areas, chokes, bases, starts } = terrain
  const toPoint = (pixel: Pixel): Api.Point => coordinateSystem.toPoint(pixel)
  const convertCell = (cell: WalkCell): Api.Point => toPoint(getCellCenter(cell))
  const sightBlockers = [...map.groundHeight.keys()].filter((tile) => map.groundHeight[tile] & 1)
  return {
    map: map.name,
    width: map.width,
    height: map.height,
    areas: areas.map(({ id, top, level }) => ({ id, center: convertCell(top), level })),
    chokes: chokes.map((choke) => ({
      id: choke.id,
      areas: choke.areas,
      center: convertCell(choke.center),
      ends: [convertCell(choke.ends[0]), convertCell(choke.ends[1])],
      width: roundToDecimals(coordinateSystem.convertLength(choke.width)),
      ramp: choke.ramp,
      blocked: isChokeBlocked(session, choke),
    })),
    bases: bases.map(({ id, position, area }) => ({ id, position: toPoint(position), area })),
    starts: starts.map((start) => ({ ...start, tile: coordinateSystem.convertTile(start.tile) })),
    overlordSpots: findOverlordSpots(map).map(toPoint),
    sightBlockers: sightBlockers.map((tile) =>
      coordinateSystem.convertTile([tile % map.width, Math.floor(tile / map.width)]),
    ),
  }
}

export function getLocation(session: BotSession, request: BotRequest<'getLocation'>): Api.Location {
  const { game, live } = session
  const { terrain, coordinateSystem } = game
  const { map } = terrain
  const point = session.resolvePoint('point', request.point)
  const [[x, y], [cellX, cellY], [tileX, tileY]] = [point, toCell(point), toTile(point)]
  const [cell, tile] = [cellY * terrain.width + cellX, tileY * map.width + tileX]
  const area = findNearestArea(terrain, point)?.id ?? null
  const findNearest = <Item extends { id: number }>(
    items: Item[],
    getPixels: (item: Item) => number,
    limit = Infinity,
  ): number | null =>
    items
      .filter((item) => getPixels(item) <= limit)
      .sort((a, b) => getPixels(a) - getPixels(b))
      .at(0)?.id ?? null
  const enemySight = live?.vision.getSight(ENEMY)
  return {
    area,
    choke: findNearest(
      terrain.chokes.filter(({ areas }) => area !== null && areas.includes(area)),
      ({ ends, center }) => findNearestSegment([ends[0], center, ends[1]].map(getCellCenter), point).distance,
      CHOKE_DEPTH_PIXELS + CELL_SIZE / 2,
    ),
    base: findNearest(
      terrain.bases.filter((base) => base.area === area),
      ({ position }) => getDistance(position, point),
    ),
    level: map.level[cell],
    altitude: coordinateSystem.convertLength(terrain.altitude[cell]),
    walkable: map.walkable[cell] === 1,
    buildable: map.buildable[tile] === 1,
    creep: live && live.state.creep[tile] === 1,
    visible: live && live.vision.getSight(FRIEND).visibility.isVisible(x, y),
    enemySees: enemySight?.visibility.isVisible(x, y) ?? null,
    enemyDetects: enemySight ? enemySight.visibility.isVisible(x, y) && enemySight.isDetected(CLOAKED, x, y) : null,
  }
}

export function getGroundDistance(
  session: BotSession,
  { from, to }: BotRequest<'getGroundDistance'>,
): Api.GroundDistance {
  const { terrain, coordinateSystem } = session.game
  const path = findGroundPath(terrain, session.resolvePoint('from', from), session.resolvePoint('to', to))
  return {
    distance: path && roundToDecimals(coordinateSystem.convertLength(path.length)),
    chokes: path?.chokes.map(({ id }) => id) ?? [],
  }
}

export function findAreaPaths(session: BotSession, request: BotRequest<'findAreaPaths'>): { paths: number[][] } {
  const { terrain } = session.game
  for (const name of ['from', 'to'] as const)
    resolveParameter(name, () => {
      if (request[name] > terrain.areas.length)
        throw createInputError('bot.unknownArea', { id: request[name], count: terrain.areas.length })
    })
  const { from, to, notThrough: excluded, count: maxCount } = request
  return { paths: listAreaPaths(terrain, { from, to, excluded, maxCount }, (choke) => !isChokeBlocked(session, choke)) }
}
