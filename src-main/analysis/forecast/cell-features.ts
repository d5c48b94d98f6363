// The inputs of the prior that differ between lattice cells.
import type { WeightedPoint } from '../grid/centroid.ts'
import { CELL_SIZE, getCellCenter, getDistance, TILE_SIZE, type Pixel } from '../grid/coordinates.ts'
import { memoizeByObject } from '../memoize-by-object.ts'
import { hasTrait } from '../model/unit-types.ts'
import type { StartLayout, Terrain } from '../terrain/terrain.ts'
import type { Knowledge } from './knowledge.ts'
import { getGroundDistances } from './lattice-distances.ts'
import { computeLatticeValues, createLattice, getLatticeCell, LATTICE_PIXELS } from './lattice.ts'
import { computeDensities, computeNearbyMaximums, computeNearestDistances, FAR_PIXELS } from './point-fields.ts'

/** The armed enemies, each weighted by its damage per second. */
export type KnownForces = Readonly<Record<'army' | 'defenses', readonly WeightedPoint[]>>

/** An enemy building within this distance of a start location shows that the enemy started there. */
const START_RADIUS_PIXELS = 1024
/** The distances at which a building, a defense and an army unit count half toward the density in a cell. */
const [BUILDING_SCALE_PIXELS, DEFENSE_SCALE_PIXELS, ARMY_SCALE_PIXELS] = [256, 384, 640]
/** A cell was scouted when a building within this distance was seen. */
const SCOUTED_RADIUS_PIXELS = 384

/** Returns the start locations that an enemy is known to hold or, if there are none, all that one may hold. */
export function listEnemyStarts({ rules, terrain, start, enemies, visibleTiles }: Knowledge): StartLayout[] {
  const buildings = enemies.filter(({ type }) => hasTrait(rules.units[type], 'building'))
  const getPosition = ({ main }: StartLayout): Pixel => terrain.bases[main].position
  const others = terrain.starts.filter((layout) => !start || getDistance(getPosition(layout), start) > 4 * TILE_SIZE)
  const counts = others.map(
    (layout) =>
      buildings.filter(({ position }) => getDistance(position, getPosition(layout)) < START_RADIUS_PIXELS).length,
  )
  const maxCount = Math.max(...counts)
  return others.filter(({ tile: [x, y] }, index) =>
    maxCount > 0 ? 2 * counts[index] > maxCount : !visibleTiles[y * terrain.map.width + x],
  )
}

/** Returns 1 for each lattice cell whose center is visible. */
export const computeVisibleCells = ({ terrain: { map }, visibleTiles }: Knowledge): Float32Array =>
  computeLatticeValues(
    map,
    (x, y) =>
      visibleTiles[Math.min(map.height - 1, y / TILE_SIZE) * map.width + Math.min(map.width - 1, x / TILE_SIZE)],
  )

const getTerrainFeatures = memoizeByObject(({ map, bases, chokes, altitude, width, height }: Terrain) => {
  const lattice = createLattice(map)
  const [right, bottom] = [lattice.width * LATTICE_PIXELS, lattice.height * LATTICE_PIXELS]
  return {
    baseDistance: computeNearestDistances(
      map,
      bases.map(({ position }) => position),
    ),
    chokeDistance: computeNearestDistances(
      map,
      chokes.map(({ center }) => getCellCenter(center)),
    ),
    edgeDistance: computeLatticeValues(map, (x, y) =>
      Math.floor(Math.min(x, y, right - x, bottom - y) / LATTICE_PIXELS),
    ),
    altitude: computeLatticeValues(
      map,
      (x, y) => altitude[Math.min(height - 1, y / CELL_SIZE) * width + Math.min(width - 1, x / CELL_SIZE)],
    ),
  }
})

/** Returns the ground distance from each cell to the nearest of `origins`, and at most `FAR_PIXELS`. */
function computePathDistances(terrain: Terrain, origins: readonly Pixel[]): Float32Array {
  const distances = createLattice(terrain.map).values.fill(FAR_PIXELS)
  for (const origin of origins) {
    const originDistances = getGroundDistances(terrain).getDistances(origin)
    for (let cell = 0; cell < distances.length; cell++)
      distances[cell] = Math.min(distances[cell], originDistances[cell])
  }
  return distances
}

/** Returns each feature's value in every cell. `starts` is from `listEnemyStarts`. */
export function computeCellFeatures(
  knowledge: Knowledge,
  starts: readonly StartLayout[],
  { army, defenses }: KnownForces,
): Record<string, Float32Array> {
  const { rules, terrain, frame, enemies, start } = knowledge
  const { map, bases, chokes } = terrain
  const buildings = enemies.filter(({ type }) => hasTrait(rules.units[type], 'building'))
  const townHalls = buildings
    .filter(({ type }) => hasTrait(rules.units[type], 'townHall'))
    .map(({ position }) => position)
  const homes = start ? [start] : []
  const mains = starts.map(({ main }) => bases[main].position)
  const naturals = starts.flatMap(({ natural }) => (natural === null ? [] : [bases[natural].position]))
  const fronts = starts.flatMap(({ naturalChoke, mainChoke }) => {
    const choke = naturalChoke ?? mainChoke
    return choke === null ? [] : [getCellCenter(chokes[choke].center)]
  })
  const [enemyPaths, homePaths] = [computePathDistances(terrain, mains), computePathDistances(terrain, homes)]
  const lattice = createLattice(map)
  const rushDistance = Math.min(
    FAR_PIXELS,
    ...mains.map((main) => (start ? homePaths[getLatticeCell(lattice, main)] : 0)),
  )
  const sightingFrames = buildings.map(({ position, observedFrame }) => ({ position, weight: observedFrame }))
  return {
    armyDensity: computeDensities(map, army, ARMY_SCALE_PIXELS),
    defenseDensity: computeDensities(map, defenses, DEFENSE_SCALE_PIXELS),
    buildingDensity: computeDensities(
      map,
      buildings.map(({ position }) => ({ position, weight: 1 })),
      BUILDING_SCALE_PIXELS,
    ),
    unscoutedMinutes: computeNearbyMaximums(map, sightingFrames, SCOUTED_RADIUS_PIXELS).map(
      (scoutedFrame) => (frame - scoutedFrame) / rules.framesPerSecond / 60,
    ),
    mainDistance: computeNearestDistances(map, mains),
    naturalDistance: computeNearestDistances(map, naturals),
    frontDistance: computeNearestDistances(map, fronts),
    townHallDistance: computeNearestDistances(map, townHalls),
    homeDistance: computeNearestDistances(map, homes),
    enemyPath: enemyPaths,
    pathFraction: enemyPaths.map((enemyPath, cell) => enemyPath / (enemyPath + homePaths[cell] + 1)),
    pathDetour: enemyPaths.map((enemyPath, cell) => enemyPath + homePaths[cell] - rushDistance),
    isVisible: computeVisibleCells(knowledge),
    ...getTerrainFeatures(terrain),
  }
}
