import { PerspectiveCamera } from 'three'
import { expect, test } from 'vitest'
import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import { STARCRAFT_2 } from '../../src-main/analysis/games/starcraft2/rules.ts'
import { findUnitType } from '../../src-main/analysis/model/unit-types.ts'
import { COMPLETED, FLYING } from '../../src-main/analysis/tracking/unit-tracks.ts'
import { getUnitModel } from '../../src-main/presentation/icons/unit-models.ts'
import { createBuildingIconMarks } from '../../src-main/presentation/marks/unit-marks.ts'
import { QUALITY_LEVELS, AdaptiveQuality } from '../../src-renderer/scene/adaptive-quality.ts'
import { SolidBatch } from '../../src-renderer/scene/solid-batch.ts'
import { createUnitSolids } from '../../src-renderer/units/unit-solids.ts'

const HEIGHTFIELD = { getHeight: () => 0 }
const MODELS = [...new Set([...BROOD_WAR.units, ...STARCRAFT_2.units].map(getUnitModel))]
const NUMBER_FIELDS =
  'x y elevation facing lengthScale heightScale widthScale saturation opacity progress hazeRadius'.split(' ')
const SOLID = {
  model: MODELS[0],
  color: '#ff0000',
  ring: 'solid',
  ...Object.fromEntries(NUMBER_FIELDS.map((key) => [key, 1])),
}
const CHANGES = {
  model: MODELS[1],
  color: '#00ff00',
  ring: 'dashed',
  ...Object.fromEntries(NUMBER_FIELDS.map((key) => [key, 0])),
}

test.each(Object.keys(CHANGES))('a change of %s alone needs a render', (key) => {
  const batch = new SolidBatch()
  batch.setSolids([SOLID])
  expect(batch.setSolids([{ ...SOLID }])).toBe(false)
  expect(batch.setSolids([{ ...SOLID, [key]: CHANGES[key] }])).toBe(true)
})

const createUnit = (name, flags, x) => ({
  type: findUnitType(BROOD_WAR, name),
  position: [x, 500],
  flags: COMPLETED | flags,
  color: '#ff0000',
  certainty: 1,
})

test.each([false, true])('with hasUnitModels %s, only a landing or a moving model needs a render', (hasUnitModels) => {
  const batch = new SolidBatch()
  const setUnits = (flags, x) =>
    batch.setSolids(createUnitSolids([createUnit('barracks', flags, x), createUnit('marine', 0, x)], hasUnitModels))
  setUnits(FLYING, 500)
  expect(setUnits(FLYING, 501)).toBe(hasUnitModels)
  expect(setUnits(0, 501)).toBe(true)
})

test('a flying building has an icon at a scale that is too small for a grounded one', () => {
  const viewport = { projectPoint: ([x, y]) => [x, y, 0.05] }
  const marks = createBuildingIconMarks(viewport, [createUnit('barracks', 0, 100), createUnit('barracks', FLYING, 500)])
  expect(marks).toMatchObject([{ kind: 'sprite', position: [500, 500], elevation: 64 }])
})

test('2,000 solids with every model of both games take at most 8 draw calls, and those out of view are culled', () => {
  const camera = new PerspectiveCamera(30, 1, 1, 5000)
  camera.position.set(0, 1000, 1)
  camera.lookAt(0, 0, 0)
  camera.updateMatrixWorld()
  const solids = Array.from({ length: 2000 }, (_, index) => ({ ...SOLID, model: MODELS[index % MODELS.length] }))
  const batch = new SolidBatch()
  batch.setSolids([...solids, { ...SOLID, x: 4000 }])
  batch.updateInstances(camera, HEIGHTFIELD, true)
  const [decalCount, ...modelCounts] = batch.children.map(({ geometry }) => geometry.instanceCount)
  expect(decalCount).toBe(2000)
  expect(modelCounts.reduce((a, b) => a + b)).toBe(2000)
  expect(batch.children.length).toBeLessThanOrEqual(8)
})

test('quality ignores occasional slow frames, and steps down to the last level under sustained ones', () => {
  const governor = new AdaptiveQuality(false)
  for (let frame = 0; frame < 100; frame++) governor.recordFrame(frame % 3 === 0 ? 400 : 33)
  expect(governor.quality).toBe(QUALITY_LEVELS[0])
  const qualities = Array.from({ length: 100 }).flatMap(() => (governor.recordFrame(80) ? governor.quality : []))
  expect(qualities).toEqual(QUALITY_LEVELS.slice(1))
  expect(governor.stillQuality).toEqual({ maxPixelRatio: 1, hasDetails: true, hasUnitModels: false })
})

test('a software renderer starts at full resolution without models', () =>
  expect(new AdaptiveQuality(true).quality).toMatchObject({ maxPixelRatio: 1, hasUnitModels: false }))
