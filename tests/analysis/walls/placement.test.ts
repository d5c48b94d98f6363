import { describe, expect, it } from 'vitest'
import { BROOD_WAR_WALL_RULES } from '../../../src-main/analysis/games/broodwar/wall-rules.ts'
import { getPlacementError } from '../../../src-main/analysis/walls/check/placement.ts'
import { parseAsciiMap } from '../../support/maps.ts'
import { formatMessage } from '../../../src-main/presentation/messages/format-message.ts'
import { findPlacementViolations } from './reference-placement.ts'
import { createBuilding, createWallContext } from './fixtures.ts'

const MAP = parseAsciiMap(
  `
  ..............
  .S............
  ..............
  ..............
  ..........,#..
  ..............
  ...M....G.....
  ..............
  ..............
  ..............`,
  2,
)
const context = createWallContext(MAP)

describe('getPlacementError', () => {
  it.each([
    [['Barracks', 26, 1], [], 'It is off the map.'],
    [['Barracks', 18, 7], [], 'The ground is not buildable.'],
    [['Barracks', 5, 11], [], 'The Mineral Field is in the way.'],
    [['Barracks', 4, 3], [], 'The Command Center is in the way.'],
    [['Command Center', 10, 12], [], 'It needs 3 clear tiles to any minerals or geyser.'],
    [['Refinery', 17, 12], [], 'It must stand exactly on a geyser.'],
    [['Refinery', 16, 12], [], null],
    [['Extractor', 16, 12], [['Hatchery', 14, 6]], null],
    [['Machine Shop', 14, 2], [['Factory', 10, 2]], 'It must stand at the lower right of its Factory.'],
    [['Machine Shop', 14, 3], [['Factory', 10, 2]], null],
    [['Gateway', 10, 2], [], 'No Pylon powers it.'],
    [['Hydralisk Den', 20, 2], [], 'Creep does not reach all of it.'],
    [['Hydralisk Den', 20, 2], [['Hatchery', 14, 2]], null],
    [['Barracks', 19, 2], [['Hatchery', 14, 2]], 'It cannot stand on creep.'],
  ])('for %o with existing buildings %o returns %s', (buildingArgs, otherBuildings, expectedError) => {
    const error = getPlacementError(
      context,
      createBuilding(...buildingArgs),
      otherBuildings.map((otherArgs) => createBuilding(...otherArgs)),
    )
    expect(error && formatMessage(error)).toBe(expectedError)
  })

  it.each([
    ['Nexus', 'Nexus', []],
    ['Nexus', 'Gateway', [createBuilding('Pylon', 12, 8)]],
    ['Nexus', 'Forge', [createBuilding('Pylon', 12, 8)]],
    ['Hatchery', 'Evolution Chamber', [createBuilding('Hatchery', 14, 3)]],
  ])('matches the reference rules on every tile, with town hall %s, for a %s', (townHallName, name, otherBuildings) => {
    for (let y = -1; y <= MAP.height; y++) {
      for (let x = -1; x <= MAP.width; x++) {
        if (name === townHallName && String([x, y]) === String(context.start)) continue
        const expectedLegal = !findPlacementViolations(MAP, createBuilding(townHallName, ...context.start), [
          ...otherBuildings,
          createBuilding(name, x, y),
        ]).length
        expect(getPlacementError(context, createBuilding(name, x, y), otherBuildings) === null, `${x},${y}`).toBe(
          expectedLegal,
        )
      }
    }
  })

  it('supports a circular power field', () => {
    const circularPowerContext = {
      ...context,
      wallRules: { ...BROOD_WAR_WALL_RULES, power: { source: createBuilding('Pylon').type, radius: 208 } },
    }
    const pylons = [createBuilding('Pylon', 10, 2)]
    expect([16, 17].map((x) => getPlacementError(circularPowerContext, createBuilding('Forge', x, 2), pylons))).toEqual(
      [null, { code: 'placement.unpowered', params: { unit: { unit: 'Pylon' } } }],
    )
  })
})
