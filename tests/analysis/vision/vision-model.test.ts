import { describe, expect, it } from 'vitest'
import { BROOD_WAR_ABILITIES } from '../../../src-main/analysis/games/broodwar/casts.ts'
import { findTypeByName } from '../../../src-main/analysis/games/starcraft2/rules.ts'
import { InfluenceModel } from '../../../src-main/analysis/threat/influence-model.ts'
import { ThreatModel } from '../../../src-main/analysis/threat/threat-model.ts'
import { packTracks } from '../../../src-main/analysis/tracking/pack-tracks.ts'
import { CLOAKED, COMPLETED } from '../../../src-main/analysis/tracking/unit-tracks.ts'
import { EXPLORED, VISIBLE, VisionModel } from '../../../src-main/analysis/vision/vision-model.ts'
import { createCast, createStarCraft2Match, findStarCraft2Ability } from '../../support/casts.ts'
import { parseAsciiMap } from '../../support/maps.ts'
import { createMatch, createUnit, createUpgrade, getUnitType } from '../../support/matches.ts'

const SIEGED_TANK = 'Terran_Siege_Tank_Siege_Mode'
/** Middle ground starts at x = 512. */
const CLIFF_MAP = parseAsciiMap('..^^ ..^^', 8)
const listSeenUnits = (match, frame = 100) =>
  new VisionModel(match).getKnownEnemies({ frame, player: 0, view: 'known', memory: false }).map(({ unit }) => unit)
const createJump = (frame, position) => [{ frame: frame - 1 }, { frame, position }]

describe('higher ground', () => {
  it('shows its first tile in Brood War', () => {
    const units = [createUnit(0, 'marine', [450, 200]), ...[520, 552].map((x) => createUnit(1, 'overlord', [x, 200]))]
    expect(listSeenUnits(createMatch(units, { map: CLIFF_MAP }))).toEqual([1])
  })

  it('shows nothing in StarCraft II, not even an attacker, except to a Colossus', () => {
    const listSeenBy = (name) =>
      listSeenUnits(
        createStarCraft2Match(
          [
            [0, name, [450, 200]],
            [1, 'Marine', [520, 200]],
          ],
          { map: CLIFF_MAP },
        ),
      )
    expect([listSeenBy('Marine'), listSeenBy('Colossus')]).toEqual([[], [1]])
  })
})

describe('an attacker', () => {
  const createSiege = (victimOptions, options = {}) =>
    createMatch([createUnit(0, 'zealot', [300, 200], victimOptions), createUnit(1, SIEGED_TANK, [650, 200])], {
      map: CLIFF_MAP,
      ...options,
    })

  it('is revealed for a few seconds after its victim loses health or dies', () => {
    const hit = { keyframes: [{ frame: 90, health: 0.5 }] }
    expect([80, 100, 200].map((frame) => listSeenUnits(createSiege(hit), frame))).toEqual([[], [1], []])
    expect(listSeenUnits(createSiege({ death: 90 }))).toEqual([1])
  })

  it('is revealed by being in range if the tracks are estimated', () => {
    expect(listSeenUnits(createSiege({}, { source: 'estimated' }))).toEqual([1])
  })

  it('stays unseen while burrowed and undetected', () => {
    const lurker = createUnit(1, 'lurker', [600, 200], { flags: COMPLETED | CLOAKED })
    const match = createMatch([createUnit(0, 'zealot', [450, 200]), lurker], { map: CLIFF_MAP, source: 'estimated' })
    expect(listSeenUnits(match)).toEqual([])
  })
})

describe('a spell on a unit', () => {
  const createTagged = (units, casts) =>
    createMatch(
      units.map((unit, index) => ({ ...unit, tag: index + 1 })),
      { casts },
    )
  const createLurker = (position) => createUnit(1, 'lurker', position, { flags: COMPLETED | CLOAKED })

  it("gives the caster's side the sight and detection of a unit with a Parasite", () => {
    const units = [
      createUnit(1, 'overlord', [1000, 1000]),
      createLurker([1100, 1000]),
      createUnit(1, 'drone', [1900, 1000]),
    ]
    const listSeenWith = (owner) =>
      listSeenUnits(createTagged(units, [createCast(BROOD_WAR_ABILITIES.parasite, owner, null, [1])]))
    expect([listSeenWith(0), listSeenWith(1)]).toEqual([[0, 1], []])
  })

  it('leaves a unit with an Optical Flare two tiles of sight and no detection', () => {
    const enemies = [
      createUnit(1, 'drone', [1060, 1000]),
      createUnit(1, 'drone', [1200, 1000]),
      createLurker([1030, 1000]),
    ]
    const units = [createUnit(0, 'observer', [1000, 1000]), ...enemies]
    expect(listSeenUnits(createTagged(units, []))).toEqual([1, 2, 3])
    expect(listSeenUnits(createTagged(units, [createCast(BROOD_WAR_ABILITIES.flare, 1, null, [1])]))).toEqual([1])
  })
})

it('keeps the memory of a unit current on a radar, but learns no unit from it', () => {
  const listKnownWith = (name) => {
    const createTrack = (tag, owner, typeName, ...positions) => ({
      tag,
      owner,
      keys: positions.map(([x, y], index) => ({
        frame: 200 * index,
        x,
        y,
        type: findTypeByName(typeName).id,
        flags: COMPLETED,
      })),
    })
    const match = createStarCraft2Match([])
    const tracks = [
      createTrack(1, 0, name, [1000, 1000]),
      createTrack(2, 1, 'Zergling', [1100, 1000], [1600, 1000]),
      createTrack(3, 1, 'Roach', [1000, 1600]),
    ]
    const vision = new VisionModel({ ...match, tracks: packTracks(tracks, { source: 'exact', frames: 1000 }) })
    return vision.getKnownEnemies({ frame: 400, player: 0, view: 'known' })
  }
  expect(listKnownWith('SensorTower')).toMatchObject([{ unit: 1, position: [1600, 1000], remembered: true }])
  expect(listKnownWith('SupplyDepot').map(({ position }) => position)).not.toContainEqual([1600, 1000])
})

it('gives a watchtower to the only side with a ground unit beside it', () => {
  const neutrals = [{ type: findTypeByName('XelNagaTower').id, position: [1000, 1000], resources: 0 }]
  const enemies = [1690, 1760].map((x) => [1, 'Zergling', [x, 1000]])
  const listSeenWith = (...units) => listSeenUnits(createStarCraft2Match([...enemies, ...units], { neutrals }))
  expect(listSeenWith([0, 'Marine', [900, 1000]])).toEqual([0])
  expect(listSeenWith([0, 'Marine', [850, 1000]])).toEqual([])
  expect(listSeenWith([0, 'Medivac', [900, 1000]])).toEqual([])
  expect(listSeenWith([0, 'Marine', [900, 1000]], [1, 'Zergling', [1000, 1080]])).toEqual([3])
})

it("sees and detects under the player's own scan while it lasts", () => {
  const units = [createUnit(1, 'Dark Templar', [1000, 1000], { flags: COMPLETED | CLOAKED })]
  const createScanned = (owner) =>
    createMatch(units, { casts: [createCast(BROOD_WAR_ABILITIES.scan, owner, [800, 1000])] })
  expect([
    listSeenUnits(createScanned(0)),
    listSeenUnits(createScanned(0), 300),
    listSeenUnits(createScanned(1)),
  ]).toEqual([[0], [], []])
})

it('hides estimated units that an Arbiter or their own cloak covers', () => {
  const units = [
    createUnit(0, 'overlord', [100, 100]),
    createUnit(0, 'scv', [900, 1000]),
    ...[
      ['arbiter', 1000],
      ['probe', 1050],
      ['pylon', 1100],
      ['probe', 750],
    ].map(([type, x]) => createUnit(1, type, [x, 1000])),
  ]
  expect(listSeenUnits(createMatch(units, { source: 'estimated' }))).toEqual([2, 4, 5])
  const casts = [createCast(findStarCraft2Ability('cloak'), 1, null, [2])]
  const banshees = [
    [0, 'Marine', [900, 1000]],
    [1, 'Banshee', [1000, 1000]],
    [1, 'Banshee', [1000, 1050]],
  ]
  expect(listSeenUnits(createStarCraft2Match(banshees, { casts }))).toEqual([2])
})

it('sees a building by any of its tiles', () => {
  const units = [
    createUnit(0, 'marine', [700, 1000]),
    createUnit(1, 'nexus', [1008, 1000]),
    createUnit(1, 'probe', [1008, 1000]),
  ]
  expect(listSeenUnits(createMatch(units))).toEqual([1])
})

describe('a scout that visits from frame 240 to frame 480', () => {
  const scout = createUnit(0, 'scv', [100, 100], {
    keyframes: [...createJump(240, [900, 1000]), ...createJump(480, [100, 100])],
  })
  const hatchery = createUnit(1, 'hatchery', [1000, 1000], {
    keyframes: [
      { frame: 350, type: 'lair' },
      { frame: 600, type: 'hive' },
    ],
  })

  it('has a first sighting of each type that it saw', () => {
    const vision = new VisionModel(createMatch([scout, hatchery, createUnit(1, 'spire', [1800, 1800])]))
    expect(vision.getFirstSightings(0).map(({ unit, type, observedFrame }) => [unit, type, observedFrame])).toEqual([
      [1, getUnitType('hatchery').id, 240],
      [1, getUnitType('lair').id, 360],
    ])
  })

  it('leaves explored tiles, in any order of queries', () => {
    const vision = new VisionModel(createMatch([scout, hatchery]))
    expect([700, 300, 100].map((frame) => vision.getFogOfWar(0, frame)[31 * 64 + 31])).toEqual([EXPLORED, VISIBLE, 0])
  })

  it.each([
    [300, 192],
    [500, 128],
  ])('knows of a range upgrade that finishes at frame %i only if it saw it', (frame, range) => {
    const match = createMatch([scout, createUnit(1, 'dragoon', [1000, 1000])], {
      upgrades: [createUpgrade(1, 'Singularity_Charge', frame)],
    })
    const getRange = (view) =>
      new ThreatModel(match).getSources({ frame: 700, player: 0, layer: 'ground', view })[0].range.maxRange
    expect([getRange('known'), getRange('everything')]).toEqual([range, 192])
  })

  it('has a known influence that unseen enemies do not change', () => {
    const seenUnits = [scout, createUnit(1, 'dragoon', [1000, 1000])]
    const computeInfluence = (units, view) =>
      new InfluenceModel(createMatch(units)).computeField({ frame: 700, player: 0, layer: 'ground', view }).values
    const allUnits = [...seenUnits, createUnit(1, 'archon', [1800, 1800])]
    const known = computeInfluence(allUnits, 'known')
    expect(known).toEqual(computeInfluence(seenUnits, 'known'))
    expect(known[31 * 64 + 31]).toBeLessThan(0)
    expect(computeInfluence(allUnits, 'everything')[56 * 64 + 56]).toBeLessThan(100 * known[56 * 64 + 56])
  })
})

it("remembers an enemy's swarm that it saw, and knows nothing of another", () => {
  const scout = createUnit(0, 'scv', [900, 1000], { keyframes: createJump(100, [100, 100]) })
  const casts = [1000, 1800].map((x) => createCast(BROOD_WAR_ABILITIES.swarm, 1, [x, 1000]))
  expect(
    new VisionModel(createMatch([scout], { casts })).getKnowledge(0, 500).casts.map(({ center }) => center),
  ).toEqual([[1000, 1000]])
})
