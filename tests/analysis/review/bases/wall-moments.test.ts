import { describe, expect, it } from 'vitest'
import { BROOD_WAR_WALL_RULES } from '../../../../src-main/analysis/games/broodwar/wall-rules.ts'
import { parseAsciiMap } from '../../../support/maps.ts'
import { createMatch, createUnit, secondsToFrames } from '../../../support/matches.ts'
import { findMatchMoments, createSquad } from '../../../support/duel-scenarios.ts'

/** Two mains of 20 × 20 tiles. Ann's has one exit, two tiles high, at y = 320 to 383. */
const map = parseAsciiMap(
  [...Array(10).keys()]
    .map((row) => {
      const [left, right] =
        row === 4
          ? ['M..S......', '.....S..M.']
          : row === 3 || row === 5
            ? ['M.........', '........M.']
            : ['..........', '..........']
      return `${left}${row === 5 ? '...' : '###'}............${row === 5 ? '...' : '###'}${right}`
    })
    .join(' '),
  2,
)
const townHalls = map.starts.map(({ position }, slot) =>
  createUnit(slot, slot ? 'hatchery' : 'Command Center', position),
)
const depot = createUnit(0, 'Supply Depot', [720, 352], { birthFrame: secondsToFrames(60) })
const getWallMoments = (units, wallRules = BROOD_WAR_WALL_RULES) =>
  findMatchMoments(createMatch([...townHalls, ...units], { map, players: [{}, { race: 'Zerg' }] }), wallRules).filter(
    ({ kind }) => kind.startsWith('wall'),
  )
const createZerglingRush = (destination) =>
  createSquad(1, 'zergling', 4, [
    [100, [1500, 350]],
    [110, destination],
  ])

describe('wall moments', () => {
  it('reports wall-closed when the wall closes, and nothing without wallRules', () => {
    expect(getWallMoments([depot])).toMatchObject([{ kind: 'wall-closed', player: 0, frame: secondsToFrames(60) }])
    expect(getWallMoments([depot], null)).toEqual([])
  })

  it('reports wall-leak for a destroyed wall only if enemies then enter', () => {
    const getMomentKinds = (destination) =>
      getWallMoments([{ ...depot, death: secondsToFrames(105) }, ...createZerglingRush(destination)]).map(
        ({ kind }) => kind,
      )
    expect(getMomentKinds([300, 350])).toEqual(['wall-closed', 'wall-leak'])
    expect(getMomentKinds([850, 350])).toEqual(['wall-closed'])
  })
})
