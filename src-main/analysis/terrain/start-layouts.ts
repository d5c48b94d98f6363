import type { Tile } from '../grid/coordinates.ts'
import { findRoot } from '../grid/union-find.ts'
import type { Base, Choke, StartLayout, Terrain } from './terrain.ts'
import type { WaypointGraph } from './ground-distance/waypoint-graph.ts'

// The natural is the base with the lowest cost. Costs are expressed in pixels of ground distance.
const NO_GEYSER_COST_PIXELS = 600
const STANDARD_MINERAL_COUNT = 6
const MISSING_MINERAL_COST_PIXELS = 150
/** Maximum ground distance by which a base's choke may lie beyond the first choke on the path out of the base. */
const MAX_CHOKE_OFFSET_PIXELS = 500

type TerrainFeatures = Pick<Terrain, 'map' | 'areas' | 'chokes' | 'bases'>

const hasResources = ({ minerals, geysers }: Base) => minerals.length + geysers.length > 0

/**
 * Determines the natural, the main choke and the natural choke of each start location. If `baseLayouts` is given, its
 * naturals are kept.
 */
export function computeStartLayouts(
  features: TerrainFeatures,
  waypointGraph: WaypointGraph,
  baseLayouts?: readonly StartLayout[],
): StartLayout[] {
  const mains = features.bases.filter(({ start }) => start)
  const findMainsByTile = (tile: Tile) => mains.filter((main) => main.tile[0] === tile[0] && main.tile[1] === tile[1])
  // A start location without resources is not treated as an enemy main.
  const playableMains = mains.some(hasResources) ? mains.filter(hasResources) : mains
  return features.map.starts.flatMap(({ tile }) =>
    findMainsByTile(tile).map((main) => computeStartLayout(features, waypointGraph, main, playableMains, baseLayouts)),
  )
}

function computeStartLayout(
  features: TerrainFeatures,
  waypointGraph: WaypointGraph,
  main: Base,
  playableMains: readonly Base[],
  baseLayouts?: readonly StartLayout[],
): StartLayout {
  const { baseDistances } = waypointGraph.findPathsFromBase(main)
  const enemyMains = playableMains
    .filter((otherMain) => otherMain.area !== main.area && baseDistances[otherMain.id] < Infinity)
    .sort((a, b) => baseDistances[b.id] - baseDistances[a.id])
  const baseLayout = baseLayouts?.find((layout) => layout.main === main.id)
  const natural = baseLayout
    ? features.bases.find(({ id }) => id === baseLayout.natural)
    : playableMains.includes(main)
      ? selectNatural(features.bases, waypointGraph, main, enemyMains)
      : undefined

  const getChokePath = (from: Base, to: Base | undefined) =>
    to ? waypointGraph.findPathsFromBase(from).getChokePath(to) : []
  const selectExitChoke = (from: Base, chokePath: Choke[]) => {
    const { chokeDistances } = waypointGraph.findPathsFromBase(from)
    const isNearFirst = ({ id }: Choke) =>
      chokeDistances[id] <= chokeDistances[chokePath[0].id] + MAX_CHOKE_OFFSET_PIXELS
    return selectChoke(features, chokePath.filter(isNearFirst), from, enemyMains)
  }

  const [chokesToNatural, chokesToEnemy] = [getChokePath(main, natural), getChokePath(main, enemyMains.at(0))]
  const sharedChokes = chokesToNatural.filter((choke) => chokesToEnemy.includes(choke))
  // A main may span several areas. Every choke before the paths to the natural and to the enemy diverge is its exit.
  const mainChoke = sharedChokes.length
    ? selectChoke(features, sharedChokes, main, enemyMains)
    : selectExitChoke(main, chokesToEnemy.length ? chokesToEnemy : chokesToNatural)
  const chokesFromNatural = natural ? getChokePath(natural, enemyMains.at(0)) : []
  // If the natural is behind the main, its path to the enemy passes through the main choke.
  const naturalChoke =
    mainChoke && chokesFromNatural.includes(mainChoke)
      ? mainChoke
      : natural && selectExitChoke(natural, chokesFromNatural)
  return {
    tile: main.tile,
    main: main.id,
    natural: natural?.id ?? null,
    mainChoke: mainChoke?.id ?? null,
    naturalChoke: naturalChoke?.id ?? null,
  }
}

/**
 * Selects the base that minimizes ground distance + detour from the path to an enemy + resource penalty. A base behind
 * the main is charged for the round trip.
 */
function selectNatural(
  bases: readonly Base[],
  waypointGraph: WaypointGraph,
  main: Base,
  enemyMains: readonly Base[],
): Base | undefined {
  const { baseDistances } = waypointGraph.findPathsFromBase(main)
  const enemyDistances = enemyMains.map((enemy) => waypointGraph.findPathsFromBase(enemy).baseDistances)
  const getNaturalCost = ({ id, minerals, geysers }: Base) => {
    const detours = enemyDistances.map((distances) => baseDistances[id] + distances[id] - distances[main.id])
    const resourcePenalty =
      (geysers.length ? 0 : NO_GEYSER_COST_PIXELS) +
      Math.max(STANDARD_MINERAL_COUNT - minerals.length, 0) * MISSING_MINERAL_COST_PIXELS
    return baseDistances[id] + (detours.length ? Math.min(...detours) : 0) + resourcePenalty
  }
  return bases
    .filter(
      ({ id, start }) =>
        !start &&
        baseDistances[id] < Infinity &&
        enemyDistances.every((distances) => distances[id] > baseDistances[id]),
    )
    .sort((a, b) => getNaturalCost(a) - getNaturalCost(b))
    .at(0)
}

/** Returns the narrowest choke of `chokePath` that by itself separates `insideBase` from `outsideBases`, or else the first. */
function selectChoke(
  features: TerrainFeatures,
  chokePath: readonly Choke[],
  insideBase: Base,
  outsideBases: readonly Base[],
): Choke | undefined {
  const separatingChokes = chokePath.filter((choke) => isSeparatingChoke(features, choke, insideBase, outsideBases))
  return separatingChokes.sort((a, b) => a.width - b.width).at(0) ?? chokePath.at(0)
}

function isSeparatingChoke(
  { areas, chokes }: TerrainFeatures,
  removedChoke: Choke,
  insideBase: Base,
  outsideBases: readonly Base[],
): boolean {
  const parent = Array.from({ length: areas.length + 1 }, (_, id) => id)
  for (const choke of chokes)
    if (choke !== removedChoke && !choke.blockedBy.length)
      parent[findRoot(parent, choke.areas[0])] = findRoot(parent, choke.areas[1])
  return outsideBases.every(({ area }) => findRoot(parent, area) !== findRoot(parent, insideBase.area))
}
