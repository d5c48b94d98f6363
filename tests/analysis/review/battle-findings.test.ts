import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { getDistance } from '../../../src-main/analysis/grid/coordinates.ts'
import { summarizeBattle } from '../../../src-main/analysis/review/fights/fight-summary.ts'
import { findSightingFrames } from '../../../src-main/analysis/review/findings/scouting/sightings.ts'
import { COMPLETED } from '../../../src-main/analysis/tracking/unit-tracks.ts'
import { VisionModel } from '../../../src-main/analysis/vision/vision-model.ts'
import { formatMessage } from '../../../src-main/presentation/messages/format-message.ts'
import { createDuelMatch, createSquad, DUEL_MAP } from '../../support/duel-scenarios.ts'
import { createUnit, getUnitType, secondsToFrames } from '../../support/matches.ts'
import { reviewMatch } from '../../support/review-scenarios.ts'

const [HOME, ENEMY_HOME] = DUEL_MAP.starts.map(({ position }) => position)
const MIDDLE = [1536, 1536]
const NEAR_MIDDLE = [1636, 1536]
const createStanding = (owner, type, count, position, deathSeconds) =>
  createSquad(owner, type, count, [[0, position]], { deathSeconds })
const reviewUnits = (units, options, context) => reviewMatch(createDuelMatch(units, options), context)

describe('a lost fight', () => {
  const lostMarines = createStanding(0, 'Marine', 12, MIDDLE, 300)
  const listCauses = (units, options) =>
    reviewUnits([...lostMarines, ...units], options).findings.map(({ causes }) => causes[0])

  test('between equal forces has no cause, and is the turning point', () => {
    const { findings, review, summary } = reviewUnits([...lostMarines, ...createStanding(1, 'Marine', 12, NEAR_MIDDLE)])
    expect(findings).toMatchObject([
      { kind: 'fight', causes: [], cost: 600, text: expect.stringContaining('No clear cause') },
    ])
    expect(review.turningPoint).toMatchObject({ player: 0, frame: findings[0].frame })
    expect(summary[2]).toBe('The mistakes that cost most were in fights.')
    expect(formatMessage(review.players[1].summary[2])).toBe(
      'Bob gained most from the other side’s mistakes in fights.',
    )
    expect(review.players[1].strengths[0]).toMatchObject({ kind: 'fight' })
  })

  test('is explained by numbers, a split army, sieged tanks or missing detection', () => {
    const largerForce = createStanding(1, 'Marine', 20, NEAR_MIDDLE)
    expect(listCauses(largerForce)).toEqual(['outnumbered'])
    expect(listCauses([...largerForce, ...createStanding(0, 'Marine', 12, HOME)])).toEqual(['splitArmy'])
    expect(listCauses(createStanding(1, 'Terran_Siege_Tank_Siege_Mode', 2, NEAR_MIDDLE))).toEqual(['siege'])
    const templar = createStanding(1, 'Dark Templar', 3, NEAR_MIDDLE)
    expect(listCauses(templar)).toEqual(['noDetection'])
    expect(listCauses([...templar, createUnit(0, 'Science Vessel', MIDDLE)])).not.toContain('noDetection')
  })

  test('is without detection if the only detector is that of an ally who shares no vision', () => {
    const units = [...lostMarines, ...createStanding(1, 'Dark Templar', 3, NEAR_MIDDLE)]
    const match = createDuelMatch([...units, createUnit(2, 'Science Vessel', MIDDLE)])
    const players = [...match.players, { ...match.players[0], slot: 2, name: 'Cat' }]
    const listAllCauses = (viewerSlots) =>
      reviewMatch({ ...match, players, visionShares: [{ frame: 0, slot: 2, viewerSlots }] })
        .findings.filter(({ player }) => player === 0)
        .flatMap(({ causes }) => causes)
    expect(listAllCauses([])).toContain('noDetection')
    expect(listAllCauses([0])).not.toContain('noDetection')
  })

  test('is explained by the mines that died with its losses, and not by those that were cleared earlier', () => {
    const createUnits = (mineDeathSeconds) => [
      ...createStanding(1, 'Marine', 12, NEAR_MIDDLE),
      ...createStanding(1, 'Spider Mine', 3, MIDDLE, mineDeathSeconds),
    ]
    expect([listCauses(createUnits(300)), listCauses(createUnits(297))]).toEqual([['mines'], [undefined]])
    expect(listCauses(createUnits(300), { source: 'estimated' })).not.toContain('mines')
  })

  test('is not without detection if an estimate may have left the detector behind', () => {
    const vessel = createUnit(0, 'Science Vessel', [MIDDLE[0] - 900, MIDDLE[1]])
    const units = [...createStanding(1, 'Dark Templar', 3, NEAR_MIDDLE), vessel]
    expect(listCauses(units)).toEqual(['noDetection'])
    expect(listCauses(units, { source: 'estimated' })).not.toContain('noDetection')
  })

  test('is explained by the storms cast on it, and not by those elsewhere', () => {
    const spell = {
      id: 'psionicStorm',
      area: { halfWidth: 48, halfHeight: 48, radius: 0 },
      effect: { kind: 'damage', damagePerFrame: 1 },
    }
    const reviewStorm = (position) =>
      listCauses(createStanding(1, 'Marine', 12, NEAR_MIDDLE), {
        casts: [{ spell, owner: 1, position, tags: [], frame: secondsToFrames(298), endFrame: secondsToFrames(301) }],
      })
    expect([reviewStorm(MIDDLE), reviewStorm(HOME)]).toEqual([['spells'], [undefined]])
  })

  test('has its impact named in the turning point, as a part of the fall', () => {
    const { findings, review } = reviewUnits([...lostMarines, ...createStanding(1, 'Marine', 12, NEAR_MIDDLE)])
    const { probabilityBefore, probabilityAfter, message } = review.turningPoint
    const fallPercent = Math.round(100 * probabilityBefore) - Math.round(100 * probabilityAfter)
    expect(formatMessage(message)).toContain(
      `Of the ${fallPercent} points that Ann lost here, ${Math.round(100 * findings[0].impact)} are put down to`,
    )
  })

  test('has the values of its card, although it joins two fights', () => {
    const match = createDuelMatch([
      ...createStanding(0, 'Vulture', 9, MIDDLE, 300),
      ...createStanding(0, 'Vulture', 6, NEAR_MIDDLE, 313),
      ...createStanding(1, 'Marine', 22, NEAR_MIDDLE),
    ])
    const [{ text, frame }] = reviewMatch(match).findings
    expect(text).toContain('1,125 in resources')
    expect(summarizeBattle(match, 0, frame).armies[0].valueLost).toBe(1125)
  })

  test('is not outnumbered or split if the rest of the army may have been there', () => {
    const listEstimatedCauses = (radius) =>
      listCauses(
        [
          ...createStanding(1, 'Marine', 20, NEAR_MIDDLE),
          ...createSquad(0, 'Marine', 12, [[0, [MIDDLE[0] - 800, MIDDLE[1]]]], { radius }),
        ],
        { source: 'estimated' },
      )
    expect([100, 600].map(listEstimatedCauses)).toEqual([['splitArmy'], [undefined]])
  })

  test('is explained by a small part of the enemy that killed most of it, if the killers are recorded', () => {
    const listCausesOf = (options) => {
      const units = [
        createUnit(1, 'Reaver', NEAR_MIDDLE),
        ...lostMarines,
        ...createStanding(1, 'Marine', 7, NEAR_MIDDLE),
      ]
      const match = createDuelMatch(units, { source: 'estimated', ...options })
      match.tracks.killer.fill(DUEL_MAP.starts.length)
      return reviewMatch(match).findings[0].causes
    }
    expect(listCausesOf({ hasRecordedLifecycles: true })).toContain('keyUnit')
    expect(listCausesOf({})).not.toContain('keyUnit')
  })

  test('without a cause counts for less, the further behind the player was', () => {
    const getImpactFraction = (workers) => {
      const units = [...lostMarines, ...createStanding(1, 'Marine', 12, NEAR_MIDDLE)]
      const { findings, review } = reviewUnits(units, {}, { economies: [{}, { workers: () => workers }] })
      const [before, after] = [29, 31].map((index) => review.winProbability.values[index])
      return findings.find(({ kind }) => kind === 'fight').impact / (before - after)
    }
    expect(getImpactFraction(32)).toBeLessThan(0.8 * getImpactFraction(8))
  })

  test('includes an even trade of workers for army', () => {
    const units = [...createStanding(0, 'SCV', 12, MIDDLE, 300), ...createStanding(1, 'Marine', 11, NEAR_MIDDLE, 301)]
    expect(reviewUnits(units).findings).toMatchObject([{ cost: 50 }])
  })

  test('is no finding if the trade is even', () => {
    expect(listCauses(createStanding(1, 'Marine', 11, NEAR_MIDDLE, 301))).toEqual([])
  })
})

test('a defense that the whole army was too small for is dated when the army fell behind', () => {
  const attackers = createSquad(1, 'Marine', 14, [[250, [HOME[0] + 60, HOME[1] + 160]]], {
    birthFrame: secondsToFrames(250),
  })
  const { findings } = reviewUnits([...createStanding(0, 'Marine', 6, [HOME[0], HOME[1] + 160], 300), ...attackers])
  expect(findings).toMatchObject([{ kind: 'armySize', text: expect.stringMatching(/^From 4:(09|10),/) }])
})

describe('a raid by Mutalisks from an unseen Spire', () => {
  const spirePosition = [ENEMY_HOME[0] - 100, ENEMY_HOME[1] - 100]
  const createRaid = (extraUnits = []) =>
    reviewUnits(
      [
        createUnit(1, 'Spire', spirePosition, {
          birthFrame: secondsToFrames(180),
          flags: 0,
          keyframes: [{ frame: secondsToFrames(255), flags: COMPLETED }],
        }),
        ...createSquad(
          1,
          'Mutalisk',
          4,
          [
            [290, ENEMY_HOME],
            [310, HOME],
          ],
          { birthFrame: secondsToFrames(290) },
        ),
        ...createStanding(0, 'SCV', 8, [HOME[0] - 100, HOME[1]], 318),
        ...createSquad(0, 'SCV', 4, [
          [320, [HOME[0] - 100, HOME[1]]],
          [324, [HOME[0] + 200, HOME[1] + 600]],
        ]),
        ...extraUnits,
      ],
      { players: [{}, { race: 'Zerg' }] },
    )

  test('gives the workers lost, the reaction time, and a scout that sees the Spire in time', () => {
    const { findings, review } = createRaid()
    const { harassment, scouting } = Object.fromEntries(findings.map((finding) => [finding.kind, finding]))
    expect(harassment.metrics.workerCount).toBe(8)
    expect(harassment.metrics.reactionSeconds).toBeGreaterThanOrEqual(12)
    expect(harassment.metrics.reactionSeconds).toBeLessThanOrEqual(18)
    expect(scouting).toMatchObject({ position: spirePosition, advice: expect.stringContaining('Send an SCV at 3:00') })
    const topKinds = review.players[0].topFindings.map((index) => review.findings[index].kind)
    expect(topKinds.filter((kind) => kind === 'scouting' || kind === 'harassment')).toHaveLength(1)
    expect(scouting.metrics.arrivalFrame).toBeLessThan(secondsToFrames(285))
    const { waypoints } = scouting.marks.find(({ shape }) => shape === 'path')
    expect(getDistance(waypoints.at(-1), spirePosition)).toBeLessThanOrEqual(getUnitType('SCV').sight)
  })

  test('does not blame the Spire if a unit saw it', () => {
    const { findings, review } = createRaid([
      createUnit(0, 'Wraith', [spirePosition[0] - 150, spirePosition[1]], { death: secondsToFrames(200) }),
    ])
    expect(findings.map(({ position }) => position)).not.toContainEqual(spirePosition)
    expect(review.players[0].scouting[0]).toMatchObject({
      kind: 'tech',
      seenFrame: expect.closeTo(secondsToFrames(181), -2),
    })
  })
})

test('a battle behind an open wall is partly blamed on the wall, if a fix exists', () => {
  const units = [
    ...createStanding(0, 'Marine', 8, [HOME[0], HOME[1] + 160], 300),
    ...createSquad(1, 'Marine', 8, [
      [0, [HOME[0] + 60, HOME[1] + 160]],
      [310, [HOME[0] + 60, HOME[1] + 160]],
      [340, ENEMY_HOME],
    ]),
  ]
  const message = { code: 'common.verbatim', params: { text: 'Close it.' } }
  const findWallLeaks = () => [{ frame: secondsToFrames(280), position: [240, 530], message }]
  const reviewWall = (fix) =>
    reviewUnits(units, { frames: secondsToFrames(500) }, { findWallLeaks, findWallFix: () => fix }).findings
  const [wall, fight] = reviewWall({ changes: [], plug: { stand: [[240, 530]] }, message })
  expect([wall.kind, wall.advice, fight.kind]).toEqual(['wall', 'Close it.', 'fight'])
  expect(reviewWall(null)).toMatchObject([{ kind: 'fight', impact: expect.closeTo(wall.impact + fight.impact, 3) }])
})

test("a loser's last defense counts for less than a last attack, although they were ahead", () => {
  const getImpact = (position) => {
    const units = [
      ...createStanding(0, 'Marine', 8, position, 300),
      ...createStanding(1, 'Marine', 8, [position[0] + 60, position[1]]),
    ]
    const economies = [{ workers: () => 14 }]
    const { findings } = reviewUnits(units, { frames: secondsToFrames(315) }, { economies })
    return findings.find(({ kind }) => kind === 'fight').impact
  }
  const nearHome = [HOME[0], HOME[1] + 160]
  expect(getImpact(nearHome)).toBeLessThan(getImpact(MIDDLE) / 2)
})

test("a small force that dies in the enemy's base is a raid, and not a split army", () => {
  const listCauses = (position) =>
    reviewUnits([
      ...createStanding(0, 'Marine', 8, position, 300),
      ...createStanding(0, 'Marine', 32, HOME),
      ...createStanding(1, 'Marine', 12, [position[0] - 100, position[1]]),
    ]).findings.flatMap(({ causes }) => causes?.[0] ?? [])
  expect([MIDDLE, [ENEMY_HOME[0], ENEMY_HOME[1] - 160]].map(listCauses)).toEqual([['splitArmy'], ['outnumbered']])
})

describe('a move through fire that loses a unit', () => {
  const [WEST, EAST] = [
    [600, 1536],
    [2400, 1536],
  ]
  const path = [
    [100, WEST],
    [112, EAST],
  ]
  const flyers = [...createSquad(0, 'Guardian', 8, path), ...createSquad(0, 'Guardian', 2, path, { deathSeconds: 107 })]
  const listRouteFindings = (enemies) =>
    reviewUnits([...flyers, ...enemies], { frames: secondsToFrames(200) }).findings.filter(
      ({ kind }) => kind === 'route',
    )
  /** A line across the whole map, which is too long to fly around. */
  const createGoliathLine = (getOptions) =>
    Array.from({ length: 32 }, (_, index) => [1536, 96 * index + 24]).flatMap((position) =>
      createSquad(1, 'Goliath', 4, ...getOptions(position)),
    )

  test('has the safer route, if there is one', () => {
    const turrets = [0, 1, 2].map((index) => createUnit(1, 'Missile Turret', [1470 + 64 * index, 1500]))
    const [{ costlyMove, metrics }] = listRouteFindings(turrets)
    expect([costlyMove.suggested.exposure, metrics.departureFrame]).toEqual([0, undefined])
  })

  test('has the later departure after which the enemies have left', () => {
    const [{ metrics, advice }] = listRouteFindings(
      createGoliathLine((position) => [
        [
          [112, position],
          [116, [position[0], 3000]],
        ],
      ]),
    )
    expect(metrics.safeExposure).toBe(0)
    expect(metrics.departureFrame).toBeGreaterThan(secondsToFrames(105))
    expect(advice).toMatch(/^Keep the army back until 1:[45]\d/)
  })

  test('has no advice if the enemies stay, or are gone because they died', () => {
    expect(listRouteFindings(createGoliathLine((position) => [[[0, position]]]))).toEqual([])
    expect(listRouteFindings(createGoliathLine((position) => [[[0, position]], { deathSeconds: 116 }]))).toEqual([])
  })
})

test("the first sighting of a building equals that in the whole game's vision", async () => {
  const point = fc.tuple(fc.integer({ min: 900, max: 2200 }), fc.integer({ min: 900, max: 2200 }))
  const property = fc.property(
    point,
    fc.array(point, { minLength: 2, maxLength: 5 }),
    fc.constantFrom('Wraith', 'Marine'),
    (position, path, type) => {
      const scout = createSquad(
        0,
        type,
        1,
        path.map((waypoint, index) => [12 * index, waypoint]),
      )
      const match = createDuelMatch([createUnit(1, 'Barracks', position), ...scout], { frames: secondsToFrames(70) })
      const { id } = getUnitType('Barracks')
      const expected = new VisionModel(match).getFirstSightings(0).find((sighting) => sighting.type === id)
      const units = [match.tracks.keyType.indexOf(id)].map((key) => match.tracks.firstKey.indexOf(key))
      const query = { frame: 0, endFrame: match.tracks.frames, units, getWeight: () => 1 }
      // Only several queries use the filter for contacts.
      const frames = [[query], [query, query]].flatMap((queries) => findSightingFrames(match, 0, queries))
      expect(frames).toEqual(new Array(3).fill(expected?.observedFrame ?? null))
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 60 })
})

test('a loser who leaves as a larger army arrives has that attack as a finding', () => {
  const reviewRush = (destination, army = [], [type, count] = ['Zergling', 6]) =>
    reviewUnits(
      [
        ...army,
        ...createSquad(
          1,
          type,
          count,
          [
            [110, ENEMY_HOME],
            [150, destination],
          ],
          { birthFrame: secondsToFrames(110) },
        ),
      ],
      { frames: secondsToFrames(160) },
    ).findings
  expect(reviewRush(HOME)).toMatchObject([
    { kind: 'armySize', text: 'Ann left the game with 6 Zerglings in their main, and nothing to stop them.' },
  ])
  const distantArmy = createStanding(0, 'Marine', 8, MIDDLE)
  expect(reviewRush(HOME, distantArmy, ['Zergling', 12])).toMatchObject([{ kind: 'armyPosition' }])
  expect(reviewRush(HOME, [...distantArmy, ...createStanding(0, 'Marine', 1, HOME)], ['Zergling', 4])).toEqual([])
  expect(reviewRush(HOME, [], ['Corsair', 2])).toEqual([])
  expect(reviewRush(MIDDLE)).toEqual([])
})
