import { describe, expect, test } from 'vitest'
import { NO_TARGET } from '../../../src-main/analysis/events/attack-targets.ts'
import { computeCreepMask } from '../../../src-main/analysis/events/creep.ts'
import { listRecentEvents } from '../../../src-main/analysis/events/recent-events.ts'
import { estimateUnitActivity } from '../../../src-main/analysis/events/unit-activity.ts'
import { GameAnalysis } from '../../../src-main/analysis/game-analysis.ts'
import { summarizeFight } from '../../../src-main/analysis/review/fights/fight-summary.ts'
import { createSnapshot } from '../../../src-main/analysis/tracking/snapshot.ts'
import { CLOAKED, COMPLETED, HIDDEN } from '../../../src-main/analysis/tracking/unit-tracks.ts'
import { getFrameEvents } from '../../../src-main/operations/frame-events.ts'
import { BROOD_WAR_WALL_RULES } from '../../../src-main/analysis/games/broodwar/wall-rules.ts'
import { createMatch, createUnit, getUnitType } from '../../support/matches.ts'
import { hasSharedData, readSharedFile } from '../../support/shared-data.ts'

function getActivity(units, frame = 100) {
  const match = createMatch(units)
  return estimateUnitActivity(match, createSnapshot(match.tracks, frame))
}

describe('attacks', () => {
  test.each([
    ['an enemy in range', 'Marine', [1, 'Zergling', [640, 500]], 1],
    ['no enemy out of range', 'Marine', [1, 'Zergling', [650, 500]], NO_TARGET],
    ['no friend', 'Marine', [0, 'Zergling', [600, 500]], NO_TARGET],
    ['no flyer without an air weapon', 'Vulture', [1, 'Mutalisk', [600, 500]], NO_TARGET],
    ['no undamaged cloaked unit', 'Marine', [1, 'Wraith', [600, 500], { flags: COMPLETED | CLOAKED }], NO_TARGET],
    ['nothing inside the minimum range', 'Terran_Siege_Tank_Siege_Mode', [1, 'Zealot', [550, 500]], NO_TARGET],
    ['nothing from an empty bunker', 'Bunker', [1, 'Zealot', [600, 500]], NO_TARGET],
  ])('a unit attacks %s', (_, attacker, other, expected) => {
    expect(getActivity([createUnit(0, attacker, [500, 500]), createUnit(...other)]).target[0]).toBe(expected)
  })

  test('an attacker faces an armed enemy instead of a nearer building', () => {
    const { target, facing } = getActivity([
      createUnit(0, 'Marine', [500, 500]),
      createUnit(1, 'Pylon', [550, 500]),
      createUnit(1, 'Zealot', [500, 380]),
    ])
    expect(target[0]).toBe(2)
    expect(facing[0]).toBeCloseTo(-Math.PI / 2)
  })

  test('a running unit holds its fire, and keeps its facing after it stops', () => {
    const runner = createUnit(0, 'Marine', [900, 500], { keyframes: [{ frame: 200, position: [100, 500] }] })
    const units = [runner, createUnit(1, 'Pylon', [500, 560])]
    expect(getActivity(units, 100).target[0]).toBe(NO_TARGET)
    expect(getActivity(units, 900).facing[0]).toBeCloseTo(Math.PI)
  })
})

test('construction progress follows the completion frame, or the build time if the building never completes', () => {
  const { progress } = getActivity([
    createUnit(0, 'Barracks', [500, 500], { flags: 0, keyframes: [{ frame: 400, flags: COMPLETED }] }),
    createUnit(0, 'Barracks', [900, 500], { flags: 0 }),
  ])
  expect([...progress]).toEqual([63, Math.floor((255 * 100) / getUnitType('Barracks').buildFrames)])
})

test('a transport carries the units that boarded beside it, and each is an event when it leaves', () => {
  const createPassenger = (type, position, endFrame) =>
    createUnit(0, type, position, {
      keyframes: [
        { frame: 50, flags: COMPLETED | HIDDEN },
        { frame: endFrame, flags: COMPLETED },
      ],
    })
  const units = [
    createUnit(0, 'Dropship', [500, 500]),
    createUnit(0, 'Dropship', [600, 500]),
    createPassenger('Marine', [510, 500], 300),
    createPassenger('Marine', [1500, 500], 300),
    createPassenger('SCV', [510, 500], 110),
  ]
  expect([...getActivity(units).load.subarray(0, 2)]).toEqual([1, 0])
  expect(listRecentEvents(createMatch(units), 310)).toMatchObject([{ kind: 'unload', position: [510, 500] }])
})

describe('a fight', () => {
  const match = createMatch([
    createUnit(0, 'Marine', [500, 500], { death: 1000 }),
    createUnit(0, 'Marine', [520, 500], { death: 1050 }),
    createUnit(0, 'Medic', [480, 500]),
    createUnit(0, 'Marine', [1900, 1900]),
    createUnit(1, 'Dragoon', [600, 500]),
    createUnit(1, 'Zealot', [550, 500], { death: 1020 }),
    createUnit(1, 'Hatchery', [1600, 304]),
  ])

  test('has a summary of the units that were there', () => {
    expect(summarizeFight(match, 950, [520, 500]).armies).toMatchObject([
      { slots: [0], valueBefore: 175, valueLost: 100 },
      { slots: [1], valueBefore: 275, valueLost: 100 },
    ])
    expect(summarizeFight(match, 5000, [520, 500])).toBeNull()
    expect(summarizeFight(match, 1000, [1900, 1900])).toBeNull()
  })

  test('leaves deaths that linger and then expire', () => {
    expect([999, 1030, 1100, 2000].map((frame) => listRecentEvents(match, frame).length)).toEqual([0, 2, 3, 0])
  })

  test('under fog shows neither the enemy’s deaths out of sight nor its unseen creep', () => {
    const analysis = { match, rules: match.rules, wallRules: BROOD_WAR_WALL_RULES }
    const snapshot = createSnapshot(match.tracks, 1100)
    const { events, creep } = getFrameEvents(analysis, snapshot, {
      observedSlots: [1],
      units: [],
      fog: new Uint8Array(64 * 64),
    })
    expect(events.map(({ owner }) => owner)).toEqual([0, 0])
    expect(creep).toBeNull()
    expect(getFrameEvents(analysis, snapshot, null).creep[9 * 64 + 55]).toBe(255)
  })

  test.each([
    ['Hatchery', false],
    ['Lair', true],
  ])('an unfinished %s has creep: %s', (name, expected) => {
    const context = { map: match.terrain.map, rules: match.rules, wallRules: BROOD_WAR_WALL_RULES, start: [0, 0] }
    const mask = computeCreepMask(context, [{ type: getUnitType(name).id, position: [1600, 304], flags: 0 }])
    expect(mask !== null).toBe(expected)
  })
})

test.skipIf(!hasSharedData)('a real nuclear strike is a cast', () => {
  const { casts } = new GameAnalysis(readSharedFile('broodwar/replays/2b6ec822cd75.rep')).match
  expect(casts.map(({ spell }) => spell.id)).toContain('nuclearStrike')
})
