import { describe, expect, it } from 'vitest'
import { readBroodWar } from '../../../src-main/analysis/games/broodwar/read.ts'
import { getBuildingCenter } from '../../../src-main/analysis/model/unit-types.ts'
import { createMatch, createUnit, getUnitType } from '../../support/matches.ts'
import { hasSharedData, readSharedFile, readSharedJson } from '../../support/shared-data.ts'
import { createPlanner } from './route-validators.ts'

const WALLS = hasSharedData ? readSharedJson('broodwar/walls.json') : []

describe.skipIf(!hasSharedData)('routes through the walls defined by bot authors', () => {
  it.each([...Map.groupBy(WALLS, ({ map }) => map)])(
    'admits exactly the unit types that a pixel flood fill admits on %s',
    (file, walls) => {
      const { map } = readBroodWar(readSharedFile(`broodwar/maps/${file}`))
      for (const { startTile, buildings, blocks, passes } of walls) {
        const units = buildings.map(({ type, tile }) => createUnit(0, type, getBuildingCenter(getUnitType(type), tile)))
        const planner = createPlanner(createMatch(units, { map }))
        const isWalledStart = ({ tile }) => tile.join() === startTile.join()
        const [from, to] = [
          map.starts.find((start) => !isWalledStart(start)).position,
          map.starts.find(isWalledStart).position,
        ]
        const canEnterBase = (name) =>
          planner.planRoute({ from, to, unit: getUnitType(name).id, viewpoint: { frame: 0, player: 1 } }).status ===
          'complete'
        expect([...blocks, ...passes].filter(canEnterBase), `wall at start tile ${startTile}`).toEqual(passes)
      }
    },
  )
})
