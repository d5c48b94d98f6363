import { describe, expect, it } from 'vitest'
import { BROOD_WAR_ABILITIES } from '../../../src-main/analysis/games/broodwar/casts.ts'
import { getDistance } from '../../../src-main/analysis/grid/coordinates.ts'
import { COMPLETED, HIDDEN } from '../../../src-main/analysis/tracking/unit-tracks.ts'
import { createMatch, createUnit, secondsToFrames } from '../../support/matches.ts'
import { createDuelMatch, findMatchMoments, createSquad } from '../../support/duel-scenarios.ts'
import { formatMessage } from '../../../src-main/presentation/messages/format-message.ts'
import { ANN, BOB, createStationaryUnits, findMomentsOfKind, getMomentTexts, MIDDLE } from './moment-fixtures.ts'

it('returns no moments for a map without players or a game without events', () => {
  expect(findMatchMoments(createMatch([], { players: [], frames: 0 }))).toEqual([])
  expect(findMatchMoments(createDuelMatch([]))).toEqual([])
})

it("reports only a player's first visit to the enemy main as a scout moment", () => {
  const visits = [
    [60, ANN.main],
    [100, BOB.main],
    [140, ANN.main],
    [180, BOB.main],
  ]
  const [scout, ...otherMoments] = findMomentsOfKind('scout', createSquad(0, 'SCV', 1, visits))
  expect([formatMessage(scout.message), scout.player, otherMoments]).toEqual([
    "Ann scouts Bob's main with an SCV.",
    0,
    [],
  ])
  expect(scout.frame).toBeGreaterThan(secondsToFrames(90))
  expect(scout.frame).toBeLessThan(secondsToFrames(100))
})

it('reports a scout for one Zealot, but not for a group of three', () => {
  const waypoints = [
    [60, ANN.main],
    [100, BOB.main],
  ]
  expect([1, 3].map((count) => findMomentsOfKind('scout', createSquad(0, 'zealot', count, waypoints)).length)).toEqual([
    1, 0,
  ])
})

describe('expansions', () => {
  const createTownHall = (position, birthTime, deathSeconds = undefined) =>
    createUnit(0, 'Command Center', position, {
      birthFrame: secondsToFrames(birthTime),
      death: deathSeconds && secondsToFrames(deathSeconds),
    })

  it('formats the natural, a third base and a retaken base', () => {
    expect(
      getMomentTexts('expansion', [
        createTownHall(ANN.natural, 100),
        createTownHall(ANN.third, 200, 300),
        createTownHall(ANN.third, 400),
      ]),
    ).toEqual([
      'Ann takes their natural.',
      "Ann takes a third base at inner 1 o'clock.",
      "Ann retakes the base at inner 1 o'clock.",
    ])
  })

  it('includes lost bases in the ordinal', () => {
    const townHalls = [
      createTownHall(ANN.natural, 100),
      createTownHall(ANN.third, 200, 300),
      createTownHall([320, 2864], 400),
    ]
    expect(getMomentTexts('expansion', townHalls).at(-1)).toBe("Ann takes a fourth base at 7 o'clock.")
  })

  it('ignores a town hall that is canceled or not at a base', () => {
    expect(getMomentTexts('expansion', [createTownHall(ANN.natural, 100, 105), createTownHall(MIDDLE, 200)])).toEqual(
      [],
    )
  })
})

it('reports a move-out for the main army, but not for reinforcements', () => {
  const createWaypoints = (start) => [
    [start, [700, 860]],
    [start + 24, [2150, 2200]],
  ]
  const army = [
    ...createSquad(0, 'marine', 12, createWaypoints(100)),
    ...createSquad(0, 'medic', 2, createWaypoints(100)),
  ]
  expect(getMomentTexts('move-out', [...army, ...createSquad(0, 'marine', 4, createWaypoints(240))])).toEqual([
    "Ann moves out with 12 Marines and 2 Medics, towards Bob's natural.",
  ])
})

it('reports no move-out of two units on estimated tracks', () => {
  const army = createSquad(0, 'vulture', 2, [
    [100, [700, 860]],
    [124, [2150, 2200]],
  ])
  const countMoveOuts = (source) => findMomentsOfKind('move-out', army, { source }).length
  expect(['exact', 'estimated'].map(countMoveOuts)).toEqual([1, 0])
})

describe('fights', () => {
  const createFightUnits = (position, second, birthTime = 0) => [
    ...createStationaryUnits(0, 'dragoon', 6, position, { deathSeconds: second, birthFrame: birthTime }),
    ...createStationaryUnits(1, 'goliath', 1, [position[0] + 100, position[1]], {
      deathSeconds: second + 2,
      birthFrame: birthTime,
    }),
    ...createStationaryUnits(1, 'goliath', 7, [position[0] + 100, position[1]], { birthFrame: birthTime }),
  ]

  it("reports the attacker, the location, both forces and both sides' losses", () => {
    const [fight, ...otherMoments] = findMomentsOfKind('fight', createFightUnits(BOB.natural, 200))
    expect(otherMoments).toEqual([])
    expect(fight).toMatchObject({ player: 0, source: 'exact' })
    expect(formatMessage(fight.message)).toBe(
      "Ann attacks Bob's natural with 6 Dragoons, against 8 Goliaths. Ann loses 6 Dragoons; Bob, a Goliath.",
    )
    expect(fight.frame).toBe(secondsToFrames(200) - secondsToFrames(4))
    expect(getDistance(fight.position, BOB.natural)).toBeLessThan(64)
  })

  it('names only the probable loser when the tracks are estimated', () => {
    const [fight] = findMomentsOfKind('fight', createFightUnits(BOB.natural, 200), { source: 'estimated' })
    expect(fight.source).toBe('estimated')
    expect(formatMessage(fight.message)).toMatch(/Goliaths\. Ann probably loses more\.$/)
  })

  it('separates fights by position and by time', () => {
    const units = [
      ...createFightUnits(MIDDLE, 200),
      ...createFightUnits(BOB.natural, 200),
      ...createFightUnits(MIDDLE, 300),
    ]
    expect(findMomentsOfKind('fight', units).map(({ frame }) => Math.round(frame / secondsToFrames(100)))).toEqual([
      2, 2, 3,
    ])
  })

  it('adds "again" when the same player attacks the same location', () => {
    const units = [...createFightUnits(BOB.natural, 200), ...createFightUnits(BOB.natural, 245, secondsToFrames(220))]
    expect(getMomentTexts('fight', units).map((text) => text.includes("Bob's natural again"))).toEqual([false, true])
  })

  it('omits "again" for an adjacent location with a different name', () => {
    const units = [...createFightUnits([2790, 2700], 200), ...createFightUnits([2790, 2300], 245, secondsToFrames(220))]
    expect(getMomentTexts('fight', units).map((text) => /Bob's (.*?) with/.exec(text)[1])).toEqual(['main', 'natural'])
  })

  it("includes all of a side's dead units in its force", () => {
    const waves = [200, 206].flatMap((dies) =>
      createStationaryUnits(0, 'dragoon', 4, BOB.natural, {
        birthFrame: secondsToFrames(dies - 5),
        deathSeconds: dies,
      }),
    )
    const [text] = getMomentTexts('fight', [...waves, ...createStationaryUnits(1, 'goliath', 8, BOB.natural)])
    expect(text).toMatch(/with 8 Dragoons, against 8 Goliaths\. Ann loses 8 Dragoons/)
  })

  it('describes a fight with mostly worker losses as worker harassment', () => {
    const units = [
      ...createStationaryUnits(1, 'mutalisk', 9, ANN.main),
      ...createStationaryUnits(0, 'SCV', 8, ANN.main, { deathSeconds: 200 }),
    ]
    expect(getMomentTexts('fight', units)[0]).toMatch(/^Bob hits the workers in Ann's main with 9 Mutalisks\./)
  })

  it('lists allied players as one side', () => {
    const units = [...createFightUnits(BOB.natural, 200), ...createStationaryUnits(2, 'zealot', 8, BOB.natural)]
    const [text] = getMomentTexts('fight', units, { players: [{}, {}, { team: 0 }] })
    expect(text).toMatch(/^Ann and Cat attack Bob's natural with 6 Dragoons and 8 Zealots/)
  })

  it('requires a higher loss value later in the game', () => {
    const createSkirmishUnits = (dies) => [
      ...createStationaryUnits(0, 'zealot', 4, MIDDLE, { deathSeconds: dies }),
      ...createStationaryUnits(1, 'marine', 9, MIDDLE),
    ]
    expect([120, 590].map((second) => findMomentsOfKind('fight', createSkirmishUnits(second)).length)).toEqual([1, 0])
  })

  it('ignores units removed when a player leaves or with no enemy nearby', () => {
    const units = [
      ...createStationaryUnits(0, 'dragoon', 12, MIDDLE, { deathSeconds: 200 }),
      ...createStationaryUnits(1, 'marine', 9, MIDDLE),
    ]
    expect(findMatchMoments(createMatch(units))).toEqual([])
    expect(
      findMomentsOfKind('fight', createStationaryUnits(0, 'High Templar', 6, ANN.main, { deathSeconds: 200 })),
    ).toEqual([])
  })
})

describe('drops', () => {
  const createDropUnits = (to) => [
    ...createSquad(0, 'dropship', 1, [
      [100, ANN.main],
      [130, to],
    ]),
    ...createSquad(0, 'vulture', 4, [
      [100, ANN.main, { flags: COMPLETED | HIDDEN }],
      [130, to],
      [132, to, { flags: COMPLETED }],
    ]),
  ]

  it('reports units unloaded in an enemy base, but not elsewhere', () => {
    expect(getMomentTexts('drop', createDropUnits([2600, 2800]))).toEqual(["Ann drops 4 Vultures in Bob's main."])
    expect(getMomentTexts('drop', createDropUnits(MIDDLE))).toEqual([])
  })

  it('reports the units that a recall moves into an enemy base, but not those that walk', () => {
    const frame = secondsToFrames(130)
    const casts = [
      { spell: BROOD_WAR_ABILITIES.recall.spell, owner: 0, frame, endFrame: frame + 48, position: MIDDLE, tags: [] },
    ]
    const createArmy = (type, departureSeconds) =>
      createSquad(0, type, 4, [
        [departureSeconds, MIDDLE],
        [131.5, [2600, 2800]],
      ])
    expect(getMomentTexts('drop', [...createArmy('Dragoon', 131), ...createArmy('Zealot', 110)], { casts })).toEqual([
      "Ann recalls 4 Dragoons in Bob's main.",
    ])
  })

  it('reports a Nydus Canal in an enemy base only', () => {
    const canals = [ANN.main, [2600, 2800]].map((position) =>
      createUnit(0, 'Nydus Canal', position, { birthFrame: 2400 }),
    )
    expect(getMomentTexts('drop', canals)).toEqual(["Ann starts a Nydus Canal in Bob's main."])
  })

  it('excludes flying units from the dropped force', () => {
    const wraith = createSquad(0, 'wraith', 1, [
      [100, [2600, 2800], { flags: COMPLETED | HIDDEN }],
      [132, [2600, 2800], { flags: COMPLETED }],
    ])
    expect(getMomentTexts('drop', [...createDropUnits([2600, 2800]), ...wraith])).toEqual([
      "Ann drops 4 Vultures in Bob's main.",
    ])
  })

  it('attributes the following fight to the drop without listing its units again', () => {
    const workers = createStationaryUnits(1, 'SCV', 8, BOB.main, { deathSeconds: 138 })
    expect(getMomentTexts('fight', [...createDropUnits([2600, 2800]), ...workers])).toEqual([
      "Ann's drop hits the workers in Bob's main. Bob loses 8 SCVs; Ann, nothing.",
    ])
  })
})

describe('run-bys', () => {
  const runners = createSquad(0, 'zergling', 8, [
    [100, [2000, 2208]],
    [106, [2830, 2300]],
    [110, [2800, 2800]],
  ])
  const createBunker = (death) => createUnit(1, 'bunker', [2700, 2380], { death })

  it('reports a run-by only if a bypassed defender survives the move', () => {
    expect(getMomentTexts('run-by', [...runners, createBunker(undefined)])).toEqual([
      "Ann runs 8 Zerglings past a Bunker into Bob's main.",
    ])
    expect(getMomentTexts('run-by', [...runners, createBunker(secondsToFrames(107))])).toEqual([])
    expect(getMomentTexts('run-by', runners)).toEqual([])
  })

  it('needs recorded deaths', () => {
    const countRunBys = (hasRecordedLifecycles) =>
      findMomentsOfKind('run-by', [...runners, createBunker(undefined)], { source: 'estimated', hasRecordedLifecycles })
        .length
    expect([true, undefined].map(countRunBys)).toEqual([1, 0])
  })
})
