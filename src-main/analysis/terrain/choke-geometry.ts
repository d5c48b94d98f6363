import { CELL_SIZE, type WalkCell } from '../grid/coordinates.ts'
import { getSquaredDistance } from '../grid/distances.ts'
import { expandRectangle } from '../grid/rectangles.ts'
import type { Choke, PartitionedTerrain, Topography } from './terrain.ts'

type ChokeEnds = Choke['ends']

const CHORD_DIRECTION_COUNT = 32
/** Radius around a choke's end that is searched for unwalkable cells. */
const WALL_SEARCH_RADIUS_CELLS = 4
/**
 * Distance from a choke's center at which the ground level of each side is sampled. It extends past the slope of a long
 * ramp.
 */
const ENTRANCE_DISTANCE_CELLS = 14

/**
 * Returns the end cells of the shortest chord through `center` over the `open` cells. If `sides` is given, the chord
 * must separate those two cells.
 */
export function findShortestChord(
  { width, height }: Topography,
  open: Uint8Array,
  center: WalkCell,
  sides?: ChokeEnds,
): ChokeEnds {
  const findLastOpenCell = (dx: number, dy: number) => {
    let stepCount = 0
    for (; ; stepCount++) {
      const x = center[0] + Math.round(dx * (stepCount + 1))
      const y = center[1] + Math.round(dy * (stepCount + 1))
      if (x < 0 || y < 0 || x >= width || y >= height || !open[y * width + x]) break
    }
    return [center[0] + Math.round(dx * stepCount), center[1] + Math.round(dy * stepCount)] as const
  }
  let shortestChord: ChokeEnds | undefined
  for (let directionIndex = 0; directionIndex < CHORD_DIRECTION_COUNT; directionIndex++) {
    const [dx, dy] = [
      Math.cos((directionIndex * Math.PI) / CHORD_DIRECTION_COUNT),
      Math.sin((directionIndex * Math.PI) / CHORD_DIRECTION_COUNT),
    ]
    const getSignedDistance = ([x, y]: WalkCell) => (x - center[0]) * dy - (y - center[1]) * dx
    if (sides && getSignedDistance(sides[0]) * getSignedDistance(sides[1]) >= 0) continue
    const chord = [findLastOpenCell(-dx, -dy), findLastOpenCell(dx, dy)] as const
    if (!shortestChord || getSquaredDistance(...chord) < getSquaredDistance(...shortestChord)) shortestChord = chord
  }
  return shortestChord ?? [center, center]
}

/**
 * Returns the distance in pixels between the game's own unwalkable cells just beyond the two `ends`. An end without a
 * wall, where three areas meet, is used as it is.
 */
export function computeChokeWidth(topography: Topography, center: WalkCell, ends: ChokeEnds): number {
  // Ends this close together do not determine the choke's orientation reliably.
  const [a, b] =
    getSquaredDistance(...ends) > WALL_SEARCH_RADIUS_CELLS ** 2
      ? ends
      : findShortestChord(topography, topography.map.walkable, center)
  if (!getSquaredDistance(a, b)) return CELL_SIZE
  const [firstWall, secondWall] = [findWallCells(topography, a, b), findWallCells(topography, b, a)]
  let minSquaredGap = Infinity
  for (const cell of firstWall) minSquaredGap = Math.min(minSquaredGap, getSquaredGap(cell, secondWall))
  return Math.round(Math.max(Math.sqrt(minSquaredGap), 1) * CELL_SIZE)
}

/** Returns the squared width, in cells, of the narrowest gap between `cell` and a cell of `wall`. */
function getSquaredGap(cell: WalkCell, wall: readonly WalkCell[]): number {
  let minSquaredGap = Infinity
  for (let index = 0; index < wall.length; index++) {
    const gapX = Math.max(Math.abs(cell[0] - wall[index][0]) - 1, 0)
    const gapY = Math.max(Math.abs(cell[1] - wall[index][1]) - 1, 0)
    minSquaredGap = Math.min(minSquaredGap, gapX * gapX + gapY * gapY)
  }
  return minSquaredGap
}

function findWallCells({ map, width, height }: Topography, end: WalkCell, oppositeEnd: WalkCell): WalkCell[] {
  const [dx, dy] = [end[0] - oppositeEnd[0], end[1] - oppositeEnd[1]]
  const wallCells: WalkCell[] = []
  for (let y = end[1] - WALL_SEARCH_RADIUS_CELLS; y <= end[1] + WALL_SEARCH_RADIUS_CELLS; y++)
    for (let x = end[0] - WALL_SEARCH_RADIUS_CELLS; x <= end[0] + WALL_SEARCH_RADIUS_CELLS; x++) {
      const isWall = x < 0 || y < 0 || x >= width || y >= height || !map.walkable[y * width + x]
      if (isWall && (x - end[0]) * dx + (y - end[1]) * dy >= 0) wallCells.push([x, y])
    }
  const length = Math.hypot(dx, dy)
  return wallCells.length ? wallCells : [[end[0] + Math.round(dx / length), end[1] + Math.round(dy / length)]]
}

/**
 * Returns the choke's entrance into `area`: the area's highest-altitude cell on the square ring
 * `ENTRANCE_DISTANCE_CELLS` from the center, or the area's peak if the ring has none.
 */
export function findEntranceCell(terrain: PartitionedTerrain, [centerX, centerY]: WalkCell, area: number): WalkCell {
  const { width, areaId, altitude } = terrain
  const { left, top, right, bottom } = expandRectangle(
    { left: centerX, top: centerY, right: centerX, bottom: centerY },
    ENTRANCE_DISTANCE_CELLS,
    terrain,
  )
  let entranceCell = terrain.areas[area - 1].top
  let maxAltitude = 0
  for (let y = top; y <= bottom; y++)
    for (let x = left; x <= right; x += y === top || y === bottom ? 1 : right - left) {
      if (areaId[y * width + x] !== area || altitude[y * width + x] <= maxAltitude) continue
      maxAltitude = altitude[y * width + x]
      entranceCell = [x, y]
    }
  return entranceCell
}
