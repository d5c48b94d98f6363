import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import { STARCRAFT_2 } from '../../src-main/analysis/games/starcraft2/rules.ts'
import { hasTrait } from '../../src-main/analysis/model/unit-types.ts'
import { parseModel } from '../../src-main/presentation/icons/parse-model.ts'
import { sortBackToFront } from '../../src-main/presentation/icons/sort-faces.ts'
import { createIconShapes } from '../../src-main/presentation/icons/unit-icons.ts'
import { getUnitModel } from '../../src-main/presentation/icons/unit-models.ts'
import { computeDotProduct, computeNormal, subtractVectors } from '../../src-main/presentation/icons/vector.ts'
import { clusterUnits, computeComposition } from '../../src-main/presentation/marks/army-groups.ts'
import { getUnitType } from '../support/matches.ts'

test.each([BROOD_WAR, STARCRAFT_2])(
  'every playable type of $game has its own valid icon in its owner’s color',
  (rules) => {
    for (const type of rules.units.filter((type) => hasTrait(type, 'playable'))) {
      const { name, faces } = getUnitModel(type)
      expect(['unit', 'building'], type.label).not.toContain(name)
      expect(faces.flatMap(({ vertices }) => computeNormal(vertices)).every(Number.isFinite), name).toBe(true)
      const listFills = (color) =>
        createIconShapes(type, color, 20)
          .map(({ fill }) => fill)
          .join()
      expect(listFills('#f40404'), name).not.toBe(listFills('#0c48cc'))
    }
  },
)

test('the two Queens and the two modes of a tank have different models', () => {
  const queen = STARCRAFT_2.units.find(({ name }) => name === 'QUEEN')
  const types = [
    queen,
    ...['Zerg_Queen', 'Terran_Siege_Tank_Tank_Mode', 'Terran_Siege_Tank_Siege_Mode'].map(getUnitType),
  ]
  expect(new Set(types.map(getUnitModel)).size).toBe(4)
})

test.each(['box hull 0 -2 0 4 4 6', 'ball hull 0 0 0 3', 'cylinder hull 0 -1 0 4 3 0', 'rod hull 2 1 -3 -1 0 3 1 0'])(
  'the faces of "%s" point outwards',
  (source) => {
    for (const { vertices } of parseModel(source))
      expect(computeDotProduct(computeNormal(vertices), vertices[0])).toBeGreaterThan(0)
  },
)

test('the polygon that is drawn last at a point is the one that a depth test finds', async () => {
  const faces = parseModel('ball team 0 0 0 5, rod hull 2 1 -8 -3 -4 8 4 6, box dark 2 -4 2 6 6 6 0.5')
    .map(({ vertices }) => ({ vertices, normal: computeNormal(vertices) }))
    .filter(({ normal }) => normal[2] > 0.01)
  const sortedFaces = sortBackToFront(faces)
  function listDepths(polygons, point) {
    const isInside = ({ vertices }) =>
      vertices.every((vertex, index) => {
        const [edge, offset] = [vertices[(index + 1) % vertices.length], point].map((end) =>
          subtractVectors(end, vertex),
        )
        return edge[0] * offset[1] - edge[1] * offset[0] >= -1e-9
      })
    return polygons
      .filter(isInside)
      .map(({ vertices, normal }) => computeDotProduct(normal, subtractVectors(vertices[0], point)) / normal[2])
  }
  const coordinate = fc.integer({ min: -300, max: 300 }).map((value) => value / 100 + 0.0031)
  await fc.assert(
    fc.property(coordinate, coordinate, (x, y) => {
      expect(listDepths(sortedFaces, [x, y, 0]).at(-1)).toBeCloseTo(Math.max(...listDepths(faces, [x, y, 0])), 0)
    }),
    { seed: 1, numRuns: 300 },
  )
})

test('clusters equal the connected components of a pairwise search', async () => {
  const coordinate = fc.integer({ min: 0, max: 1500 })
  await fc.assert(
    fc.property(
      fc.array(fc.record({ position: fc.tuple(coordinate, coordinate) }), { maxLength: 40, size: 'max' }),
      (units) => {
        const isAdjacent = (a, b) =>
          [0, 1].every((axis) => Math.abs(Math.floor(a.position[axis] / 100) - Math.floor(b.position[axis] / 100)) <= 1)
        const clusters = clusterUnits(units, 100)
        expect(clusters.flat()).toHaveLength(units.length)
        for (const cluster of clusters) {
          const expected = new Set([cluster[0]])
          for (const member of expected) for (const unit of units) if (isAdjacent(member, unit)) expected.add(unit)
          expect(cluster.length === expected.size && cluster.every((unit) => expected.has(unit))).toBe(true)
        }
      },
    ),
    { seed: 1 },
  )
})

test('a composition counts sieged and mobile tanks together, most valuable type first', () => {
  const units = ['Marine', 'Terran_Siege_Tank_Siege_Mode', 'Marine', 'Terran_Siege_Tank_Tank_Mode'].map((name) => ({
    type: getUnitType(name),
  }))
  expect(
    computeComposition(BROOD_WAR, units).map(({ type, units, value }) => [type.label, units.length, value]),
  ).toEqual([
    ['Siege Tank', 2, 500],
    ['Marine', 2, 100],
  ])
})
