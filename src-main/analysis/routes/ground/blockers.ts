import type { Match } from '../../model/match.ts'
import { hasTrait } from '../../model/unit-types.ts'
import { getDistance, TILE_SIZE, type Pixel } from '../../grid/coordinates.ts'
import type { Viewpoint } from '../../model/threat-query.ts'
import { FLYING, HIDDEN } from '../../tracking/unit-tracks.ts'
import { VisionModel } from '../../vision/vision-model.ts'
import type { Blocker } from './collision-checker.ts'
import type { KnownUnit } from '../../vision/unit-observation.ts'

export type ViewedBuilding = Pick<KnownUnit, 'type' | 'position' | 'flags'>

/**
 * Returns the neutrals and grounded buildings present at `viewpoint.frame`. In the `known` view, neutrals and the
 * buildings of those who share no vision are as last observed. Without `viewpoint`, returns all of the map's neutrals.
 */
export function getBlockers(match: Match, vision: VisionModel, viewpoint?: Viewpoint): Blocker[] {
  const { units } = match.rules
  const neutrals = viewpoint ? vision.getNeutrals(viewpoint) : match.terrain.map.neutrals
  const blockers = [...neutrals].map(({ type, position }): Blocker => ({ type: units[type], position }))
  if (!viewpoint) return blockers

  for (const { type, position, flags } of listViewedBuildings(match, vision, viewpoint))
    if (!(flags & (FLYING | HIDDEN)) && !hasTrait(units[type], 'underfoot'))
      blockers.push({ type: units[type], position })
  // A refinery replaces its geyser, whose box may be larger.
  const refineries = blockers.filter(({ type }) => hasTrait(type, 'refinery'))
  return blockers.filter(
    ({ type, position }) =>
      !hasTrait(type, 'geyser') || refineries.every((refinery) => getDistance(refinery.position, position) > TILE_SIZE),
  )
}

/** Returns the buildings that exist, or in the `known` view are known to exist, at `viewpoint`. */
export function listViewedBuildings({ rules }: Match, vision: VisionModel, viewpoint: Viewpoint): ViewedBuilding[] {
  const buildings: ViewedBuilding[] = []
  const addIfBuilding = (type: number, position: Pixel, flags: number): void => {
    if (hasTrait(rules.units[type], 'building')) buildings.push({ type, position, flags })
  }
  const { player, whatIf = [] } = viewpoint
  const observedSlots = vision.getObservedSlots(viewpoint)
  const { count, owner, type, x, y, flags } = vision.getViewedState(viewpoint).snapshot
  // Without a player, the what-if units replace the game's units.
  for (let row = 0; row < count; row++)
    if (player !== null && !observedSlots.includes(owner[row])) addIfBuilding(type[row], [x[row], y[row]], flags[row])
  for (const unit of vision.getKnownUnits({ ...viewpoint, active: true, memory: true }))
    addIfBuilding(unit.type, unit.position, unit.flags)
  for (const { type, position } of whatIf) addIfBuilding(type, [Math.round(position[0]), Math.round(position[1])], 0)
  return buildings
}
