import { getCollisionBox } from '../../../../src-main/analysis/model/unit-types.ts'
import { STARCRAFT_2 } from '../../../../src-main/analysis/games/starcraft2/rules.ts'

/**
 * Returns the fractions of playable cells whose pathing, placement and height match the `engine` grids, excluding cells
 * under units.
 */
export function computeGridAgreement(map, engine) {
  const { width, height } = map
  const occupied = new Uint8Array(width * height)
  const markOccupied = ({ left, top, right, bottom }) => {
    for (let y = top >> 5; y <= bottom >> 5; y++)
      occupied.fill(1, y * width + (left >> 5), y * width + (right >> 5) + 1)
  }
  for (const { type, position } of map.neutrals) markOccupied(getCollisionBox(STARCRAFT_2.units[type], position))
  const [x, y] = engine.startLocations[0]
  markOccupied(getCollisionBox(STARCRAFT_2.units[0], [x * 32, (height - y) * 32]))

  const isWalkable = (x, y) =>
    [0, 3, 12 * width, 12 * width + 3].every((cornerOffset) => map.walkable[(y * width * 4 + x) * 4 + cornerOffset])
  const [left, bottom, right, top] = engine.playable
  const counts = { cells: 0, pathing: 0, placement: 0, walkable: 0, heights: 0 }
  for (let y = bottom; y < top; y++) {
    for (let x = left; x < right; x++) {
      const [row, cell] = [height - 1 - y, y * width + x]
      if (occupied[row * width + x]) continue
      counts.cells++
      counts.pathing += +(+isWalkable(x, row) === +engine.pathable[cell])
      counts.placement += +(map.buildable[row * width + x] === +engine.placeable[cell])
      if (engine.pathable[cell] === '0') continue
      counts.walkable++
      counts.heights += +(
        Math.abs(127 + map.heights[(row + 1) * (width + 1) + x] / 4 - engine.terrainHeight[cell]) <= 1.5
      )
    }
  }
  const { cells, walkable } = counts
  return { pathing: counts.pathing / cells, placement: counts.placement / cells, heights: counts.heights / walkable }
}
