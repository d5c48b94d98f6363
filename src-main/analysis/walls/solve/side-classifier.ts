import { getDistance, TILE_SIZE, type Box, type Pixel } from '../../grid/coordinates.ts'
import { memoizeByObject } from '../../memoize-by-object.ts'
import { getPointBounds, expandBox, isBoxInside } from '../geometry/boxes.ts'
import { PositionLattice } from '../geometry/position-lattice.ts'
import type { SearchProblem } from './search-problem.ts'

export const SIDES = ['inside', 'outside'] as const
export type Side = (typeof SIDES)[number]
/** Returns null on an obstacle and on terrain that belongs to neither side. */
export type SideLookup = (point: Pixel) => Side | null

/**
 * Classifies the positions in a search region as inside or outside. Holds the enemy unit's lattice and its entry and
 * goal nodes.
 */
export class SideClassifier {
  readonly lattice: PositionLattice
  /**
   * Border nodes on the enemy's side. `goalNodes` are the nodes at the protected point if it is in bounds, otherwise
   * the border nodes on the player's side.
   */
  readonly entryNodes: readonly number[]
  readonly goalNodes: readonly number[]
  readonly #problem: SearchProblem

  constructor(problem: SearchProblem) {
    const { bounds, obstacleGraph, area, insideDistances, outsideDistances } = problem.region
    const lattice = (this.lattice = new PositionLattice(problem.baseLayout, bounds, problem.enemySize))
    this.#problem = problem
    const [insideToCenter, outsideToCenter] = [
      insideDistances.getDistanceNear(area.centre),
      outsideDistances.getDistanceNear(area.centre),
    ]
    // A node is on the far side from a source if its path from that source passes through the center. The sign is
    // positive inside and negative outside.
    const getSideSign = (node: number): number => {
      const [x, y] = lattice.getCenter(node)
      const tolerance = getDistance([x, y], area.centre) / 2
      return (
        +(insideDistances.getDistanceAt(x, y) < insideToCenter + tolerance) -
        +(outsideDistances.getDistanceAt(x, y) < outsideToCenter + tolerance)
      )
    }
    const borderNodes = lattice.getBorderNodes()
    const [protectedPoint] = obstacleGraph.points
    const nodesAtPoint = isBoxInside(getPointBounds(protectedPoint), bounds)
      ? lattice.findUnreachedNodes(expandBox(getPointBounds(protectedPoint), TILE_SIZE / 4))
      : []
    this.entryNodes = borderNodes.filter((node) => getSideSign(node) < 0)
    this.goalNodes = nodesAtPoint.length ? nodesAtPoint : borderNodes.filter((node) => getSideSign(node) > 0)
  }

  /** Returns the lookup for the two sides of `boxes`, which must block the passage. It is valid until the next call. */
  classifyByBarrier(boxes: readonly Box[]): SideLookup {
    const { lattice } = this
    lattice.resetState(boxes)
    lattice.labelComponent(this.goalNodes, SIDES.indexOf('inside'))
    lattice.labelComponent(this.entryNodes, SIDES.indexOf('outside'))
    return (point) => {
      const label = lattice.getLabelNear(point)
      return label < 0 ? null : SIDES[label]
    }
  }

  /**
   * Returns the lookup for a wall that does not block the passage: positions that the enemy reaches before `center` are
   * outside.
   */
  classifyByDistance(center: Pixel): SideLookup {
    const { outsideDistances } = this.#problem.region
    const centerDistance = outsideDistances.getDistanceNear(center)
    return ([x, y]) =>
      outsideDistances.getDistanceAt(x, y) === Infinity
        ? null
        : outsideDistances.getDistanceAt(x, y) < centerDistance
          ? 'outside'
          : 'inside'
  }

  /** Returns the side of the search area's center on which `point` lies. */
  getSideOfCenter(point: Pixel): Side {
    const { insideDistances, outsideDistances, area } = this.#problem.region
    const getDistanceDifference = (position: Pixel): number =>
      insideDistances.getDistanceNear(position) - outsideDistances.getDistanceNear(position)
    return getDistanceDifference(point) > getDistanceDifference(area.centre) ? 'outside' : 'inside'
  }
}

/** The goals of one search share a classifier. */
export const getSideClassifier = memoizeByObject((problem: SearchProblem) => new SideClassifier(problem))
