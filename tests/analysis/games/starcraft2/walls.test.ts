import { describe, expect, it } from 'vitest'
import { getBuildingTile, findUnitType } from '../../../../src-main/analysis/model/unit-types.ts'
import { STARCRAFT_2 } from '../../../../src-main/analysis/games/starcraft2/rules.ts'
import { findWalls } from '../../../../src-main/analysis/walls/solve/find-walls.ts'
import { GameAnalysis } from '../../../../src-main/analysis/game-analysis.ts'
import { findPlacementError } from '../../../../src-main/operations/walls.ts'
import { hasSharedData } from '../../../support/shared-data.ts'
import { readExpectedData, SAMPLE_MAPS, readSample } from './samples.ts'

const zerglingTypeId = findUnitType(STARCRAFT_2, 'zergling').id

function findBestWall(analysis, request) {
  const search = findWalls(analysis, { against: zerglingTypeId, count: 1, timeLimit: 600_000, ...request })
  for (;;) {
    const { done, value } = search.next()
    if (done) return value.walls[0]
  }
}

/** Returns a building's name, center and cells in game coordinates, from the bottom left. */
function toCellGeometry({ height }, { type, tile: [left, top] }) {
  const { name, tiles } = STARCRAFT_2.units[type]
  const [footprintWidth, footprintHeight] = tiles
  const cells = Array.from({ length: footprintWidth * footprintHeight }, (_, index) => [
    left + (index % footprintWidth),
    height - 1 - top - Math.floor(index / footprintWidth),
  ])
  return { name, center: [left + footprintWidth / 2, height - top - footprintHeight / 2], cells }
}

/**
 * Returns the cells reachable from (x, y) by four-way breadth-first search on the engine's pathing grid, nearest first.
 */
function findReachableCells({ width, pathable }, [x, y], blockedCells = []) {
  const blockedIndexes = new Set(blockedCells.map(([x, y]) => y * width + x))
  // The engine's grid marks the town hall at a start location as blocked.
  const isTownHallCell = (cell) =>
    Math.abs((cell % width) + 0.5 - x) < 3 && Math.abs(Math.floor(cell / width) + 0.5 - y) < 3
  const reached = new Set([Math.floor(y) * width + Math.floor(x)])
  for (const cell of reached)
    for (const neighbor of [cell - 1, cell + 1, cell - width, cell + width])
      if ((pathable[neighbor] === '1' || isTownHallCell(neighbor)) && !blockedIndexes.has(neighbor))
        reached.add(neighbor)
  return reached
}

/**
 * Computes the standard Terran ramp wall from the engine's grids alone. A main's ramp is diagonal, and its top is two
 * cells that share a corner. The barracks is in the notch between them, with a depot on the outer side of each.
 */
function computeStandardWall(engine, start) {
  const { width, pathable, placeable, terrainHeight } = engine
  const isRamp = (cell) => pathable[cell] === '1' && placeable[cell] === '0'
  const mainHeight = terrainHeight[Math.floor(start[1]) * width + Math.floor(start[0])]
  for (const cell of findReachableCells(engine, start)) {
    for (const [dx, dy] of [1, -1].flatMap((dx) => [1, -1].map((dy) => [dx, dy]))) {
      // Offsets are relative to the notch, with both axes pointing down the ramp.
      const getOffsetCell = (right, up) => cell + right * dx + up * dy * width
      const isNotch =
        placeable[cell] === '1' &&
        [getOffsetCell(1, 0), getOffsetCell(0, 1), getOffsetCell(1, 1), getOffsetCell(2, 2)].every(isRamp) &&
        [getOffsetCell(3, 0), getOffsetCell(0, 3)].every((side) => pathable[side] === '0') &&
        terrainHeight[getOffsetCell(4, 4)] < mainHeight - 4
      if (!isNotch) continue
      const [x, y] = [(cell % width) + 0.5, Math.floor(cell / width) + 0.5]
      return [
        `BARRACKS ${x - dx},${y - dy}`,
        `SUPPLYDEPOT ${x + 1.5 * dx},${y - 1.5 * dy}`,
        `SUPPLYDEPOT ${x - 1.5 * dx},${y + 1.5 * dy}`,
      ].sort()
    }
  }
}

describe.skipIf(!hasSharedData)(
  'finds a Terran wall with room for an add-on at every main and a Protoss natural wall with one door',
  () => {
    const loadMap = (file, grid) => {
      const analysis = new GameAnalysis(readSample(file))
      const { map } = analysis.terrain
      const starts = map.starts.map(({ tile, position: [x, y] }) => ({ tile, center: [x / 32, map.height - y / 32] }))
      return { analysis, map, starts, engine: readExpectedData(grid) }
    }

    it.each(SAMPLE_MAPS.filter(({ grid }) => grid))('on $title', ({ file, grid }) => {
      const { analysis, map, starts, engine } = loadMap(file, grid)
      for (const { tile, center } of starts) {
        const { kind, buildings } = findBestWall(analysis, { start: tile, place: 'main', race: 'Terran' })
        const actualBuildings = buildings
          .map((building) => toCellGeometry(map, building))
          .map(({ name, center }) => `${name} ${center}`)
        const wallCells = buildings.flatMap((building) => toCellGeometry(map, building).cells)
        const standardWall = computeStandardWall(engine, center)
        const [[standardBarracksX, standardBarracksY], ...standardDepots] = standardWall.map((text) =>
          text.split(/[ ,]/).slice(1).map(Number),
        )
        // On a ramp that descends to the right, a depot of the standard wall takes the add-on's cells.
        if (standardDepots.every(([x]) => x < standardBarracksX + 1))
          expect(actualBuildings.toSorted()).toEqual(standardWall)
        const insideCells = findReachableCells(engine, center, wallCells)
        expect(insideCells.size).toBeLessThan(findReachableCells(engine, center).size)
        const [barracks, ...smallPieces] = actualBuildings.toSorted()
        expect([kind, barracks]).toEqual(['closed', expect.stringMatching(/^BARRACKS /)])
        // The add-on and two depots then take the standard depots' cells and the notch between them.
        if (smallPieces[0].startsWith('BARRACKSTECHLAB')) {
          const notch = [
            standardBarracksX + 0.5,
            (standardDepots[0][1] + standardDepots[1][1]) / 2 > standardBarracksY
              ? standardBarracksY + 0.5
              : standardBarracksY - 0.5,
          ]
          expect(smallPieces.map((text) => text.split(' ')[1]).sort()).toEqual(
            [...standardDepots, notch].map(String).sort(),
          )
          continue
        }
        const addonCells = buildings
          .map((building) => toCellGeometry(map, building))
          .filter(({ name }) => name === 'BARRACKS')
          .flatMap(({ center: [x, y] }) =>
            [2, 3].flatMap((dx) => [0, -1].map((dy) => Math.floor(y + dy) * engine.width + Math.floor(x + dx))),
          )
        expect(addonCells.filter((cell) => engine.placeable[cell] === '0' || !insideCells.has(cell))).toEqual([])
        expect(buildings).toHaveLength(3)
      }

      const [home, enemy] = starts
      const { kind, door, buildings } = findBestWall(analysis, { start: home.tile, place: 'natural', race: 'Protoss' })
      expect([kind, door.gap, door.stand.length]).toEqual(['door', 32, 1])
      const cells = buildings.flatMap((building) => toCellGeometry(map, building).cells)
      expect(cells.filter(([x, y]) => engine.placeable[y * engine.width + x] === '0')).toEqual([])
      const [doorX, doorY] = [door.position[0] / 32, map.height - door.position[1] / 32]
      const plug = [-0.4, 0.4].flatMap((dx) => [-0.4, 0.4].map((dy) => [doorX + dx, doorY + dy].map(Math.floor)))
      // The engine's grid omits most minerals and half of the rocks.
      const neutrals = map.neutrals.flatMap(
        ({ type, position }) =>
          toCellGeometry(map, { type, tile: getBuildingTile(STARCRAFT_2.units[type], position) }).cells,
      )
      const canReachEnemy = (blockedCells) =>
        findReachableCells(engine, home.center, [...neutrals, ...blockedCells]).has(
          Math.floor(enemy.center[1] + 3) * engine.width + Math.floor(enemy.center[0]),
        )
      expect([canReachEnemy(cells), canReachEnemy([...cells, ...plug])]).toEqual([true, false])
    })
  },
)

it.skipIf(!hasSharedData)("an add-on completes the wall where the standard wall's depot takes its cells", () => {
  const analysis = new GameAnalysis(readSample('maps/EverDreamLE.SC2Map'))
  const request = { start: [137, 50], place: 'main', race: 'Terran' }
  const listSteps = ({ timing }) => timing.buildOrder.map(({ type, tile }) => `${STARCRAFT_2.units[type].name} ${tile}`)
  const wall = findBestWall(analysis, request)
  // As JiaanN built it in 5.0.0.80949-EverDreamLE.SC2Replay, with a Reactor.
  expect(listSteps(wall)).toEqual([
    'SUPPLYDEPOT 143,64',
    'BARRACKS 138,64',
    'SUPPLYDEPOT 140,67',
    'REFINERY null',
    'BARRACKSTECHLAB 141,65',
  ])
  const [, barracksStep, , , addonStep] = wall.timing.buildOrder
  expect(addonStep.begins).toBeGreaterThanOrEqual(barracksStep.ends)
  expect(findBestWall(analysis, { ...request, maxPieces: 3 }).buildings).toHaveLength(3)
})

it.skipIf(!hasSharedData)("a ramp's plate prevents building until the replay records its death", () => {
  const analysis = new GameAnalysis(
    readSample('replays/4.12.0.80188-EverDreamLE.SC2Replay'),
    {},
    readSample('maps/EverDreamLE.SC2Map'),
  )
  const { plates, starts, width } = analysis.terrain.map
  const firstTile = Math.min(...plates[0].tiles)
  const type = STARCRAFT_2.units.find(({ name }) => name === 'SUPPLYDEPOT').id
  const plan = {
    start: starts[0].tile,
    buildings: [],
    candidate: { type, tile: [firstTile % width, Math.floor(firstTile / width)] },
  }
  const errorCodes = [3793, 3794].map((mapFrame) => findPlacementError(analysis, { ...plan, mapFrame })?.code)
  expect(errorCodes).toEqual(['placement.notBuildable', undefined])
})
