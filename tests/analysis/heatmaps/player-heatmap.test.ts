import { describe, expect, it } from 'vitest'
import { readGame } from '../../../src-main/analysis/games/registry.ts'
import { getDistance } from '../../../src-main/analysis/grid/coordinates.ts'
import { aggregateHeatmaps } from '../../../src-main/analysis/heatmaps/aggregate-heatmaps.ts'
import { computePlayerHeatmap } from '../../../src-main/analysis/heatmaps/player-heatmap.ts'
import { findSymmetries, findSymmetryBetween, applyTransform } from '../../../src-main/analysis/heatmaps/symmetry.ts'
import { MAX_GROUND_LEVEL } from '../../../src-main/analysis/model/map-data.ts'
import { REFERENCE_MAP_NAMES, createMapFromReference, readTerrainReference } from '../../support/maps.ts'
import { hasSharedData, readSharedFile } from '../../support/shared-data.ts'
import { createDuelMatch, DUEL_MAP, createSquad } from '../../support/duel-scenarios.ts'

const [FIRST_START, SECOND_START] = DUEL_MAP.starts.map(({ position }) => position)
const getValueAtPixel = ({ values, width }, [x, y]) => values[(y >> 5) * width + (x >> 5)]
const sumField = ({ values }) => values.reduce((sum, value) => sum + value, 0)
const rotateHalfTurn = ([x, y]) => [3071 - x, 3071 - y]

/**
 * Returns the heatmap of a game in which the army moves along the top of the map (rotated 180° for slot 1) and dies at
 * the destination.
 */
function createGameHeatmap(slot, count = 8, options = {}) {
  const [from, to] = [
    [900, 600],
    [2200, 600],
  ].map(slot ? rotateHalfTurn : (point) => point)
  const army = createSquad(
    slot,
    'zealot',
    count,
    [
      [100, from],
      [120, to],
    ],
    { deathSeconds: 130 },
  )
  return computePlayerHeatmap(
    createDuelMatch([...army, ...createSquad(1 - slot, 'marine', 1, [[0, to]])], options),
    slot,
  )
}

it('accumulates army supply along the path and lost value at the fight position', () => {
  const { army, fights } = createGameHeatmap(0)
  const crossSection = Array.from({ length: 20 }, (_, row) => getValueAtPixel(army, [1500, 300 + 32 * row]))
  expect(crossSection.reduce((sum, value) => sum + value)).toBeCloseTo(16, 0)
  expect(getValueAtPixel(army, [1500, 1500]) + getValueAtPixel(fights, [1500, 600])).toBe(0)
  expect(sumField(fights) / 800).toBeCloseTo(1, 1)
})

it('transforms games from the other start to the common start', () => {
  const aggregate = aggregateHeatmaps(DUEL_MAP, [createGameHeatmap(0), createGameHeatmap(1)], FIRST_START)
  const singleGame = aggregateHeatmaps(DUEL_MAP, [createGameHeatmap(0)], FIRST_START)
  expect(aggregate).toMatchObject({ games: 2, excludedGameCount: 0, notes: [], source: 'exact' })
  expect(getValueAtPixel(aggregate.fights, [2200, 600]) / getValueAtPixel(singleGame.fights, [2200, 600])).toBeCloseTo(
    1,
    1,
  )
  expect(getValueAtPixel(aggregate.army, rotateHalfTurn([1500, 600]))).toBe(0)
  expect(
    getValueAtPixel(
      aggregateHeatmaps(DUEL_MAP, [createGameHeatmap(0)], SECOND_START).army,
      rotateHalfTurn([1500, 600]),
    ),
  ).toBeGreaterThan(0)
})

it('weights each game equally, regardless of army size', () => {
  const { army } = aggregateHeatmaps(DUEL_MAP, [createGameHeatmap(0, 2), createGameHeatmap(1, 4)], null)
  expect(sumField(army)).toBeCloseTo(1)
  const half = army.values.length / 2
  expect(sumField({ values: army.values.subarray(0, half) })).toBeCloseTo(0.5)
})

it('excludes games from other starts of an asymmetric map, and adds a note', () => {
  const asymmetricMap = {
    ...DUEL_MAP,
    walkable: DUEL_MAP.walkable.map((_, cell) => Number(cell % 384 > 150 || cell > 60_000)),
  }
  expect(aggregateHeatmaps(asymmetricMap, [createGameHeatmap(0), createGameHeatmap(1)], FIRST_START)).toMatchObject({
    games: 1,
    excludedGameCount: 1,
    notes: [{ code: expect.stringMatching(/asymmetricMap|unlikeStarts/), params: { count: 1 } }],
  })
})

it('accepts structured clones, and sets source to estimated if any game is estimated', () => {
  const games = structuredClone([createGameHeatmap(0), createGameHeatmap(1, 8, { source: 'estimated' })])
  expect(aggregateHeatmaps(DUEL_MAP, games, FIRST_START).source).toBe('estimated')
})

it.each([
  { borderRows: 12, level: 0 },
  { borderRows: 0, level: MAX_GROUND_LEVEL },
])('finds the exact symmetry below $borderRows unplayable rows, at ground level $level', ({ borderRows, level }) => {
  const borderPixels = 32 * borderRows
  const walkable = Uint8Array.from([...new Uint8Array(16 * borderRows * DUEL_MAP.width), ...DUEL_MAP.walkable])
  const height = DUEL_MAP.height + borderRows
  const playable = [
    [0, borderPixels],
    [32 * DUEL_MAP.width, 32 * height],
  ]
  const map = { ...DUEL_MAP, height, walkable, level: walkable.map(() => level), playable }
  const [from, to] = [FIRST_START, SECOND_START].map(([x, y]) => [x, y + borderPixels])
  const { transform, agreement } = findSymmetryBetween(map, findSymmetries(map), from, to)
  expect(agreement).toBeCloseTo(1, 1)
  expect(getDistance(applyTransform(transform, [0, borderPixels]), playable[1])).toBeCloseTo(0)
})

describe.skipIf(!hasSharedData)('on tournament maps', () => {
  it('maps one start of a placeholder map to within a tile of the other', () => {
    const { map } = readGame(readSharedFile('starcraft2/replays/5.0.0.80949-EverDreamLE.SC2Replay'))
    const [from, to] = map.starts.map(({ position }) => position)
    const { transform } = findSymmetryBetween(map, findSymmetries(map), from, to)
    expect(getDistance(applyTransform(transform, from), to)).toBeLessThan(32)
  })

  it.each(['CatalystLE', 'CyberForestLE'])('maps one start of %s exactly to the other', (name) => {
    const { map } = readGame(readSharedFile(`starcraft2/maps/${name}.SC2Map`))
    const [from, to] = map.starts.map(({ position }) => position)
    const { transform } = findSymmetryBetween(map, findSymmetries(map), from, to)
    expect(getDistance(applyTransform(transform, from), to)).toBeCloseTo(0)
  })

  it('maps the BWEM base nearest to one start to within 10 tiles of its counterpart for over 80% of starts', () => {
    const errorsInTiles = REFERENCE_MAP_NAMES.flatMap((name) => {
      const reference = readTerrainReference(name)
      const map = createMapFromReference(reference)
      const symmetries = findSymmetries(map)
      const bases = reference.bases.map(({ tile: [x, y] }) => [x * 32 + 64, y * 32 + 48])
      const findNearestBase = (point, rank) =>
        bases.toSorted((a, b) => getDistance(a, point) - getDistance(b, point))[rank]
      const [firstStart, ...otherStarts] = map.starts.map(({ position }) => position)
      return otherStarts.map((start) => {
        const symmetry = findSymmetryBetween(map, symmetries, firstStart, start)
        return symmetry
          ? getDistance(applyTransform(symmetry.transform, findNearestBase(firstStart, 1)), findNearestBase(start, 1)) /
              32
          : Infinity
      })
    })
    expect(errorsInTiles.filter((tiles) => tiles <= 10).length / errorsInTiles.length).toBeGreaterThan(0.8)
  })
})
