// Whether the player's own units can still leave through a wall.
import type { Size } from '../geometry/boxes.ts'
import type { ObstacleLayout } from '../geometry/obstacle-layout.ts'
import type { Obstacle } from '../geometry/obstacles.ts'
import type { WallCandidate, SearchProblem } from './search-problem.ts'

/**
 * Returns the size of the unit that must fit through a door: `exitSize`, or `workerSize` if `request.doorWidth` is too
 * small for that.
 */
export const getDoorExitSize = ({ request, exitSize, workerSize }: SearchProblem): Size =>
  request.doorWidth >= Math.min(...exitSize) ? exitSize : workerSize

/** Whether the requested building set contains a gate type. */
export const hasGate = ({ context, request }: SearchProblem): boolean =>
  request.set.some((type) => context.wallRules.gateTypes.includes(type))

/**
 * Whether a unit of `size` can still reach, from the protected point, every query point that it reaches in
 * `baseLayout`.
 */
const canExit = ({ baseLayout }: SearchProblem, layout: ObstacleLayout, size: Size): boolean =>
  (layout.computeSeparatedMask(size) & ~baseLayout.computeSeparatedMask(size)) === 0

/**
 * Returns the piece that opens to let the player's units exit; null if they can exit without one; undefined if they are
 * trapped.
 */
export function findExitGate(
  problem: SearchProblem,
  { kind }: WallCandidate,
  layout: ObstacleLayout,
  boxes: readonly Obstacle[],
): Obstacle | null | undefined {
  const { context, request, exitSize, baseLayout, region } = problem
  if (kind !== 'closed')
    return canExit(problem, layout, kind === 'door' ? getDoorExitSize(problem) : exitSize) ? null : undefined
  if (
    layout.computeSeparatedMask(exitSize) &
    region.obstacleGraph.insideMask &
    ~baseLayout.computeSeparatedMask(exitSize)
  )
    return undefined
  const gates = boxes.filter(({ type }) => type !== null && context.wallRules.gateTypes.includes(type))
  if (hasGate(problem))
    return (
      gates.find((gate) => !layout.removeObstacles([gate]).isBlocked(exitSize)) ??
      (layout.nodeCount === baseLayout.nodeCount ? null : undefined)
    )
  return request.mayShutIn || canExit(problem, layout, problem.workerSize) ? null : undefined
}
