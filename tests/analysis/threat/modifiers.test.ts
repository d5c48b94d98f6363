import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { BROOD_WAR_ABILITIES } from '../../../src-main/analysis/games/broodwar/casts.ts'
import { readBroodWar } from '../../../src-main/analysis/games/broodwar/read.ts'
import { BROOD_WAR } from '../../../src-main/analysis/games/broodwar/rules.ts'
import { STARCRAFT_2 } from '../../../src-main/analysis/games/starcraft2/rules.ts'
import { findUnitType } from '../../../src-main/analysis/model/unit-types.ts'
import { InfluenceModel } from '../../../src-main/analysis/threat/influence-model.ts'
import { ThreatModel } from '../../../src-main/analysis/threat/threat-model.ts'
import { getDamageAt } from '../../../src-main/analysis/threat/threat-source.ts'
import { CLOAKED, COMPLETED, FLYING, HIDDEN } from '../../../src-main/analysis/tracking/unit-tracks.ts'
import { createCast, createStarCraft2Match, findStarCraft2Ability } from '../../support/casts.ts'
import { parseAsciiMap } from '../../support/maps.ts'
import { createMatch, createUnit, createUpgrade, getUnitType } from '../../support/matches.ts'
import { hasSharedData, readSharedFile, readSharedJson } from '../../support/shared-data.ts'

const { storm, irradiate, swarm, web, scan, stim } = BROOD_WAR_ABILITIES
const SIEGED_TANK = 'Terran_Siege_Tank_Siege_Mode'
const [ENEMY, TARGET] = [
  [1000, 1000],
  [1100, 1000],
]
/** Middle ground starts at x = 512. */
const CLIFF_MAP = parseAsciiMap('..^^ ..^^', 8)
const MARINE_DAMAGE_PER_SECOND = (6 * BROOD_WAR.framesPerSecond) / 15

/** Returns the damage per second to player 0's `typeName` at (x, y). */
function getDamage(match, typeName, [x, y] = TARGET, fields = {}) {
  const type = findUnitType(match.rules, typeName)
  const query = {
    frame: 10,
    player: 0,
    layer: type.traits.includes('flyer') ? 'air' : 'ground',
    unit: type.id,
    ...fields,
  }
  return new ThreatModel(match).getSources(query).reduce((sum, source) => sum + getDamageAt(source, x, y), 0)
}

/** Returns the damage with `casts` over the damage without. */
const getDamageRatio = (createWith, casts, ...args) =>
  getDamage(createWith({ casts }), ...args) / getDamage(createWith({}), ...args)
const createMatchFactory =
  (...units) =>
  (options) =>
    createMatch(units, options)

describe('the tables', () => {
  it.each([BROOD_WAR, STARCRAFT_2])('of $game name existing types', ({ combat, units }) => {
    const names = [
      Object.keys(combat.splash),
      Object.keys(combat.auras),
      combat.miss?.exemptTypeNames ?? [],
      combat.bunker.typeName,
      Object.keys(combat.cliffDelayFrames),
    ]
    expect(names.flat().filter((name) => !units.some((type) => type.name === name))).toEqual([])
  })

  it.skipIf(!hasSharedData)("have BWAPI's splash radii", () => {
    const { units } = readSharedJson('broodwar/unit-facts.json')
    for (const [name, { rings }] of Object.entries(BROOD_WAR.combat.splash)) {
      const { groundWeapon, airWeapon } = units.find((type) => type.name === name.replace('Reaver', 'Scarab'))
      const { splash } = groundWeapon ?? airWeapon
      expect(
        rings.map(([radius]) => radius),
        name,
      ).toEqual(splash.slice(-rings.length))
    }
  })
})

describe('high ground', () => {
  const getUphillRatio = (attacker, target, x) => {
    const units = [createUnit(1, attacker, [x, 200])]
    return (
      getDamage(createMatch(units, { map: CLIFF_MAP }), target, [520, 200]) /
      getDamage(createMatch(units), target, [520, 200])
    )
  }

  it('makes 119 in 256 shots from below miss', () => {
    expect(getUphillRatio('marine', 'marine', 450)).toBeCloseTo(137 / 256)
  })

  it.each([
    ['marine', 'marine', 600],
    ['wraith', 'marine', 450],
    ['marine', 'wraith', 450],
    ['zealot', 'marine', 495],
  ])('does not protect from a %s a %s, with the attacker at x = %i', (attacker, target, x) =>
    expect(getUphillRatio(attacker, target, x)).toBe(1),
  )

  it('does not make shots miss in StarCraft II', () => {
    const units = [[1, 'Marine', [450, 200]]]
    expect(getDamage(createStarCraft2Match(units, { map: CLIFF_MAP }), 'Marine', [520, 200])).toBe(
      getDamage(createStarCraft2Match(units), 'Marine', [520, 200]),
    )
  })
})

describe('cover', () => {
  /** The target's tile is 16,6. */
  const COVERED_MAP = { ...CLIFF_MAP, coverTiles: [6 * CLIFF_MAP.width + 16] }
  const getCoverRatio = (attacker, target, x, position = [520, 200]) => {
    const units = [createUnit(1, attacker, [x, 200])]
    return (
      getDamage(createMatch(units, { map: COVERED_MAP }), target, position) /
      getDamage(createMatch(units), target, position)
    )
  }

  it.each([
    ['marine', 600],
    ['marine', 450],
    ['wraith', 600],
  ])('makes 119 in 256 shots of a %s at x = %i miss', (attacker, x) =>
    expect(getCoverRatio(attacker, 'marine', x)).toBeCloseTo(137 / 256),
  )

  it('protects neither a flyer, nor the next tile, nor from a melee attack', () => {
    expect(getCoverRatio('marine', 'wraith', 600)).toBe(1)
    expect(getCoverRatio('marine', 'marine', 600, [552, 200])).toBe(1)
    expect(getCoverRatio('zealot', 'marine', 545)).toBe(1)
  })

  it.skipIf(!hasSharedData)("lies on the tiles whose group has the flag 0x10 in the game's tileset", () => {
    const { map, replay } = readBroodWar(readSharedFile('broodwar/replays/01e5275609be.rep'))
    const groups = readSharedFile(`broodwar/tilesets/${map.tileset}.cv5`)
    const hasFlag = (tile) => (groups[(replay.scenario.tiles[tile] >> 4) * 52 + 2] & 0x10) !== 0
    const isWalkable = (tile) => map.walkable[Math.floor(tile / map.width) * 16 * map.width + (tile % map.width) * 4]
    const expectedTiles = [...replay.scenario.tiles.keys()].filter((tile) => hasFlag(tile) && isWalkable(tile))
    expect(expectedTiles.length).toBeGreaterThan(20)
    expect(map.coverTiles.filter(isWalkable)).toEqual(expectedTiles)
  })
})

describe('Brood War spells', () => {
  it("deal the mean of a nuclear strike's rings over its duration", () => {
    const match = createMatch([], { casts: [createCast(BROOD_WAR_ABILITIES.nuke, 1, TARGET)] })
    expect((getDamage(match, 'dropship') * 340) / BROOD_WAR.framesPerSecond).toBeCloseTo(258, 0)
    expect(getDamage(match, 'dropship', [1500, 1000])).toBe(0)
  })

  it("deal 112 over a storm, whoever cast it, and don't stack", () => {
    const match = createMatch([], { casts: [createCast(storm, 0, TARGET), createCast(storm, 1, TARGET)] })
    expect((getDamage(match, 'ultralisk') * 64) / BROOD_WAR.framesPerSecond).toBeCloseTo(112)
    expect([
      getDamage(match, 'marine', [1160, 1000]),
      getDamage(match, 'marine', TARGET, { frame: 64 }),
      getDamage(match, 'bunker'),
    ]).toEqual([0, 0, 0])
  })

  it('move Irradiate with its carrier until that dies, and spare machines', () => {
    const carrier = {
      ...createUnit(0, 'mutalisk', [100, 100], { keyframes: [{ frame: 10, position: TARGET }], death: 20 }),
      tag: 7,
    }
    const match = createMatch([carrier], { casts: [createCast(irradiate, 1, [100, 100], [7])] })
    expect((getDamage(match, 'mutalisk') * 600) / BROOD_WAR.framesPerSecond).toBeCloseTo(250)
    expect([getDamage(match, 'wraith'), getDamage(match, 'mutalisk', TARGET, { frame: 20 })]).toEqual([0, 0])
  })

  it.each([
    ['marine', 'zergling', 0],
    ['firebat', 'zergling', 1],
    [SIEGED_TANK, 'zergling', 0.5],
    ['marine', 'overlord', 1],
    ['marine', 'hatchery', 1],
  ])("leave a %s's damage to a %s under Dark Swarm at %d", (attacker, target, share) => {
    const attackers = createMatchFactory(createUnit(1, attacker, attacker === 'firebat' ? [1070, 1000] : ENEMY))
    expect(getDamageRatio(attackers, [createCast(swarm, 0, TARGET)], target)).toBe(share)
  })

  it.each([
    ['Missile Turret', 0],
    ['wraith', 1],
  ])("leave a %s's damage under Disruption Web at %d", (attacker, share) => {
    expect(
      getDamageRatio(createMatchFactory(createUnit(1, attacker, ENEMY)), [createCast(web, 0, ENEMY)], 'corsair'),
    ).toBe(share)
  })

  it('double the damage of the stimmed marine alone', () => {
    const marines = createMatchFactory(...[1, 2].map((tag) => ({ ...createUnit(1, 'marine', ENEMY), tag })))
    expect(getDamageRatio(marines, [createCast(stim, 1, null, [1])], 'marine')).toBe(1.5)
  })
})

describe('StarCraft II spells', () => {
  const createMarineMatch = (options) => createStarCraft2Match([[1, 'Marine', ENEMY]], options)
  const cast = (id, position, { tags, build, owner = 1 } = {}) => [
    createCast(findStarCraft2Ability(id, build), owner, position, tags),
  ]

  it.each([
    ['psionicStorm', 'Marine', 80],
    ['fungalGrowth', 'Marine', 30],
    ['parasiticBomb', 'Medivac', 120],
    ['parasiticBomb', 'Marine', 0],
    ['nuclearStrike', 'Marine', 154.69],
  ])('deal with %s to a %s a total of %i', (id, target, total) => {
    const casts = cast(id, TARGET)
    expect(
      (getDamage(createStarCraft2Match([], { casts }), target) * casts[0].endFrame) / STARCRAFT_2.framesPerSecond,
    ).toBeCloseTo(total)
  })

  it("spare the caster's side from Fungal Growth", () => {
    expect(
      getDamage(createStarCraft2Match([], { casts: cast('fungalGrowth', TARGET, { owner: 0 }) }), 'Zergling'),
    ).toBe(0)
  })

  it('change weapons', () => {
    expect(getDamageRatio(createMarineMatch, cast('stim', null, { tags: [1] }), 'Zergling')).toBeCloseTo(1.5)
    expect(getDamageRatio(createMarineMatch, cast('blindingCloud', ENEMY), 'Zergling')).toBe(0)
    expect(getDamageRatio(createMarineMatch, cast('blindingCloud', ENEMY), 'Zergling', [1030, 1000])).toBe(1)
    expect(getDamageRatio(createMarineMatch, cast('microbialShroud', TARGET), 'Zergling')).toBe(1)
    expect(getDamageRatio(createMarineMatch, cast('microbialShroud', TARGET, { build: 95122 }), 'Zergling')).toBe(0.5)
  })
})

describe('cloak', () => {
  const marine = createUnit(1, 'marine', ENEMY)

  it("protects under the player's Arbiter until a scan, and never the Arbiter itself", () => {
    const units = [marine, createUnit(0, 'arbiter', [1200, 1000])]
    expect(getDamage(createMatch(units), 'zealot')).toBe(0)
    expect(getDamage(createMatch(units), 'zealot', [900, 1000])).toBeGreaterThan(0)
    expect(getDamage(createMatch(units), 'arbiter')).toBeGreaterThan(0)
    expect(getDamage(createMatch(units, { casts: [createCast(scan, 1, TARGET)] }), 'zealot')).toBeGreaterThan(0)
  })

  it('protects a Wraith while the player has a cloaked one', () => {
    const getWraithDamage = (flags) =>
      getDamage(createMatch([marine, createUnit(0, 'wraith', [100, 100], { flags })]), 'wraith')
    expect([getWraithDamage(COMPLETED | FLYING | CLOAKED), getWraithDamage(COMPLETED | FLYING)]).toEqual([
      0,
      MARINE_DAMAGE_PER_SECOND,
    ])
  })
})

describe('splash', () => {
  const tank = createUnit(1, SIEGED_TANK, ENEMY)
  const friend = createUnit(0, 'zealot', [1400, 1000])
  const directDamage = getDamage(createMatch([tank]), 'zergling', [1400, 1000])

  it('reaches beyond the range around a unit that is shot at, and adds nothing within it', () => {
    const damages = [1400, 1430, 1445, 1460].map((x) => getDamage(createMatch([tank, friend]), 'zergling', [x, 1000]))
    expect(damages.map((damage) => damage / directDamage)).toEqual([1, 0.5, 0.25, 0])
    expect(getDamage(createMatch([tank]), 'zergling', [1430, 1000])).toBe(0)
  })

  it('hits an undetected unit beside its target', () => {
    expect(getDamage(createMatch([tank, friend]), 'Dark Templar', [1390, 1000])).toBeGreaterThan(0)
  })

  it('multiplies the damage to a group', () => {
    const getGroupRatio = (unit) =>
      getDamage(createMatch([unit]), 'zergling', TARGET, { groupSize: 9 }) / getDamage(createMatch([unit]), 'zergling')
    // Four neighbors are 8 px from the impact, and four are 11 px from it.
    expect([getGroupRatio(tank), getGroupRatio(createUnit(1, 'marine', ENEMY))]).toEqual([1 + 4 + 4 * 0.5, 1])
  })
})

describe('a bunker', () => {
  const bunker = createUnit(1, 'bunker', ENEMY)
  const createPassenger = (type, position = ENEMY) => createUnit(1, type, position, { flags: COMPLETED | HIDDEN })
  const countMarines = (units, ...args) =>
    getDamage(createMatch([bunker, ...units]), 'marine', ...args) / MARINE_DAMAGE_PER_SECOND

  it('fires the weapons of its passengers', () => {
    expect(countMarines([createPassenger('marine'), createPassenger('marine'), createPassenger('scv')])).toBeCloseTo(2)
    expect(countMarines([createPassenger('marine', [100, 100])])).toBe(0)
    expect(countMarines([createPassenger('firebat')], [1150, 1000])).toBe(0)
    expect(countMarines([createPassenger('firebat')], [1100, 1000])).toBeGreaterThan(0)
  })

  it('counts as full if its load is hidden from the player or from the state file', () => {
    expect(
      countMarines([createPassenger('marine'), createUnit(0, 'scv', TARGET)], TARGET, { view: 'known' }),
    ).toBeCloseTo(4)
    expect(countMarines([])).toBeCloseTo(4)
  })
})

it('counts a Photon Cannon only while a completed Pylon powers it', () => {
  const pylons = [
    createUnit(1, 'pylon', [900, 1000], { death: 100 }),
    createUnit(1, 'pylon', [1000, 900], { birthFrame: 150, flags: 0, keyframes: [{ frame: 300, flags: COMPLETED }] }),
    createUnit(1, 'pylon', [1000, 1200]),
  ]
  const match = createMatch([createUnit(1, 'cannon', ENEMY), ...pylons])
  for (const layer of ['ground', 'detection'])
    expect([50, 200, 300].map((frame) => getDamage(match, 'marine', TARGET, { frame, layer }) > 0)).toEqual([
      true,
      false,
      true,
    ])
})

it("doubles a Carrier's damage with Carrier Capacity", () => {
  const match = createMatch([createUnit(1, 'carrier', ENEMY)], {
    upgrades: [createUpgrade(1, 'Carrier_Capacity', 100)],
  })
  expect(getDamage(match, 'marine', TARGET, { frame: 100 })).toBe(2 * getDamage(match, 'marine'))
})

it('spreads the field of an uncertain position without changing its sum', () => {
  const computeValues = (radius) =>
    new ThreatModel(createMatch([createUnit(1, 'dragoon', ENEMY, { radius })])).computeField({
      frame: 0,
      player: 0,
      layer: 'ground',
    }).values
  const [sharp, spread] = [0, 150].map(computeValues)
  const [sharpSum, spreadSum] = [sharp, spread].map((values) => values.reduce((sum, value) => sum + value))
  expect(spreadSum / sharpSum).toBeCloseTo(1, 1)
  expect([sharp, spread].map((values) => values[125 * 256 + 150] > 0)).toEqual([false, true])
})

it('keeps ground influence out of a sealed choke until its blocker is removed', () => {
  const rows = Array.from({ length: 21 }, (_, y) => '.'.repeat(16) + (y === 10 ? 'm.' : '##') + '.'.repeat(16))
  const map = parseAsciiMap(rows.join(' '))
  const model = new InfluenceModel(
    createMatch([createUnit(0, 'marine', [400, 336])], { map, neutralRemovalFrames: [100] }),
  )
  const getFarInfluence = (frame) =>
    model.computeField({ frame, player: 0, layer: 'ground' }).values[10 * map.width + 20]
  expect([50, 200].map((frame) => getFarInfluence(frame) > 0)).toEqual([false, true])
})

it('rasterizes any mix of units and spells as the sum of getDamageAt', async () => {
  const position = fc.tuple(fc.integer({ min: 300, max: 750 }), fc.integer({ min: 50, max: 450 }))
  const owner = fc.constantFrom(0, 1)
  const type = fc.constantFrom('marine', SIEGED_TANK, 'archon', 'arbiter', 'observer', 'zealot', 'corsair')
  const units = fc.array(fc.tuple(owner, type, position), { minLength: 4, maxLength: 12 })
  const casts = fc.array(fc.tuple(fc.constantFrom(storm, swarm, web, scan), owner, position), { maxLength: 5 })
  const property = fc.property(
    units,
    casts,
    fc.constantFrom('zealot', 'Dark Templar'),
    (unitArgs, castArgs, target) => {
      const options = { map: CLIFF_MAP, casts: castArgs.map((args) => createCast(...args)) }
      const model = new ThreatModel(
        createMatch(
          unitArgs.map((args) => createUnit(...args)),
          options,
        ),
      )
      const query = { frame: 10, player: 0, layer: 'ground', unit: getUnitType(target).id }
      const sources = model.getSources(query)
      const { width, values } = model.computeField(query)
      return values.every((value, cell) => {
        const [x, y] = [8 * (cell % width) + 4, 8 * Math.floor(cell / width) + 4]
        return Math.abs(value - sources.reduce((sum, source) => sum + getDamageAt(source, x, y), 0)) < 0.02
      })
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 40 })
})
