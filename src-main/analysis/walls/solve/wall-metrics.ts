import { getGapX, getGapY } from '../../grid/outlines.ts'
import { CELL_SIZE, TILE_SIZE, type Box, type Pixel } from '../../grid/coordinates.ts'
import { createCenteredBox, getBoundingBox, expandBox, getUnitSize, type Size } from '../geometry/boxes.ts'
import type { ObstacleLayout } from '../geometry/obstacle-layout.ts'
import type { Obstacle } from '../geometry/obstacles.ts'
import type { SearchProblem } from './search-problem.ts'
import type { Side, SideLookup } from './side-classifier.ts'

/** Counts the outside tiles from which `wallRules.rangedUnitType` can hit one of `boxes`. */
export function countExposedTiles(
  { context: { rules, wallRules } }: SearchProblem,
  boxes: readonly Box[],
  getSide: SideLookup,
): number {
  const attackerType = rules.units[wallRules.rangedUnitType]
  const range = attackerType.groundWeapon?.maxRange ?? 0
  const size = getUnitSize(attackerType)
  const { left, top, right, bottom } = expandBox(getBoundingBox(boxes), range + TILE_SIZE)
  let tileCount = 0
  for (let y = (Math.floor(top / TILE_SIZE) + 0.5) * TILE_SIZE; y <= bottom; y += TILE_SIZE) {
    for (let x = (Math.floor(left / TILE_SIZE) + 0.5) * TILE_SIZE; x <= right; x += TILE_SIZE) {
      if (getSide([x, y]) !== 'outside') continue
      const attackerBox = createCenteredBox([x, y], size)
      if (
        boxes.some(
          (box) =>
            Math.max(0, getGapX(attackerBox, box)) ** 2 + Math.max(0, getGapY(attackerBox, box)) ** 2 <= range ** 2,
        )
      )
        tileCount++
    }
  }
  return tileCount
}

/** Yields the candidate spawn positions around `box`, counterclockwise from the left end of its bottom edge. */
function* generateSpawnPositions(box: Box, [width, height]: Size): Generator<Pixel> {
  const snapToCell = (coordinate: number, roundCells: (cells: number) => number): number =>
    roundCells(coordinate / CELL_SIZE) * CELL_SIZE
  const [left, top] = [snapToCell(box.left - width / 2, Math.floor), snapToCell(box.top - height / 2, Math.floor)]
  const [right, bottom] = [
    snapToCell(box.right + 1 + width / 2, Math.ceil),
    snapToCell(box.bottom + 1 + height / 2, Math.ceil),
  ]
  for (let x = snapToCell(box.left, Math.ceil); x < right; x += CELL_SIZE) yield [x, bottom]
  for (let y = bottom; y > top; y -= CELL_SIZE) yield [right, y]
  for (let x = right; x > left; x -= CELL_SIZE) yield [x, top]
  for (let y = top; y <= bottom; y += CELL_SIZE) yield [left, y]
}

/**
 * Returns the side on which the pieces' new units spawn: `outside` if that holds for any piece, null if no piece trains
 * units.
 */
export function findSpawnSide(
  { context: { wallRules } }: SearchProblem,
  layout: ObstacleLayout,
  pieces: readonly Obstacle[],
  getSide: SideLookup,
): Side | null {
  const sides = pieces.flatMap((piece): Side[] => {
    const trainedTypes = layout.obstacleGraph.groundUnitTypes.filter(({ builtBy }) => builtBy === piece.type)
    const cheapestType = trainedTypes.sort((a, b) => a.minerals + a.gas - b.minerals - b.gas).at(0)
    if (!cheapestType) return []
    const size = getUnitSize(cheapestType)
    for (const position of generateSpawnPositions(piece, size)) {
      const side = layout.findObstaclesInBox(createCenteredBox(position, size)).length ? null : getSide(position)
      if (side === 'inside' || (side && !wallRules.spawnsTowardRally)) return [side]
    }
    return ['outside']
  })
  return sides.includes('outside') ? 'outside' : (sides.at(0) ?? null)
}
