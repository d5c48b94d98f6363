import { describe, expect, it } from 'vitest'
import { findUnitType } from '../../../src-main/analysis/model/unit-types.ts'
import { STARCRAFT_2 as rules } from '../../../src-main/analysis/games/starcraft2/rules.ts'
import { getStarCraft2WallRules } from '../../../src-main/analysis/games/starcraft2/wall-rules.ts'
import { analyzeTerrain } from '../../../src-main/analysis/terrain/analyze-terrain.ts'
import { checkWall } from '../../../src-main/analysis/walls/check/check-wall.ts'
import { getGroundUnitTypes } from '../../../src-main/analysis/walls/geometry/obstacle-graph.ts'
import { findWalls } from '../../../src-main/analysis/walls/solve/find-walls.ts'
import { formatWallCheckSummary, formatPassability } from '../../../src-main/exports/reports/format-wall.ts'
import { parseAsciiMap } from '../../support/maps.ts'
import { formatMessage } from '../../../src-main/presentation/messages/format-message.ts'
import { runToCompletion } from './fixtures.ts'

const wallRules = getStarCraft2WallRules({ game: 'starcraft2' })

const getTypeId = (name) => findUnitType(rules, name).id
const [REAPER, COLOSSUS] = ['Reaper', 'Colossus'].map(getTypeId)
const createDepot = (x) => ({ type: getTypeId('SupplyDepot'), tile: [x, 12] })

/**
 * Creates a map with two starts separated by a cliff. `passageArt` is the map art of the cliff's passage, which starts
 * at tile column 8.
 */
function createCliffFixture(passageArt) {
  const [openRow, startRow] = ['..........', '.S........']
  const rows = [
    openRow,
    startRow,
    openRow,
    openRow,
    openRow,
    openRow,
    `####${passageArt}####`,
    openRow,
    openRow,
    openRow,
    openRow,
    startRow,
    openRow,
    openRow,
  ]
  const map = parseAsciiMap(rows.join(' '), 2)
  const context = { map, rules, wallRules, start: map.starts[0].tile }
  const environment = { terrain: analyzeTerrain(map, rules), rules, wallRules }
  const request = { start: context.start, race: 'Terran', against: REAPER, timeLimit: 600_000 }
  return {
    checkBuildings: (...buildings) => checkWall(context, buildings),
    findWallsAt: (place) => runToCompletion(findWalls(environment, { ...request, place })),
  }
}

describe('cliff-crossing units', () => {
  it('are listed in mayClimb instead of blocks for a tight wall', () => {
    const result = createCliffFixture('..').checkBuildings(createDepot(8), createDepot(10))
    expect(result).toMatchObject({ passes: [], mayClimb: [REAPER, COLOSSUS] })
    expect([...result.blocks, ...result.mayClimb].sort()).toEqual(
      getGroundUnitTypes(rules)
        .map(({ id }) => id)
        .sort(),
    )
    expect(formatWallCheckSummary(rules, result)).toBe('Tight, but the Reaper and Colossus may come in over cliffs')
  })

  it('are listed in passes when a leak admits them', () => {
    const result = createCliffFixture('..').checkBuildings(createDepot(9))
    expect(result.passes).toContain(REAPER)
    expect(result.mayClimb).toEqual([COLOSSUS])
    expect(formatPassability(rules, result).at(-1)).toBe('May come in over cliffs: Colossus.')
  })

  it('are not listed in blockedAnyway when only a cliff separates the starts', () => {
    const { checkBuildings, findWallsAt } = createCliffFixture('##')
    expect(checkBuildings().blockedAnyway).toEqual(checkBuildings().blocks)
    expect(checkBuildings().blockedAnyway).not.toContain(REAPER)
    expect(formatWallCheckSummary(rules, checkBuildings())).toContain('may come in over cliffs')
    expect(formatMessage(findWallsAt('main').message)).toContain('may come in over cliffs')
  })

  it('can be the target of a search for a closed wall', () => {
    const { message, walls } = createCliffFixture('..').findWallsAt([320, 416])
    expect(walls[0]).toMatchObject({ kind: 'closed', mayClimb: [REAPER, COLOSSUS] })
    expect(formatMessage(message)).toContain('may come in over cliffs')
  })
})
