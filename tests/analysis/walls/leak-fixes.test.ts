import { describe, expect, it } from 'vitest'
import { BROOD_WAR } from '../../../src-main/analysis/games/broodwar/rules.ts'
import { checkWall } from '../../../src-main/analysis/walls/check/check-wall.ts'
import { listTypesAvailableIn, listTypesAvailableWith } from '../../../src-main/analysis/walls/fix/available-types.ts'
import { applyChanges } from '../../../src-main/analysis/walls/fix/change-search.ts'
import { findLeakFix } from '../../../src-main/analysis/walls/fix/find-leak-fix.ts'
import { findLeakFixes } from '../../../src-main/operations/walls.ts'
import { parseAsciiMap } from '../../support/maps.ts'
import { createBuilding, createWallContext, createWallEnvironment, getTypeId } from './fixtures.ts'
import { canReachStart } from './pixel-flood-fill.ts'

/** Creates a context whose passage of `width` tiles starts at x 3 and spans y 8 to 13. */
function createPassageContext(width, overrides = {}) {
  const openRow = `${'.'.repeat(width + 6)} `
  const startRow = `.S${'.'.repeat(width + 4)} `
  const passage = `###${'.'.repeat(width)}### `.repeat(6)
  return createWallContext({
    ...parseAsciiMap(startRow + openRow.repeat(7) + passage + openRow.repeat(6) + startRow + openRow.repeat(3)),
    ...overrides,
  })
}
const getLabels = (types) => types.map((type) => BROOD_WAR.units[type].label).sort()

describe('available types', () => {
  const context = createPassageContext(7)

  it('exclude those whose prerequisites the wall does not imply, such as a Nydus Canal', () => {
    expect(getLabels(listTypesAvailableWith(context, [createBuilding('Hatchery', 3, 8)]))).toEqual([
      'Creep Colony',
      'Evolution Chamber',
      'Hatchery',
      'Spawning Pool',
    ])
  })

  it('exclude those whose prerequisite is unfinished', () => {
    const listLabels = (frame) =>
      getLabels(listTypesAvailableIn(context, 'Terran', { frame, readyFrameByType: { [getTypeId('Barracks')]: 2000 } }))
    expect(listLabels(1999)).toEqual(['Barracks', 'Engineering Bay', 'Supply Depot'])
    expect(listLabels(2000)).toEqual(['Academy', 'Barracks', 'Bunker', 'Engineering Bay', 'Marine', 'Supply Depot'])
  })
})

describe('findLeakFix', () => {
  const enemyType = getTypeId('Zealot')

  it('adds two buildings if one is not enough', () => {
    const context = createPassageContext(10)
    const buildings = [createBuilding('Barracks', 3, 9)]
    const [leak] = checkWall(context, buildings, enemyType).leaks
    const { changes } = findLeakFix(context, buildings, leak, {
      enemyType,
      availableTypes: [getTypeId('Supply Depot')],
    })
    expect(changes).toMatchObject(Array(2).fill({ replaced: null, building: { type: getTypeId('Supply Depot') } }))
    expect(canReachStart(context, applyChanges(buildings, changes), enemyType)).toBe(false)
  })

  it("leaves the natural's town hall position free", () => {
    const { map, start } = createPassageContext(7)
    const environment = createWallEnvironment(map)
    const request = { start, buildings: [createBuilding('Barracks', 3, 9)], against: enemyType }
    const findFixTile = (terrain) => findLeakFixes({ ...environment, terrain }, request)[0].changes[0].building.tile
    const tile = findFixTile(environment.terrain)
    const natural = { id: 99, tile, position: [0, 0], minerals: [], geysers: [] }
    const starts = environment.terrain.starts.map((layout) => ({ ...layout, natural: natural.id }))
    expect(findFixTile({ ...environment.terrain, starts, bases: [...environment.terrain.bases, natural] })).not.toEqual(
      tile,
    )
  })

  it('plugs a leak that no building closes, with workers until a combat unit can be trained', () => {
    const { buildable } = createPassageContext(5).map
    const context = createPassageContext(5, { buildable: buildable.map(() => 0) })
    const buildings = [createBuilding('Barracks', 3, 9)]
    const [leak] = checkWall(context, buildings, enemyType).leaks
    const findPlugType = (...names) =>
      findLeakFix(context, buildings, leak, { enemyType, availableTypes: names.map(getTypeId) }).plug.type
    expect(getLabels([findPlugType('Supply Depot')])).toEqual(['SCV'])
    expect(getLabels([findPlugType('Supply Depot', 'Marine')])).toEqual(['Marine'])
  })
})

it("an Assimilator's smaller box replaces its geyser's", () => {
  const geyser = { type: getTypeId('Resource_Vespene_Geyser'), position: [5 * 32, 10 * 32], resources: 5000 }
  const context = createPassageContext(4, { neutrals: [geyser] })
  const isZerglingBlocked = (...buildings) => checkWall(context, buildings).blocks.includes(getTypeId('Zergling'))
  expect(isZerglingBlocked()).toBe(true)
  expect(isZerglingBlocked(createBuilding('Extractor', 3, 9))).toBe(true)
  expect(isZerglingBlocked(createBuilding('Assimilator', 3, 9))).toBe(false)
})
