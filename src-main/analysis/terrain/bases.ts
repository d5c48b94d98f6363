import { getClearanceMargins } from '../model/clearance.ts'
import type { GameRules } from '../model/rules.ts'
import { getBuildingCenter, hasTrait } from '../model/unit-types.ts'
import { getDistance, TILE_SIZE, toTile, type Pixel, type Tile } from '../grid/coordinates.ts'
import { getLength } from '../grid/distances.ts'
import { expandRectangle, fillRectangle, createRectangle, type Rectangle } from '../grid/rectangles.ts'
import { getSidesByArea, type Barrier } from './barriers.ts'
import { findNearestArea } from './nearest-area.ts'
import { findMineralLines } from './mineral-lines.ts'
import type { Obstacle } from './obstacles.ts'
import type { Base, PartitionedTerrain } from './terrain.ts'
import { FULL_TILE_MASK, type TileMasks } from './tile-masks.ts'

const MIN_RESOURCE_AMOUNT = { mineral: 40, geyser: 300 }
/** A mineral field with at most this amount is meant to be mined out before the town hall is placed. */
const MAX_BLOCKING_MINERAL_AMOUNT = 8
/** A barrier whose fields average less than this is only a wall, to be mined out. */
const MIN_BARRIER_FIELD_AMOUNT = 500
/** A base with at most this many resources may be a part of a nearby base. */
const MAX_FRAGMENT_RESOURCE_COUNT = 2
const RESOURCE_GAP_TILES = 3
const MAX_RESOURCE_DISTANCE_TILES = 10
const MIN_BASE_SPACING_TILES = 10
/** A resource adds this value, minus its distance in tiles, to the potential field of each tile. */
const POTENTIAL_RADIUS_TILES = 13
const GEYSER_WEIGHT = 3

interface Resource extends Obstacle {
  /** The obstacle that this is a copy of. `neutrals` holds only the minable ones. */
  readonly obstacle: Obstacle
  readonly area: number
}

/**
 * Returns a base for each start location and then, per area, greedily adds the valid town hall placement with the
 * highest potential from the unassigned resources.
 */
export function findBases(
  terrain: PartitionedTerrain,
  rules: GameRules,
  walkable: TileMasks,
  obstacles: readonly Obstacle[],
  barriers: readonly Barrier[],
): Base[] {
  const { map } = terrain
  const townHall = rules.units.find((type) => hasTrait(type, 'townHall') && hasTrait(type, 'playable'))
  if (!townHall) throw new Error('rules.units contains no playable town hall type')
  const getFootprint = (tile: Tile) => createRectangle(tile, townHall.tiles)
  const isInMiningRange = (tile: Tile, { position }: Pick<Obstacle, 'position'>) =>
    getDistanceToTiles(getFootprint(tile), position) + 2 <= MAX_RESOURCE_DISTANCE_TILES * TILE_SIZE
  const getMinableNeutrals = ({ kind, neutrals }: Obstacle) =>
    kind === 'mineral' || kind === 'geyser'
      ? neutrals.filter((index) => map.neutrals[index].resources >= MIN_RESOURCE_AMOUNT[kind])
      : []

  const resources = obstacles.flatMap((obstacle) => {
    const neutrals = getMinableNeutrals(obstacle)
    return neutrals.length ? { ...obstacle, obstacle, neutrals, area: getResourceAreaId(terrain, obstacle.tiles) } : []
  })
  // With `rules.mineralLines`, bases are found by ground level, so it does not matter whether a line is a barrier.
  const unassigned = new Set<Resource>(
    rules.mineralLines ? resources : assignBarrierAreas(terrain, resources, barriers),
  )

  const bases: Base[] = []
  const addBase = (tile: Tile, area: number, isStart: boolean, assigned: Resource[]) => {
    const getNeutralsOfKind = (resourceKind: string) =>
      assigned.flatMap(({ kind, neutrals }) => (kind === resourceKind ? neutrals : []))
    const position = getBuildingCenter(townHall, tile)
    bases.push({
      id: bases.length,
      tile,
      position,
      area,
      start: isStart,
      minerals: getNeutralsOfKind('mineral'),
      geysers: getNeutralsOfKind('geyser'),
    })
    for (const resource of assigned) unassigned.delete(resource)
  }

  for (const { tile, position } of map.starts) {
    if (bases.some((base) => base.tile[0] === tile[0] && base.tile[1] === tile[1])) continue
    const area = findNearestArea(terrain, position)?.id ?? 0
    addBase(
      tile,
      area,
      true,
      [...unassigned].filter((resource) => resource.area === area && isInMiningRange(tile, resource)),
    )
  }

  const placeableTiles = computePlaceableTiles(terrain, rules, walkable, obstacles)
  if (rules.mineralLines) {
    for (const { tile, resources } of findMineralLines(map, placeableTiles, townHall, [...unassigned]))
      addBase(tile, findNearestArea(terrain, getBuildingCenter(townHall, tile))?.id ?? 0, false, resources)
    return bases
  }

  const potential = new Int32Array(placeableTiles.length)
  const resourcesByArea = [...Map.groupBy(unassigned, ({ area }) => area)].sort(([a], [b]) => a - b)
  for (const [area, areaResources] of resourcesByArea) {
    if (!area) continue
    potential.fill(0)
    for (const resource of areaResources) addPotential(potential, map, resource, 1)
    let placements = findValidPlacements(terrain, placeableTiles, area, areaResources, townHall.tiles)
    const excludeNearbyPlacements = ({ tile }: Base) =>
      (placements = placements.filter(
        (placement) => Math.round(getLength(placement[0] - tile[0], placement[1] - tile[1])) >= MIN_BASE_SPACING_TILES,
      ))
    bases.filter((base) => base.area === area).forEach(excludeNearbyPlacements)

    for (;;) {
      const tile = findBestPlacement(placements, potential, map.width, townHall.tiles)
      const assigned = tile
        ? areaResources.filter((resource) => unassigned.has(resource) && isInMiningRange(tile, resource))
        : []
      if (!tile || !assigned.length) break
      addBase(tile, area, false, assigned)
      if (!areaResources.some((resource) => unassigned.has(resource))) break
      excludeNearbyPlacements(bases[bases.length - 1])
      for (const resource of assigned) addPotential(potential, map, resource, -1)
    }
  }

  const getGroundLevel = ([x, y]: Tile) => map.groundHeight[y * map.width + x] >> 1
  return mergeBaseFragments(bases, ({ tile }, index) => {
    const { position } = map.neutrals[index]
    return isInMiningRange(tile, { position }) && getGroundLevel(tile) === getGroundLevel(toTile(position))
  })
}

/**
 * An area's frontier can cut a geyser or a field off from its mineral line, which then forms a base of its own. Moves
 * such resources to a full base that can mine them all, and drops their base.
 */
function mergeBaseFragments(bases: readonly Base[], canMine: (base: Base, neutral: number) => boolean): Base[] {
  const listResources = ({ minerals, geysers }: Base) => [...minerals, ...geysers]
  const isFragment = (base: Base) => !base.start && listResources(base).length <= MAX_FRAGMENT_RESOURCE_COUNT
  const fullBases = bases.filter((base) => listResources(base).length > 2 * MAX_FRAGMENT_RESOURCE_COUNT)
  const basesByOwner = Map.groupBy(
    bases,
    (base) =>
      (isFragment(base) && fullBases.find((owner) => listResources(base).every((index) => canMine(owner, index)))) ||
      base,
  )
  return bases
    .filter((base) => basesByOwner.has(base))
    .map((base, id) => {
      const parts = basesByOwner.get(base) ?? []
      return {
        ...base,
        id,
        minerals: parts.flatMap((part) => part.minerals),
        geysers: parts.flatMap((part) => part.geysers),
      }
    })
}

/**
 * A barrier lies in no area. Moves the fields of each minable barrier to the side that they are mined from: that of the
 * nearest other resource that the same town hall could serve, or else the more enclosed one. Drops other barriers.
 */
function assignBarrierAreas(
  terrain: PartitionedTerrain,
  resources: readonly Resource[],
  barriers: readonly Barrier[],
): Resource[] {
  const barrierParts = new Set(barriers.flatMap(({ obstacles }) => obstacles))
  const otherResources = resources.filter(({ obstacle }) => !barrierParts.has(obstacle))
  const areaByObstacle = new Map<Obstacle, number | null>()
  for (const { obstacles, blockers } of barriers) {
    const amounts = obstacles.flatMap(({ neutrals }) => neutrals.map((index) => terrain.map.neutrals[index].resources))
    if (amounts.reduce((sum, amount) => sum + amount) < MIN_BARRIER_FIELD_AMOUNT * amounts.length) {
      for (const { obstacle } of blockers) areaByObstacle.set(obstacle, null)
      continue
    }
    const sideAreas = blockers.flatMap((blocker) => [...getSidesByArea(terrain, blocker).keys()])
    let [area, minDistance] = [Math.max(...sideAreas), 2 * MAX_RESOURCE_DISTANCE_TILES * TILE_SIZE]
    for (const other of otherResources.filter((resource) => sideAreas.includes(resource.area)))
      for (const { position } of obstacles) {
        const distance = getDistance(position, other.position)
        if (distance < minDistance) [area, minDistance] = [other.area, distance]
      }
    for (const obstacle of obstacles) areaByObstacle.set(obstacle, area)
  }
  return resources.flatMap((resource) => {
    const area = areaByObstacle.get(resource.obstacle)
    return area === null ? [] : { ...resource, area: area ?? resource.area }
  })
}

/** Returns the rounded distance in pixels from `point` to the nearest pixel of a tile rectangle. */
function getDistanceToTiles({ left, top, right, bottom }: Rectangle, point: Pixel): number {
  const dx = Math.max(left * TILE_SIZE - point[0], 0, point[0] - ((right + 1) * TILE_SIZE - 1))
  const dy = Math.max(top * TILE_SIZE - point[1], 0, point[1] - ((bottom + 1) * TILE_SIZE - 1))
  return Math.round(Math.sqrt(dx * dx + dy * dy))
}

/** Returns the id of the single area that contains all walkable cells of tile (x, y), or 0. */
function getTileAreaId({ width, areaId }: PartitionedTerrain, x: number, y: number): number {
  let area = 0
  for (let rowCell = (y * width + x) * 4, row = 0; row < 4; row++, rowCell += width)
    for (let cell = rowCell; cell < rowCell + 4; cell++) {
      const id = areaId[cell]
      if (id === area || id === 0) continue
      if (id < 0 || area) return 0
      area = id
    }
  return area
}

/**
 * Of the areas under `tiles`, returns the one with the lowest peak altitude (the highest id): the base's enclosed area
 * rather than the open area outside it.
 */
function getResourceAreaId(terrain: PartitionedTerrain, tiles: Rectangle): number {
  const { left, top, right, bottom } = expandRectangle(tiles, 0, terrain.map)
  let area = 0
  for (let y = top; y <= bottom; y++)
    for (let x = left; x <= right; x++) area = Math.max(area, getTileAreaId(terrain, x, y))
  return area
}

/** Returns a grid that is 1 for each tile that a town hall may cover. */
function computePlaceableTiles(
  { map }: PartitionedTerrain,
  rules: GameRules,
  walkable: TileMasks,
  obstacles: readonly Obstacle[],
): Uint8Array {
  const placeableTiles = new Uint8Array(map.buildable.length)
  for (let tile = 0; tile < placeableTiles.length; tile++)
    if (walkable.masks[tile] === FULL_TILE_MASK) placeableTiles[tile] = map.buildable[tile]
  for (const { kind, tiles, neutrals } of obstacles) {
    if (kind === 'unit' || (kind === 'building' && rules.mineralLines)) continue
    if (kind === 'mineral' && neutrals.every((index) => map.neutrals[index].resources <= MAX_BLOCKING_MINERAL_AMOUNT))
      continue
    const margins = kind === 'building' ? [[0, 0]] : getClearanceMargins(rules, kind, RESOURCE_GAP_TILES)
    for (const [x, y] of margins) {
      const expanded = { left: tiles.left - x, top: tiles.top - y, right: tiles.right + x, bottom: tiles.bottom + y }
      fillRectangle(placeableTiles, map.width, expandRectangle(expanded, 0, map), 0)
    }
  }
  return placeableTiles
}

/**
 * Returns, in row-major order, the top-left tile of every town hall placement that lies entirely in `area` and near
 * `resources`.
 */
function findValidPlacements(
  terrain: PartitionedTerrain,
  placeableTiles: Uint8Array,
  area: number,
  resources: Resource[],
  [widthTiles, heightTiles]: readonly number[],
): Tile[] {
  const { map, areaId, width } = terrain
  const bounds = resources.reduce(
    (bounds, { tiles }) => ({
      left: Math.min(bounds.left, tiles.left),
      top: Math.min(bounds.top, tiles.top),
      right: Math.max(bounds.right, tiles.right),
      bottom: Math.max(bounds.bottom, tiles.bottom),
    }),
    resources[0].tiles,
  )
  const { left, top, right, bottom } = expandRectangle(
    bounds,
    MAX_RESOURCE_DISTANCE_TILES + Math.max(widthTiles, heightTiles),
    map,
  )
  const placements: Tile[] = []
  const consecutiveRows = new Int32Array(map.width)
  for (let y = top; y <= bottom; y++) {
    for (let x = left, runLength = 0; x <= right; x++) {
      const isPlaceable =
        placeableTiles[y * map.width + x] && areaId[(y * width + x) * 4] === area && getTileAreaId(terrain, x, y)
      runLength = isPlaceable ? runLength + 1 : 0
      consecutiveRows[x] = runLength >= widthTiles ? consecutiveRows[x] + 1 : 0
      if (consecutiveRows[x] >= heightTiles) placements.push([x - widthTiles + 1, y - heightTiles + 1])
    }
  }
  return placements
}

/**
 * Side length of `POTENTIAL_KERNEL`, which gives a resource's potential on a tile by their offset in tiles. Negative
 * offsets are left of or above the resource.
 */
const KERNEL_SIZE = 2 * POTENTIAL_RADIUS_TILES + 1
const POTENTIAL_KERNEL = new Int8Array(KERNEL_SIZE * KERNEL_SIZE).map((_, index) => {
  const toCenterPixel = (offset: number) => (offset - POTENTIAL_RADIUS_TILES + 0.5) * TILE_SIZE
  const pixels = getDistanceToTiles({ left: 0, top: 0, right: 0, bottom: 0 }, [
    toCenterPixel(index % KERNEL_SIZE),
    toCenterPixel(Math.floor(index / KERNEL_SIZE)),
  ])
  return Math.max(POTENTIAL_RADIUS_TILES - Math.round(pixels / TILE_SIZE), 0)
})

function addPotential(
  potential: Int32Array,
  map: PartitionedTerrain['map'],
  { kind, tiles, neutrals }: Resource,
  sign: number,
): void {
  const weight = sign * neutrals.length * (kind === 'geyser' ? GEYSER_WEIGHT : 1)
  const { left, top, right, bottom } = expandRectangle(tiles, POTENTIAL_RADIUS_TILES, map)
  for (let y = top; y <= bottom; y++) {
    const kernelRowOffset =
      (POTENTIAL_RADIUS_TILES + Math.min(y - tiles.top, 0) + Math.max(y - tiles.bottom, 0)) * KERNEL_SIZE +
      POTENTIAL_RADIUS_TILES
    for (let x = left; x <= right; x++)
      potential[y * map.width + x] +=
        weight * POTENTIAL_KERNEL[kernelRowOffset + Math.min(x - tiles.left, 0) + Math.max(x - tiles.right, 0)]
  }
}

function findBestPlacement(
  placements: Tile[],
  potential: Int32Array,
  width: number,
  [widthTiles, heightTiles]: readonly number[],
): Tile | null {
  let bestPlacement: Tile | null = null
  let maxPotential = 0
  for (const placement of placements) {
    let sum = 0
    for (let y = placement[1]; y < placement[1] + heightTiles; y++)
      for (let x = placement[0]; x < placement[0] + widthTiles; x++) sum += potential[y * width + x]
    if (sum <= maxPotential) continue
    maxPotential = sum
    bestPlacement = placement
  }
  return bestPlacement
}
