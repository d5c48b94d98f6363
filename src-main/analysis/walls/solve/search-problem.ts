import type { UnitType } from '../../model/rules.ts'
import { hasTrait } from '../../model/unit-types.ts'
import type { Box } from '../../grid/coordinates.ts'
import { hasOverlap } from '../../grid/rectangles.ts'
import type { Terrain } from '../../terrain/terrain.ts'
import { CreepCoverage } from '../check/creep-coverage.ts'
import { getBoxSize, getUnitSize, type Size } from '../geometry/boxes.ts'
import { ObstacleLayout } from '../geometry/obstacle-layout.ts'
import type { ObstacleLink } from '../geometry/links.ts'
import { createBuildingObstacle, type Obstacle } from '../geometry/obstacles.ts'
import { getRaisedBuilding, isObstacleType } from '../piece-types.ts'
import type { Building, StandingBuilding, WallKind, WallContext } from '../wall.ts'
import type { BuildingSet } from '../wall-rules.ts'
import type { SearchRegion } from './search-region.ts'
import type { ResolvedWallRequest } from './request.ts'
import { createPlacementFinder, listAddonPlacements, type Placement } from './placements.ts'

/** The data that is constant during the search for one request. */
export interface SearchProblem {
  readonly context: WallContext
  readonly request: ResolvedWallRequest
  readonly region: SearchRegion
  /** The size of the unit to stop. `exitSize` is that of the player's largest unit that must still be able to exit. */
  readonly enemySize: Size
  readonly exitSize: Size
  readonly workerSize: Size
  /** The player's first combat unit, which plugs a door. */
  readonly plugType: UnitType
  /** The buildings that exist before any piece is placed, including the start's town hall and a planned one. */
  readonly fixedBuildings: readonly StandingBuilding[]
  /**
   * The fixed buildings, except the start's town hall, that overlap `region.bounds`, keyed by their obstacles in
   * `baseLayout`.
   */
  readonly nearbyBuildings: ReadonlyMap<Obstacle, Building>
  readonly baseLayout: ObstacleLayout
  /** `region.area.box` and `request.set`. */
  readonly box: Box
  readonly buildingSet: BuildingSet
  readonly placements: readonly Placement[]
  /** The placements for a building that only powers the pieces. */
  readonly powerPlacements: readonly Placement[]
  readonly creepCoverage: CreepCoverage
  /** The placements that depend on creep from another piece. */
  readonly offCreepPlacements: ReadonlySet<Placement>
}

/** A set of pieces proposed by a search and not yet validated. */
export interface WallCandidate {
  readonly kind: WallKind
  readonly pieces: readonly Placement[]
  readonly door?: ObstacleLink
  readonly detour?: number
}

export function createSearchProblem(
  terrain: Terrain,
  context: WallContext,
  request: ResolvedWallRequest,
  region: SearchRegion,
): SearchProblem {
  const { rules, wallRules, start } = context
  const { townHall, worker, rusher } = wallRules.races[request.race]
  const otherBuildings = [
    // The player can raise a lowered depot at any time.
    ...(request.situation?.standing.map((building) => getRaisedBuilding(rules, building)) ?? []),
    ...(region.plannedTownHall ? [region.plannedTownHall] : []),
  ]
  const fixedBuildings = [{ type: townHall, tile: start }, ...otherBuildings]
  const obstacleBuildings = otherBuildings.filter(({ type }) => isObstacleType(rules.units[type]))
  const boxes = obstacleBuildings.map((building) => createBuildingObstacle(rules, building))
  const emptyLayout = ObstacleLayout.createEmpty(region.obstacleGraph, context.gone).addObstacles(
    region.boundaryObstacles,
  )

  const findPlacements = createPlacementFinder(terrain, context, region, fixedBuildings)
  const types = [...new Set(request.set)].map((typeId) => rules.units[typeId])
  const creepCoverage = new CreepCoverage(context)
  const allPlacements = types.flatMap((type) => findPlacements(type.id, region.area.box))
  const offCreepPlacements = new Set(
    allPlacements.filter(
      (placement) =>
        hasTrait(rules.units[placement.type], 'needsCreep') && !creepCoverage.isOnCreep(fixedBuildings, placement),
    ),
  )
  const placements = types.some((type) => hasTrait(type, 'spreadsCreep'))
    ? allPlacements
    : allPlacements.filter((placement) => !offCreepPlacements.has(placement))
  const exitUnitSize = getUnitSize(rules.units[wallRules.exitUnitType])
  // Not the exact outline: a gap that only just admits a worker would shut in every combat unit.
  const workerSize = getBoxSize(rules.units[worker].box)
  return {
    context,
    request,
    region,
    enemySize: getUnitSize(rules.units[request.against]),
    exitSize: emptyLayout.isBlocked(exitUnitSize) ? workerSize : exitUnitSize,
    workerSize,
    plugType: rules.units[rusher],
    fixedBuildings,
    nearbyBuildings: new Map(
      boxes.flatMap((box, index) => (hasOverlap(box, region.bounds) ? [[box, obstacleBuildings[index]]] : [])),
    ),
    baseLayout: emptyLayout.addObstacles(boxes),
    box: region.area.box,
    buildingSet: request.set,
    placements: [...placements, ...listAddonPlacements(context, placements, region.area.box)],
    powerPlacements: types.some((type) => hasTrait(type, 'needsPower'))
      ? findPlacements(wallRules.power.source, region.bounds)
      : [],
    creepCoverage,
    offCreepPlacements,
  }
}
