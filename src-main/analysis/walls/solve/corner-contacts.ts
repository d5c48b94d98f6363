import { createLinkBlockers } from '../check/gaps.ts'
import { expandBox, type Size } from '../geometry/boxes.ts'
import { createObstacle, type Obstacle } from '../geometry/obstacles.ts'
import type { WallCandidate, SearchProblem } from './search-problem.ts'

/** Removes a unit-sized rectangle from each corner of `box`. Returns the resulting cross as two overlapping boxes. */
const trimCorners = (box: Obstacle, [width, height]: Size): Obstacle[] =>
  [expandBox(box, -width, 0), expandBox(box, 0, -height)].map((trimmedBox) => createObstacle(trimmedBox, box.type))

/**
 * Counts the pieces that meet a neighbor or the door only corner to corner. Such a contact is the least certain, because
 * the terrain's outline is approximate. Returns 0 if the game has square corners.
 */
export function countCornerContactPieces(
  { context, baseLayout, enemySize }: SearchProblem,
  { kind, pieces, door }: WallCandidate,
): number {
  if (!context.rules.hasRoundUnits || kind === 'detour') return 0
  const doorBlockers = door ? createLinkBlockers(door) : []
  return pieces.filter((piece) => {
    const boxes = pieces.flatMap(({ box }) => (box === piece.box ? trimCorners(box, enemySize) : box))
    return !baseLayout.addObstacles([...boxes, ...doorBlockers]).isBlocked(enemySize)
  }).length
}
