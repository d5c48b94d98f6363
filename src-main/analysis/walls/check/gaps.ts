import type { GameRules } from '../../model/rules.ts'
import { getExactBox } from '../../model/unit-types.ts'
import { TILE_SIZE, type Pixel, interpolatePoint } from '../../grid/coordinates.ts'

import { getPointBounds, expandBox, getUnitSize, type Size } from '../geometry/boxes.ts'
import { findNearestPoints, createObstacle, type Obstacle } from '../geometry/obstacles.ts'
import { PositionLattice } from '../geometry/position-lattice.ts'
import type { ObstacleLayout } from '../geometry/obstacle-layout.ts'
import type { ObstacleLink } from '../geometry/links.ts'
import type { Gap } from '../wall.ts'
import { createMessage, type Message, type MessageParam } from '../../model/message.ts'
import { describeUnit, roundLength } from '../../model/message-params.ts'

const PATH_RADIUS_PIXELS = 4 * TILE_SIZE

/** Converts a link that a unit of `size` can pass to the user-facing `Gap`, measured on the axis with more slack. */
export function createGap(link: ObstacleLink, size: Size, admittedTypes: readonly number[]): Gap {
  const ends = findNearestPoints(link.from, link.to)
  const axis = link.gapX - size[0] >= link.gapY - size[1] ? 'x' : 'y'
  return {
    position: [Math.floor((ends[0][0] + ends[1][0]) / 2), Math.floor((ends[0][1] + ends[1][1]) / 2)],
    ends,
    gap: link.diagonalGap || (axis === 'x' ? link.gapX : link.gapY),
    axis,
    between: [link.from.type, link.to.type],
    admits: admittedTypes,
  }
}

/** Creates one-pixel obstacles at most 8 pixels apart between the ends of a gap, which closes it to every unit. */
export function createGapBlockers([from, to]: Gap['ends']): Obstacle[] {
  const segmentCount = Math.ceil(Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])) / 8) || 1
  return Array.from({ length: segmentCount + 1 }, (_, index) =>
    createObstacle(getPointBounds(interpolatePoint(from, to, index / segmentCount)), null),
  )
}

export const createLinkBlockers = ({ from, to }: ObstacleLink): Obstacle[] =>
  createGapBlockers(findNearestPoints(from, to))

/**
 * Finds a path through a gap from outside to inside, as center positions of its smallest admitted unit. Every other gap
 * must already be closed in `layout`.
 */
export function findPathThroughGap(layout: ObstacleLayout, { position, admits }: Gap): Pixel[] {
  const { obstacleGraph } = layout
  const type = obstacleGraph.rules.units[admits[0]]
  const size = getUnitSize(type)
  const lattice = new PositionLattice(layout, expandBox(getPointBounds(position), PATH_RADIUS_PIXELS), size)
  const nodesNearGap = lattice.findUnreachedNodes(expandBox(getPointBounds(position), TILE_SIZE))
  const gapNode = lattice.findMinimumNode(nodesNearGap, (x, y) => Math.hypot(x - position[0], y - position[1]))
  if (gapNode < 0) return []
  const reachedNodes = lattice.floodFill([gapNode])
  // The distance fields ignore buildings, so an outside end within the lattice could lie in a dead end behind one.
  const reachedBorderNodes = [...new Set(lattice.getBorderNodes()).intersection(new Set(reachedNodes))]
  const [outsidePath, insidePath] = [obstacleGraph.outsideDistances, obstacleGraph.insideDistances].map(
    (distanceField, index) => {
      const endNodes = index === 0 && reachedBorderNodes.length ? reachedBorderNodes : reachedNodes
      const endNode = lattice.findMinimumNode(endNodes, (x, y) => distanceField.getDistanceAt(x, y))
      return lattice.tracePathToSource(endNode < 0 ? gapNode : endNode)
    },
  )
  return [...outsidePath, ...insidePath.reverse().slice(1)].map(([x, y]) => [
    x - size[0] / 2 + getExactBox(type)[0],
    y - size[1] / 2 + getExactBox(type)[1],
  ])
}

/** Lists the names of `types`, abbreviating more than four: "Zergling, Ghost, Marine and 3 more". */
export function describeUnitList(rules: GameRules, types: readonly number[]): MessageParam[] {
  const names = types.map((type) => describeUnit(rules.units[type]))
  return names.length > 4
    ? [...names.slice(0, 3), createMessage('common.moreItems', { count: names.length - 3 })]
    : names
}

/** Describes a gap, for example "a 17 px gap between the Barracks and the terrain". */
export function describeGap(rules: GameRules, { gap: pixels, between }: Gap): Message {
  const width = roundLength(rules, pixels)
  const gap = createMessage('wall.gap', {
    width,
    usesCells: Boolean(rules.countsInTiles),
    startsWithVowel: /^(8|1[18]\b)/.test(String(width)),
  })
  if (between[0] === null && between[1] === null) return createMessage('wall.gapInTerrain', { gap })
  const [first, second] = between.map((type) => (type === null ? null : describeUnit(rules.units[type])))
  const terrain = createMessage('wall.terrain')
  return createMessage(first?.unit === second?.unit ? 'wall.gapBetweenSame' : 'wall.gapBetween', {
    gap,
    first: first ?? terrain,
    second: second ?? terrain,
  })
}
