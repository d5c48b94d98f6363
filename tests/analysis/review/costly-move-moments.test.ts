import { describe, expect, it } from 'vitest'
import { getDistance } from '../../../src-main/analysis/grid/coordinates.ts'
import { createUnit, secondsToFrames } from '../../support/matches.ts'
import { createSquad } from '../../support/duel-scenarios.ts'
import { formatMessage } from '../../../src-main/presentation/messages/format-message.ts'
import { createStationaryUnits, findMomentsOfKind, MIDDLE } from './moment-fixtures.ts'

describe('costly moves', () => {
  const createMutalisks = (to = [2400, 1536], state = {}) =>
    createSquad(
      0,
      'mutalisk',
      9,
      [
        [100, [600, 1536]],
        [100 + (to[0] - 600) / 150, to],
      ],
      state,
    )
  const createTurrets = (options = {}) =>
    [0, 1, 2].map((index) => createUnit(1, 'Missile Turret', [1470 + 64 * index, 1500], options))

  it('returns the actual path and a safer path with the same endpoints', () => {
    const [{ message, player, position, costlyMove }, ...otherMoments] = findMomentsOfKind('costly-move', [
      ...createMutalisks(),
      ...createTurrets(),
    ])
    const { went, suggested } = costlyMove
    expect([player, otherMoments]).toEqual([0, []])
    expect(formatMessage(message)).toMatch(/^Ann flies 9 Mutalisks over 3 Missile Turrets in the middle\. /)
    expect(getDistance(position, MIDDLE)).toBeLessThan(300)
    expect(went.exposure).toBeGreaterThan(120)
    expect(suggested.exposure).toBe(0)
    expect(suggested.frames).toBeGreaterThan(went.frames)
    expect([suggested.waypoints[0], suggested.waypoints.at(-1)]).toEqual([went.waypoints[0], went.waypoints.at(-1)])
  })

  it('sets couldHaveKnown only if the player observed the threat', () => {
    const scout = createUnit(0, 'observer', MIDDLE, { death: secondsToFrames(50) })
    const getCouldHaveKnown = (extraUnits) =>
      findMomentsOfKind('costly-move', [...createMutalisks(), ...createTurrets(), ...extraUnits])[0].costlyMove
        .couldHaveKnown
    expect([getCouldHaveKnown([]), getCouldHaveKnown([scout])]).toEqual([false, true])
  })

  it('ignores enemies that cross the path too fast to do the damage that they would do standing', () => {
    const mutalisks = [...createMutalisks(), ...createMutalisks(undefined, { deathSeconds: 107 }).slice(0, 1)]
    const countCostlyMoves = (waypoints) =>
      findMomentsOfKind('costly-move', [...mutalisks, ...createSquad(1, 'Goliath', 3, waypoints)]).length
    const staying = [[0, MIDDLE]]
    const leaving = [
      [103, MIDDLE],
      [104, [1536, 100]],
      [106, [1536, 100]],
      [106.8, MIDDLE],
      [107, MIDDLE],
      [108, [1536, 100]],
    ]
    expect([staying, leaving].map(countCostlyMoves)).toEqual([1, 0])
  })

  it('ignores an army whose position is uncertain', () => {
    const countCostlyMoves = (radius) =>
      findMomentsOfKind('costly-move', [...createMutalisks(undefined, { radius }), ...createTurrets()]).length
    expect([200, 800].map(countCostlyMoves)).toEqual([1, 0])
  })

  it('ignores a move that ends under fire or destroys the defenders', () => {
    expect(findMomentsOfKind('costly-move', [...createMutalisks(MIDDLE), ...createTurrets()])).toEqual([])
    expect(
      findMomentsOfKind('costly-move', [...createMutalisks(), ...createTurrets({ death: secondsToFrames(107) })]),
    ).toEqual([])
  })

  it('ignores a move inside a fight already in progress', () => {
    const createSkirmishUnits = (start) =>
      [start, start + 8].flatMap((dies) => createStationaryUnits(0, 'zealot', 4, MIDDLE, { deathSeconds: dies }))
    const countCostlyMoves = (start) =>
      findMomentsOfKind('costly-move', [...createMutalisks(), ...createTurrets(), ...createSkirmishUnits(start)]).length
    expect([50, 98].map(countCostlyMoves)).toEqual([1, 0])
  })

  it('ignores a move whose alternative passes close to the peak threat', () => {
    const zealots = createSquad(0, 'zealot', 12, [
      [100, [1200, 1536]],
      [108, [1900, 1536]],
    ])
    const createUnitsWithColoniesAtY = (y) => [
      ...zealots,
      ...[0, 1, 2].map((index) => createUnit(1, 'Sunken Colony', [1530 + 12 * index, y])),
    ]
    expect(
      [1540, 1750].map(
        (y) => findMomentsOfKind('costly-move', createUnitsWithColoniesAtY(y), { source: 'exact' }).length,
      ),
    ).toEqual([1, 0])
  })

  it('ignores a move when every route passes through the threat', () => {
    const marines = createSquad(0, 'marine', 12, [
      [100, [1800, 2208]],
      [110, [2820, 2230]],
      [117, [2830, 2800]],
    ])
    const tank = createUnit(1, 'Terran_Siege_Tank_Siege_Mode', [2400, 2100])
    expect(findMomentsOfKind('costly-move', [...marines, tank])).toEqual([])
  })
})
