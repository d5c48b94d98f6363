import { describeUnit } from '../../model/message-params.ts'
import { createMessage, joinSentences } from '../../model/message.ts'
import type { UnitType } from '../../model/rules.ts'
import { getUnitSize, type Size } from '../geometry/boxes.ts'
import { isTight, type ObstacleLink } from '../geometry/links.ts'
import { ObstacleLayout } from '../geometry/obstacle-layout.ts'
import type { Leak } from '../wall.ts'
import { findOpenLinks } from './find-open-links.ts'
import { createGap, describeGap, describeUnitList, findPathThroughGap, createLinkBlockers } from './gaps.ts'
import { describeMineralWalk, findPlugPositions } from './plug.ts'

const MAX_PLUG_COUNT = 3

/**
 * Returns the Pareto-minimal sizes of `sizes`, which is sorted by ascending area. Every path of a larger unit is also
 * passable for one of them.
 */
function getMinimalSizes(sizes: readonly Size[]): Size[] {
  const minimalSizes: Size[] = []
  for (const size of sizes)
    if (!minimalSizes.some(([width, height]) => width <= size[0] && height <= size[1])) minimalSizes.push(size)
  return minimalSizes
}

/** A link that a unit of `size` can pass, and the other links that must be closed to test it in isolation. */
interface LeakLink {
  readonly link: ObstacleLink
  readonly size: Size
  readonly otherLinks: readonly ObstacleLink[]
}

function findLeakLinks(layout: ObstacleLayout, emptyLayout: ObstacleLayout, sizes: readonly Size[]): LeakLink[] {
  const leakLinks: LeakLink[] = []
  const closedLinks: ObstacleLink[] = []
  for (const size of sizes) {
    if (layout.isBlocked(size, closedLinks)) continue
    const links = findOpenLinks(layout, emptyLayout, size) ?? []
    const isAlreadyClosed = (link: ObstacleLink): boolean =>
      closedLinks.some(({ from, to }) => from === link.from && to === link.to)
    for (const link of links.filter((candidate) => !isAlreadyClosed(candidate)))
      leakLinks.push({ link, size, otherLinks: [...closedLinks, ...links.filter((otherLink) => otherLink !== link)] })
    closedLinks.push(...links)
  }
  // A link that is tight for this size may still admit a unit with another aspect ratio, so it is closed too.
  return leakLinks.map(({ link, size, otherLinks }) => ({
    link,
    size,
    otherLinks: [...new Set([...otherLinks, ...closedLinks.filter((otherLink) => isTight(otherLink, size))])],
  }))
}

/** Returns the gaps of `layout` that admit one of `passingTypes`, by descending width. */
export function findLeaks(
  layout: ObstacleLayout,
  emptyLayout: ObstacleLayout,
  passingTypes: readonly number[],
  plugType: UnitType | null,
  enemyType: number | undefined,
): Leak[] {
  const { rules } = layout.obstacleGraph
  const getSize = (type: number): Size => getUnitSize(rules.units[type])
  // `enemyType` is first, so that the gaps that admit it are measured and plugged for its size.
  const sizes = [
    ...passingTypes.filter((type) => type === enemyType).map(getSize),
    ...getMinimalSizes(passingTypes.map(getSize)),
  ]
  const leaks: Leak[] = []
  for (const { link, size, otherLinks } of findLeakLinks(layout, emptyLayout, sizes)) {
    const gap = createGap(link, size, layout.computeGroundPassability(otherLinks).passes)
    if (!gap.admits.length) continue
    const isolatedLayout = layout.addObstacles(otherLinks.flatMap(createLinkBlockers))
    const plugPositions = plugType && findPlugPositions(isolatedLayout, link, plugType, size, MAX_PLUG_COUNT)
    const message = joinSentences(
      createMessage('wall.leak', { gap: describeGap(rules, gap), units: describeUnitList(rules, gap.admits) }),
      plugType &&
        plugPositions &&
        createMessage('wall.plugHint', { count: plugPositions.length, unit: describeUnit(plugType) }),
      plugPositions && enemyType !== undefined && describeMineralWalk(rules.units[enemyType]),
    )
    leaks.push({
      ...gap,
      way: findPathThroughGap(isolatedLayout, gap),
      plug: plugType && plugPositions && { type: plugType.id, stand: plugPositions },
      message,
    })
  }
  return leaks.sort((a, b) => b.gap - a.gap)
}
