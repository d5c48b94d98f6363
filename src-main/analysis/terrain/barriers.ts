import { getCellCenter, type WalkCell } from '../grid/coordinates.ts'
import { expandRectangle, hasOverlap } from '../grid/rectangles.ts'
import type { MapData } from '../model/map-data.ts'
import type { Blocker } from './blockers.ts'
import { findNearestArea } from './nearest-area.ts'
import type { Obstacle } from './obstacles.ts'
import type { PartitionedTerrain } from './terrain.ts'

/** Neutrals that seal a passage together: a line of mineral fields, or a single building. */
export interface Barrier {
  /** Every part, including the fields of the line that do not border both sides. */
  readonly obstacles: readonly Obstacle[]
  /** The parts that separate two sides. Never empty. */
  readonly blockers: readonly Blocker[]
}

/** Groups `blockers` into barriers. A line is a connected component of fields that touch at an edge or a corner. */
export function groupBarriers(map: MapData, obstacles: readonly Obstacle[], blockers: readonly Blocker[]): Barrier[] {
  const ungroupedFields = new Set(obstacles.filter(({ kind }) => kind === 'mineral'))
  const blockerByObstacle = new Map(blockers.map((blocker) => [blocker.obstacle, blocker]))
  return blockers.flatMap((blocker) => {
    const line = [blocker.obstacle]
    if (blocker.obstacle.kind !== 'mineral') return { obstacles: line, blockers: [blocker] }
    if (!ungroupedFields.delete(blocker.obstacle)) return []
    // Breadth-first search: `line` is its own queue.
    for (const { tiles } of line) {
      const surroundingTiles = expandRectangle(tiles, 1, map)
      for (const field of ungroupedFields)
        if (hasOverlap(surroundingTiles, field.tiles) && ungroupedFields.delete(field)) line.push(field)
    }
    return { obstacles: line, blockers: line.flatMap((field) => blockerByObstacle.get(field) ?? []) }
  })
}

/** Returns one cell on each side of `blocker`, keyed by the id of the side's area. */
export const getSidesByArea = (terrain: PartitionedTerrain, { sides }: Blocker): Map<number, WalkCell> =>
  new Map(sides.map((side) => [findNearestArea(terrain, getCellCenter(side))?.id ?? 0, side]))
