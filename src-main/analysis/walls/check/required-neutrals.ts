import { hasTrait } from '../../model/unit-types.ts'
import type { Size } from '../geometry/boxes.ts'
import type { ObstacleLink } from '../geometry/links.ts'
import { ObstacleLayout } from '../geometry/obstacle-layout.ts'
import type { WallContext } from '../wall.ts'

/**
 * Returns the types of the neutrals that can be mined out or destroyed, and without which `layout` no longer stops a unit
 * of `size`. Returns none if `layout` does not stop it now.
 */
export function findRequiredNeutralTypes(
  { map, rules, gone = [] }: WallContext,
  layout: ObstacleLayout,
  size: Size,
  closedLinks: readonly ObstacleLink[] = [],
): number[] {
  function isBlockedWithout(types: readonly number[]): boolean {
    const removedNeutrals = map.neutrals.flatMap(({ type }, index) =>
      types.includes(type) || gone.includes(index) ? index : [],
    )
    return ObstacleLayout.createEmpty(layout.obstacleGraph, removedNeutrals)
      .addObstacles(layout.placedObstacles)
      .isBlocked(size, closedLinks)
  }
  const removableTypes = [...new Set(map.neutrals.map(({ type }) => rules.units[type]))]
    .filter((type) => hasTrait(type, 'mineral') || !(hasTrait(type, 'geyser') || hasTrait(type, 'invincible')))
    .map(({ id }) => id)
  if (!layout.isBlocked(size, closedLinks) || isBlockedWithout(removableTypes)) return []
  const redundantTypes: number[] = []
  for (const type of removableTypes) if (isBlockedWithout([...redundantTypes, type])) redundantTypes.push(type)
  return removableTypes.filter((type) => !redundantTypes.includes(type))
}
