import { expect, it } from 'vitest'
import { getCollisionBox } from '../../../src-main/analysis/model/unit-types.ts'
import { ThreatModel } from '../../../src-main/analysis/threat/threat-model.ts'
import { createBlankMap } from '../../support/maps.ts'
import { createMatch, createUnit, getUnitType } from '../../support/matches.ts'
import { createSeededRandom } from '../../support/random.ts'

const map = createBlankMap(32, 24)
const ENEMIES = ['marine', 'zealot', 'Terran_Siege_Tank_Siege_Mode', 'Photon Cannon', 'goliath', 'observer'].map(
  getUnitType,
)
const TARGETS = {
  ground: ['zergling', 'ultralisk', 'Dark Templar'],
  air: ['dropship', 'observer'],
  detection: ['wraith'],
}

/** Returns the Euclidean length of the gap between boxes `a` and `b`, in pixels. */
function getBoxGap(a, b) {
  const gapX = Math.max(0, a.left - b.right - 1, b.left - a.right - 1)
  const gapY = Math.max(0, a.top - b.bottom - 1, b.top - a.bottom - 1)
  return Math.sqrt(gapX * gapX + gapY * gapY)
}

/** Brute-force reference: tests every enemy against every cell. Only `damageByUnit` comes from the model. */
function computeReferenceField(enemies, target, layer, damageByUnit) {
  return Array.from({ length: map.width * map.height * 16 }, (_, cell) => {
    const box = getCollisionBox(target, [(cell % (map.width * 4)) * 8 + 4, Math.floor(cell / (map.width * 4)) * 8 + 4])
    const gaps = enemies.map(({ type, position }) => getBoxGap(getCollisionBox(type, position), box))
    const detectorCount = enemies.filter(
      ({ type }, index) => type.detection > 0 && gaps[index] <= type.detection,
    ).length
    if (layer === 'detection') return detectorCount
    if (target.traits.includes('cloaked') && detectorCount === 0) return 0
    return enemies.reduce((sum, { type }, index) => {
      const weapon = type[`${layer}Weapon`]
      return weapon && gaps[index] >= weapon.minRange && gaps[index] <= weapon.maxRange
        ? sum + damageByUnit.get(index)
        : sum
    }, 0)
  })
}

it.each([1, 2, 3, 4, 5, 6, 7, 8])('equals the brute-force sum over all enemies at every cell, with seed %i', (seed) => {
  const random = createSeededRandom(seed)
  // Some enemies are on the map edge, so their range extends beyond it.
  const getRandomCoordinate = (tileCount) =>
    Math.min(tileCount * 32 - 1, Math.max(0, Math.floor((random() * 1.2 - 0.1) * tileCount * 32)))
  const enemies = Array.from({ length: 3 * seed }, () => ({
    type: ENEMIES[Math.floor(random() * ENEMIES.length)],
    position: [getRandomCoordinate(map.width), getRandomCoordinate(map.height)],
  }))
  const units = enemies.map(({ type, position }) => createUnit(1, type.name, position))
  const model = new ThreatModel(createMatch(units, { map }))
  for (const [layer, names] of Object.entries(TARGETS)) {
    for (const target of names.map(getUnitType)) {
      const query = { frame: 0, player: 0, layer, unit: target.id }
      const damageByUnit = new Map(model.getSources(query).map((source) => [source.unit, source.damagePerSecond]))
      const { values, width, height, cellSize } = model.computeField(query)
      const expected = computeReferenceField(enemies, target, layer, damageByUnit)
      expect([width, height, cellSize]).toEqual([128, 96, 8])
      const mismatchIndex = expected.findIndex((value, cell) => !(Math.abs(values[cell] - value) <= value / 1000))
      expect(mismatchIndex, `${target.label} on the ${layer} layer`).toBe(-1)
    }
  }
})
