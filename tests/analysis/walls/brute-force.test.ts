import { describe, expect, it } from 'vitest'
import { BROOD_WAR } from '../../../src-main/analysis/games/broodwar/rules.ts'
import { createEmptyLayout, addBuildings } from '../../../src-main/analysis/walls/check/check-wall.ts'
import { getUnitSize } from '../../../src-main/analysis/walls/geometry/boxes.ts'
import { findWalls } from '../../../src-main/analysis/walls/solve/find-walls.ts'
import { GapGraph } from '../../../src-main/analysis/walls/solve/gap-graph.ts'
import { findSearchRegion } from '../../../src-main/analysis/walls/solve/search-region.ts'
import { createSearchProblem } from '../../../src-main/analysis/walls/solve/search-problem.ts'
import { resolveWallRequest } from '../../../src-main/analysis/walls/solve/request.ts'
import { CycleSearch } from '../../../src-main/analysis/walls/solve/cycle-search.ts'
import { getBuildingsKey } from '../../../src-main/analysis/walls/solve/placements.ts'
import { createSeededRandom } from '../../support/random.ts'
import { findPlacementViolations } from './reference-placement.ts'
import { createRandomPassageMap } from './random-passage-map.ts'
import { createWallEnvironment, runToCompletion, getTypeId, createWallContext } from './fixtures.ts'

const [CHOKE_TILE, REACH_TILES] = [[7, 8], 4]
const TANK_SIZE = [32, 32]

function createSmallCase(seed, gapTiles) {
  const map = createRandomPassageMap(createSeededRandom(seed), { gap: gapTiles })
  const environment = createWallEnvironment(map)
  const start = map.starts[0].tile
  const chokes = [{ center: CHOKE_TILE.map((coordinate) => 4 * coordinate), ramp: false }]
  const terrain = { ...environment.terrain, chokes, bases: [], starts: [{ tile: start, natural: null, mainChoke: 0 }] }
  const enemyType = getTypeId(['Zealot', 'Zergling', 'Hydralisk'][seed % 3])
  const request = { start, place: 'main', race: 'Terran', against: enemyType, reach: REACH_TILES, count: 10_000 }
  return {
    environment: { ...environment, terrain },
    context: createWallContext(map),
    request,
    size: getUnitSize(BROOD_WAR.units[enemyType]),
  }
}

/** Enumerates every legal layout of a non-empty subset of `buildingSet` within the search box. */
function enumerateLayouts({ map, start }, buildingSet) {
  const townHall = { type: getTypeId('Command Center'), tile: start }
  const listPlacements = (type) => {
    const [width, height] = BROOD_WAR.units[type].tiles
    const placements = []
    for (let y = CHOKE_TILE[1] - REACH_TILES; y + height <= CHOKE_TILE[1] + REACH_TILES + 1; y++)
      for (let x = CHOKE_TILE[0] - REACH_TILES; x + width <= CHOKE_TILE[0] + REACH_TILES + 1; x++)
        placements.push({ type, tile: [x, y], width, height })
    return placements.filter((placement) => !findPlacementViolations(map, townHall, [placement]).length)
  }
  const isBefore = (a, b) => a.tile[0] + a.width <= b.tile[0] || a.tile[1] + a.height <= b.tile[1]
  let layouts = [[]]
  for (const placements of buildingSet.map(listPlacements)) {
    const extendedLayouts = layouts.flatMap((layout) =>
      placements
        .filter((placement) =>
          layout.every((otherPiece) => isBefore(placement, otherPiece) || isBefore(otherPiece, placement)),
        )
        .map((placement) => [...layout, placement]),
    )
    layouts = [...new Map([...layouts, ...extendedLayouts].map((layout) => [getBuildingsKey(layout), layout])).values()]
  }
  return layouts.slice(1)
}

const listLeaveOneOutSubsets = (pieces) => pieces.map((piece) => pieces.filter((otherPiece) => otherPiece !== piece))

describe('wall search compared with brute-force enumeration', () => {
  it('returns exactly the closed walls that have a gate and no redundant piece', () => {
    const buildingSet = ['Barracks', 'Supply Depot', 'Supply Depot', 'Bunker'].map(getTypeId)
    const expectedCounts = []
    for (let seed = 0; seed < 24; seed++) {
      const { environment, context, request, size } = createSmallCase(seed, 5 + (seed % 2))
      const isBlocked = (pieces, unitSize) => addBuildings(createEmptyLayout(context), pieces).isBlocked(unitSize)
      const expected = enumerateLayouts(context, seed < 3 ? buildingSet : buildingSet.slice(0, 3))
        .filter((pieces) => pieces[0].type === getTypeId('Barracks') && isBlocked(pieces, size))
        .filter(
          (pieces) =>
            !isBlocked(pieces.slice(1), TANK_SIZE) &&
            !listLeaveOneOutSubsets(pieces).some((subset) => isBlocked(subset, size)),
        )
      const result = runToCompletion(
        findWalls(environment, { ...request, set: seed < 3 ? buildingSet : buildingSet.slice(0, 3), goal: 'closed' }),
      )
      expect(result.walls.map(({ buildings }) => getBuildingsKey(buildings)).sort(), `seed ${seed}`).toEqual(
        expected.map(getBuildingsKey).sort(),
      )
      expect(result.status).toBe(expected.length ? 'found' : 'none')
      expectedCounts.push(expected.length)
    }
    expect(expectedCounts).toContain(0)
    expect(expectedCounts.reduce((a, b) => a + b)).toBeGreaterThan(100)
  })

  it('generates every layout that is closed except for one door of 32 to 64 pixels', () => {
    const buildingSet = ['Barracks', 'Supply Depot'].map(getTypeId)
    let totalCount = 0
    for (let seed = 0; seed < 9; seed++) {
      const { environment, context, request, size } = createSmallCase(seed, 7)
      const hasDoor = (pieces) => {
        const layout = addBuildings(createEmptyLayout(context), pieces)
        const links = [
          ...layout.obstacleGraph.findLinksInBox({ left: 0, top: 0, right: 447, bottom: 575 }, 65),
          ...layout.findPlacedLinks(65),
        ]
        const isMinimalClosure = (door) =>
          layout.isBlocked(size, [door]) &&
          !layout.placedObstacles.some((box) => layout.removeObstacles([box]).isBlocked(size, [door]))
        return (
          !layout.isBlocked(size) &&
          links.some((link) => Math.max(link.gapX, link.gapY) >= 32 && isMinimalClosure(link))
        )
      }
      const resolvedRequest = resolveWallRequest(environment, { ...request, set: buildingSet })
      const graph = new GapGraph(
        createSearchProblem(
          environment.terrain,
          context,
          resolvedRequest,
          findSearchRegion(environment.terrain, context, resolvedRequest),
        ),
        {
          maxWidth: 64,
          exitSize: TANK_SIZE,
        },
      )
      const actual = [1, 2]
        .flatMap((pieceCount) => [...new CycleSearch(graph, buildingSet, pieceCount, true).generateCandidates()])
        .flatMap((candidate) => (candidate ? [candidate.pieces] : []))
      const expected = enumerateLayouts(context, buildingSet).filter(hasDoor).map(getBuildingsKey)
      expect([...new Set(actual.filter(hasDoor).map(getBuildingsKey))].sort(), `seed ${seed}`).toEqual(expected.sort())
      totalCount += expected.length
    }
    expect(totalCount).toBeGreaterThan(100)
  })
})
