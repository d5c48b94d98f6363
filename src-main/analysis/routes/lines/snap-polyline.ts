import type { Pixel } from '../../grid/coordinates.ts'
import { isInLargeComponent, findCandidatePositions, type GridPosition } from '../ground/grid-position.ts'
import type { PlanningContext } from '../ground/planning-context.ts'
import { planShortestSegment } from '../planners/route-segment.ts'

/**
 * Selects the connected component that most of `points` are in or adjacent to, drops the other points, and connects the
 * rest with shortest paths.
 */
export function snapPolyline(context: PlanningContext, points: readonly Pixel[]): Pixel[] {
  const { clearance } = context
  const { grid } = clearance
  const candidatesByPoint = points.map((point) => findCandidatePositions(clearance, point))
  const votes = new Map<number, number>()
  for (const { cell } of candidatesByPoint.flat()) {
    const componentId = grid.components.getComponentId(cell)
    votes.set(componentId, (votes.get(componentId) ?? (isInLargeComponent(grid, cell) ? 0.5 : 0)) + 1)
  }
  const [majorityComponentId] = [...votes].reduce((best, vote) => (vote[1] > best[1] ? vote : best), [-1, 0])
  const positions = candidatesByPoint.flatMap(
    (candidates): GridPosition | [] =>
      candidates.find(({ cell }) => grid.components.getComponentId(cell) === majorityComponentId) ?? [],
  )
  return positions.flatMap((position, index) =>
    index === 0
      ? [position.point]
      : (planShortestSegment(context, grid, positions[index - 1], position)?.slice(1) ?? []),
  )
}
