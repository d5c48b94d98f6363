import type { MapData } from '../model/map-data.ts'
import type { GameRules } from '../model/rules.ts'
import { CELLS_PER_TILE } from '../grid/coordinates.ts'
import { computeAltitude, dilateObstacles } from './altitude.ts'
import { findAreas } from './areas.ts'
import { groupBarriers } from './barriers.ts'
import { findBases } from './bases.ts'
import { findBlockers } from './blockers.ts'
import { findChokes } from './chokes.ts'
import { computeWorkerClearance, listObstacles } from './obstacles.ts'
import { computeStartLayouts } from './start-layouts.ts'
import type { Terrain } from './terrain.ts'
import { erodeMasks, packCells } from './tile-masks.ts'
import { WaypointGraph } from './ground-distance/waypoint-graph.ts'

/** Computes the altitude, areas, chokes, bases and start layouts of `map`, following BWEM's definitions. */
export function analyzeTerrain(map: MapData, rules: GameRules): Terrain {
  const [width, height] = [map.width * CELLS_PER_TILE, map.height * CELLS_PER_TILE]
  const walkableMasks = packCells(map.walkable, map.width)
  const walkable = dilateObstacles(walkableMasks, map.buildable)
  const topography = { map, width, height, walkable, altitude: computeAltitude(walkable, width) }

  const obstacles = listObstacles(map, rules)
  const blockers = findBlockers(topography, obstacles)
  const blockingObstacles = blockers.map(({ obstacle }) => obstacle)
  const { areaId, areas, frontier } = findAreas(topography, blockingObstacles)
  const partition = {
    ...topography,
    areaId,
    areas,
    clearance: computeWorkerClearance(erodeMasks(walkableMasks, 0), obstacles, blockingObstacles),
  }

  const barriers = groupBarriers(map, obstacles, blockers)
  const chokes = findChokes(partition, frontier, obstacles, barriers)
  const bases = findBases(partition, rules, walkableMasks, obstacles, barriers)
  const waypointGraph = new WaypointGraph(partition, chokes, bases)
  const starts = computeStartLayouts({ map, areas, chokes, bases }, waypointGraph)
  return { ...partition, chokes, bases, starts, chokeDistances: waypointGraph.computeChokeDistances() }
}
