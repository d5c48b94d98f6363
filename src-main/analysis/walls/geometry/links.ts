import type { Box, Pixel } from '../../grid/coordinates.ts'
import { findCornerGap, getGapX, getGapY, type Outline } from '../../grid/outlines.ts'
import { getBoxCenter, type Size } from './boxes.ts'
import { findNearestPoints, type Obstacle } from './obstacles.ts'

// A link joins two obstacles, and is tight for a unit that cannot pass between them. A unit cannot walk between two
// points exactly when a cycle of tight links encloses one point and not the other. By the even-odd rule, a cycle
// encloses a point if it crosses the upward ray from that point an odd number of times, so a link stores one parity bit
// per point.

/** The free pixels between two obstacles. */
export interface GapSize {
  readonly gapX: number
  readonly gapY: number
  /** The Euclidean distance, if units are round and the obstacles face each other corner to corner; otherwise 0. */
  readonly diagonalGap: number
}

export interface ObstacleLink extends GapSize {
  /** The two nodes that the link joins. A node is one obstacle or a connected component of terrain. */
  readonly nodeA: number
  readonly nodeB: number
  readonly from: Obstacle
  readonly to: Obstacle
  /** Bit i is set if the link crosses the ray of point i or the ray of point 0, but not both. */
  readonly crossingMask: number
}

export function measureGap(a: Outline, b: Outline, hasRoundUnits = false): GapSize {
  const [gapX, gapY] = [getGapX(a, b), getGapY(a, b)]
  const cornerGap = hasRoundUnits && findCornerGap(gapX, gapY, (a.cornerCut ?? 0) + (b.cornerCut ?? 0))
  return { gapX, gapY, diagonalGap: cornerGap ? Math.floor(Math.hypot(cornerGap[0], cornerGap[1])) : 0 }
}

export const getGapWidth = ({ gapX, gapY, diagonalGap }: GapSize): number => Math.max(gapX, gapY, diagonalGap)

export const isTight = (gap: GapSize, size: Size): boolean =>
  gap.gapX < size[0] && gap.gapY < size[1] && gap.diagonalGap < size[0]

/** Returns the number of pixels by which `gap` must narrow to be tight for `size`. */
export const getSlack = (gap: GapSize, size: Size): number =>
  Math.max(gap.gapX - size[0], gap.gapY - size[1], gap.diagonalGap ? gap.diagonalGap - size[0] : -Infinity) + 1

/** Whether the segment from `from` to `to` crosses the upward ray from (x, y). */
const isCrossingRay = (from: Pixel, to: Pixel, x: number, y: number): boolean =>
  from[0] < x !== to[0] < x && from[1] + ((to[1] - from[1]) * (x - from[0])) / (to[0] - from[0]) < y

/**
 * Returns the crossing mask of the polyline from the center of `a` through the narrowest part of the gap to the center
 * of `b`.
 */
export function computeCrossingMask(a: Box, b: Box, points: readonly Pixel[]): number {
  const left = Math.min(a.left, b.left)
  const right = Math.max(a.right, b.right)
  let parityMask = 0
  for (let pointIndex = 0; pointIndex < points.length; pointIndex++) {
    // Corners and centers lie on multiples of 0.5 pixels, so a ray offset by 0.25 never hits a vertex.
    const x = points[pointIndex][0] + 0.25
    if (x < left || x > right + 1) continue
    const y = points[pointIndex][1]
    if (y < a.top && y < b.top) continue
    if (y > a.bottom + 1 && y > b.bottom + 1) {
      // The whole polyline is above the point, so only the sides of its two ends matter.
      if (a.left + a.right + 1 < 2 * x !== b.left + b.right + 1 < 2 * x) parityMask |= 1 << pointIndex
      continue
    }
    const [nearestOnA, nearestOnB] = findNearestPoints(a, b)
    if (
      (isCrossingRay(getBoxCenter(a), nearestOnA, x, y) !== isCrossingRay(nearestOnA, nearestOnB, x, y)) !==
      isCrossingRay(nearestOnB, getBoxCenter(b), x, y)
    )
      parityMask |= 1 << pointIndex
  }
  return parityMask & 1 ? parityMask ^ (2 ** points.length - 1) : parityMask
}

/** A set of links that keeps only the non-dominated (narrowest) ones for each node pair and crossing mask. */
export class NarrowestLinkSet {
  readonly #linksByNodePair = new Map<number, ObstacleLink[]>()

  addLink(link: ObstacleLink): void {
    if (link.nodeA === link.nodeB && link.crossingMask === 0) return
    const key = Math.min(link.nodeA, link.nodeB) + Math.max(link.nodeA, link.nodeB) ** 2
    const existingLinks = this.#linksByNodePair.get(key) ?? []
    if (!existingLinks.some((existingLink) => isDominating(existingLink, link)))
      this.#linksByNodePair.set(key, [
        ...existingLinks.filter((existingLink) => !isDominating(link, existingLink)),
        link,
      ])
  }

  toArray(): ObstacleLink[] {
    return [...this.#linksByNodePair.values()].flat()
  }
}

/** Whether `a` has the crossing mask of `b` and is tight whenever `b` is. */
const isDominating = (a: ObstacleLink, b: ObstacleLink): boolean =>
  a.crossingMask === b.crossingMask &&
  Math.max(a.gapX, 0) <= Math.max(b.gapX, 0) &&
  Math.max(a.gapY, 0) <= Math.max(b.gapY, 0) &&
  a.diagonalGap <= Math.max(getGapWidth(b), 0)
