import { BROOD_WAR } from '../../../src-main/analysis/games/broodwar/rules.ts'

const getCollisionBox = (type, [x, y]) => {
  const [left, up, right, down] = BROOD_WAR.units[type].box
  return [x - left, y - up, x + right, y + down]
}

/**
 * Returns [left, top, right, bottom] of every obstacle on the map. Entries of `units` have a center `position` instead
 * of a `tile`.
 */
function listObstacleBoxes(map, buildings, units) {
  const boxes = [...map.neutrals, ...units].map(({ type, position }) => getCollisionBox(type, position))
  for (const { type, tile } of buildings)
    boxes.push(
      getCollisionBox(
        type,
        tile.map((coordinate, axis) => 32 * coordinate + 16 * BROOD_WAR.units[type].tiles[axis]),
      ),
    )
  map.walkable.forEach((walkable, cell) => {
    const [x, y] = [8 * (cell % (4 * map.width)), 8 * Math.floor(cell / (4 * map.width))]
    if (!walkable) boxes.push([x, y, x + 7, y + 7])
  })
  return boxes
}

/**
 * Reference implementation: flood-fills the center positions of a unit of `type` from `sourcePoints`, pixel by pixel.
 * Returns the point predicates `isFree` and `isReached`.
 */
export function floodFillPixels(map, buildings, type, sourcePoints, units = []) {
  const [left, up, right, down] = BROOD_WAR.units[type].box
  const [width, height] = [32 * map.width, 32 * map.height]
  const [FREE, REACHED] = [1, 2]
  const pixels = new Uint8Array(width * height)
  for (let y = up; y < height - down; y++) pixels.fill(FREE, y * width + left, (y + 1) * width - right)
  for (const [x0, y0, x1, y1] of listObstacleBoxes(map, buildings, units))
    for (let y = Math.max(0, y0 - down); y <= Math.min(height - 1, y1 + up); y++)
      pixels.fill(0, y * width + Math.max(0, x0 - right), y * width + Math.min(width, x1 + left + 1))
  const toIndex = ([x, y]) => Math.round(y) * width + Math.round(x)
  const stack = sourcePoints.map(toIndex)
  while (stack.length) {
    const pixelIndex = stack.pop()
    if (pixels[pixelIndex] !== FREE) continue
    pixels[pixelIndex] = REACHED
    for (let direction = 0; direction < 4; direction++) {
      const neighbor = pixelIndex + (direction < 2 ? 1 : width) * (direction % 2 ? 1 : -1)
      if (pixels[neighbor] === FREE) stack.push(neighbor)
    }
  }
  return { isFree: (point) => pixels[toIndex(point)] > 0, isReached: (point) => pixels[toIndex(point)] === REACHED }
}

/** Whether a unit of `type` can walk to `start` from any other start. */
export function canReachStart({ map, start }, buildings, type, units = []) {
  const ownStart = map.starts.find(({ tile }) => tile.join() === start.join())
  const { isReached } = floodFillPixels(map, buildings, type, [ownStart.position], units)
  return map.starts.some((otherStart) => otherStart !== ownStart && isReached(otherStart.position))
}
