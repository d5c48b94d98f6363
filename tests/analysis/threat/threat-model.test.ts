import { describe, expect, it } from 'vitest'
import { BROOD_WAR } from '../../../src-main/analysis/games/broodwar/rules.ts'
import { InputError } from '../../../src-main/analysis/input-error.ts'
import { ThreatModel } from '../../../src-main/analysis/threat/threat-model.ts'
import { canHit } from '../../../src-main/analysis/threat/threat-source.ts'
import { CLOAKED, COMPLETED, HIDDEN } from '../../../src-main/analysis/tracking/unit-tracks.ts'
import { createMatch, createUnit, getUnitType, createUpgrade } from '../../support/matches.ts'

const ENEMY_POSITION = [1000, 1000]
const SIEGED_TANK_NAME = 'Terran_Siege_Tank_Siege_Mode'
const toDamagePerSecond = (damage, cooldown) => (damage / cooldown) * BROOD_WAR.framesPerSecond

function getThreatSources(target, units, { layer = 'ground', frame = 100, whatIf = [], ...options } = {}) {
  const model = new ThreatModel(createMatch(units, options))
  return model.getSources({ frame, player: 0, layer, whatIf, unit: getUnitType(target).id })
}

const getDamagePerSecond = (attacker, target, { state = {}, ...options } = {}) =>
  getThreatSources(target, [createUnit(1, attacker, ENEMY_POSITION, state)], options)[0]?.damagePerSecond ?? 0

/**
 * Returns the minimum and maximum gap in pixels between the two boxes at which a target to the right of the attacker is
 * hit.
 */
function getHitGapRange(attacker, target, { state = {}, ...options } = {}) {
  const [source] = getThreatSources(target, [createUnit(1, attacker, ENEMY_POSITION, state)], options)
  const contactX = ENEMY_POSITION[0] + getUnitType(attacker).box[2] + 1 + getUnitType(target).box[0]
  const hitGaps = [...Array(500).keys()].filter((gap) => canHit(source, [contactX + gap, ENEMY_POSITION[1]]))
  return [hitGaps[0], hitGaps.at(-1)]
}

describe('range', () => {
  it.each([
    ['marine', 'zergling', 128],
    ['marine', 'ultralisk', 128],
    ['Photon Cannon', 'marine', 224],
    ['Sunken Colony', 'dragoon', 224],
    ['zealot', 'marine', 15],
  ])('a %s hits a %s at up to %i px between box edges', (attacker, target, expectedRange) => {
    expect(getHitGapRange(attacker, target)).toEqual([0, expectedRange])
  })

  it("of a bunker is that of a marine at the bunker's center, plus 64 px", () => {
    const getRange = (attacker) => getThreatSources('dragoon', [createUnit(1, attacker, ENEMY_POSITION)])[0].range
    expect(getRange('bunker')).toEqual({ ...getRange('marine'), maxRange: 128 + 64 })
  })

  it('is rounded at the corners of the box', () => {
    const [source] = getThreatSources('marine', [createUnit(1, 'marine', ENEMY_POSITION)])
    const corner = [ENEMY_POSITION[0] + 8 + 1 + 8, ENEMY_POSITION[1] + 10 + 1 + 9]
    expect(canHit(source, [corner[0] + 90, corner[1] + 90])).toBe(true)
    expect(canHit(source, [corner[0] + 91, corner[1] + 91])).toBe(false)
  })

  it('excludes the minimum range of a sieged tank', () => {
    expect(getHitGapRange(SIEGED_TANK_NAME, 'zealot')).toEqual([64, 384])
  })

  it.each([
    ['marine', 'U_238_Shells', 'ground', 128, 160],
    ['hydralisk', 'Grooved_Spines', 'air', 128, 160],
    ['dragoon', 'Singularity_Charge', 'ground', 128, 192],
    ['goliath', 'Charon_Boosters', 'air', 160, 256],
    ['goliath', 'Charon_Boosters', 'ground', 192, 192],
    ['bunker', 'U_238_Shells', 'ground', 168, 200],
  ])(
    'of a %s with %s on the %s layer changes from %i to %i when the upgrade completes',
    (attacker, name, layer, rangeBefore, rangeAfter) => {
      const getMaxRange = (frame, slot) =>
        getHitGapRange(attacker, layer === 'air' ? 'wraith' : 'marine', {
          layer,
          frame,
          upgrades: [createUpgrade(slot, name, 500)],
        })[1]
      expect([getMaxRange(499, 1), getMaxRange(500, 1), getMaxRange(500, 0)]).toEqual([
        rangeBefore,
        rangeAfter,
        rangeBefore,
      ])
    },
  )
})

describe('damage per second', () => {
  it.each([
    ['normal damage minus armor', 'marine', 'goliath', toDamagePerSecond(6 - 1, 15)],
    ['50% of explosive damage to a small unit', 'dragoon', 'marine', toDamagePerSecond(10, 30)],
    ['75% of explosive damage to a medium unit', 'dragoon', 'vulture', toDamagePerSecond(15, 30)],
    ['25% of concussive damage to a large unit, after armor', 'vulture', 'goliath', toDamagePerSecond(19 / 4, 30)],
    ['armor to each of two hits', 'zealot', 'goliath', toDamagePerSecond(2 * 7, 22)],
  ])('applies %s', (_, attacker, target, expectedDamagePerSecond) => {
    expect(getDamagePerSecond(attacker, target)).toBeCloseTo(expectedDamagePerSecond)
  })

  it('gives a time to kill based on full damage to shields and reduced damage to hit points', () => {
    const attackCount = 80 / 20 + 100 / (19 / 4)
    expect(180 / getDamagePerSecond('vulture', 'dragoon')).toBeCloseTo((attackCount * 30) / BROOD_WAR.framesPerSecond)
  })

  it("includes the attacker's weapon upgrades and the target's armor upgrades", () => {
    const upgrades = [
      createUpgrade(1, 'Terran_Infantry_Weapons', 0, 3),
      createUpgrade(0, 'Terran_Infantry_Armor', 0, 1),
    ]
    expect(getDamagePerSecond('marine', 'marine', { upgrades })).toBeCloseTo(toDamagePerSecond(6 + 3 - 1, 15))
  })

  it("applies the target's shield upgrades to shield damage only", () => {
    const attackCount = 80 / (20 - 3) + 100 / (19 / 4)
    const damagePerSecond = getDamagePerSecond('vulture', 'dragoon', {
      upgrades: [createUpgrade(0, 'Protoss_Plasma_Shields', 0, 3)],
    })
    expect(180 / damagePerSecond).toBeCloseTo((attackCount * 30) / BROOD_WAR.framesPerSecond)
  })

  it('is at least 0.5 damage per hit', () => {
    const upgrades = [createUpgrade(0, 'Zerg_Carapace', 0, 3), createUpgrade(0, 'Chitinous_Plating')]
    expect(getDamagePerSecond('marine', 'ultralisk', { upgrades })).toBeCloseTo(toDamagePerSecond(0.5, 15))
  })
})

describe('source selection', () => {
  it('assigns each weapon to its own layer', () => {
    const getThreatenedLayers = (type) =>
      ['ground', 'air'].filter((layer) => getDamagePerSecond(type, 'marine', { layer }) > 0)
    expect(['zealot', 'Missile Turret', 'marine', 'medic'].map(getThreatenedLayers)).toEqual([
      ['ground'],
      ['air'],
      ['ground', 'air'],
      [],
    ])
  })

  it('counts a bunker as its passengers and excludes the loaded marines', () => {
    const loadedMarine = createUnit(1, 'marine', ENEMY_POSITION, { flags: COMPLETED | HIDDEN })
    const sources = getThreatSources('marine', [createUnit(1, 'bunker', ENEMY_POSITION), loadedMarine])
    expect(sources.map((source) => source.damagePerSecond)).toEqual([expect.closeTo(toDamagePerSecond(6, 15))])
  })

  it('assigns scarab and interceptor weapons to reavers and carriers, and excludes the scarabs and interceptors', () => {
    expect(getDamagePerSecond('reaver', 'marine')).toBeCloseTo(toDamagePerSecond(100, 60))
    expect(getHitGapRange('reaver', 'marine')).toEqual([0, 256])
    expect(getDamagePerSecond('carrier', 'marine')).toBeGreaterThan(getDamagePerSecond('marine', 'marine'))
    expect(getDamagePerSecond('Protoss_Scarab', 'marine') + getDamagePerSecond('Protoss_Interceptor', 'marine')).toBe(0)
  })

  it('includes a lurker only when burrowed and a hydralisk only when unburrowed', () => {
    const state = { flags: COMPLETED | CLOAKED }
    expect([getDamagePerSecond('lurker', 'marine'), getDamagePerSecond('hydralisk', 'marine', { state })]).toEqual([
      0, 0,
    ])
    expect(getDamagePerSecond('lurker', 'marine', { state })).toBeCloseTo(toDamagePerSecond(20, 37))
    expect(getDamagePerSecond('wraith', 'marine', { state })).toBeGreaterThan(0)
  })

  it('excludes an unfinished building', () => {
    for (const layer of ['ground', 'air', 'detection'])
      expect(getDamagePerSecond('Photon Cannon', 'marine', { layer, state: { flags: 0 } })).toBe(0)
  })

  it('includes a unit from its birth frame until its death frame, at its interpolated position', () => {
    const units = [
      createUnit(1, 'marine', [100, 100], {
        birthFrame: 100,
        death: 300,
        keyframes: [{ frame: 200, position: [500, 100] }],
      }),
    ]
    const getSourcePositions = (frame) => getThreatSources('marine', units, { frame }).map(({ position }) => position)
    expect([99, 150, 299, 300].map(getSourcePositions)).toEqual([[], [[300, 100]], [[500, 100]], []])
  })

  it('excludes allies and observers, and includes every other team', () => {
    const units = [0, 1, 2, 3, 4].map((slot) => createUnit(slot, 'marine', ENEMY_POSITION))
    const players = [{ team: 0 }, { team: 0 }, { team: 1 }, { team: 2 }, { team: 3, observer: true }]
    expect(getThreatSources('marine', units, { players }).map(({ unit }) => unit)).toEqual([2, 3])
  })

  it('includes a worker only when it is away from its town halls', () => {
    const units = [
      createUnit(1, 'nexus', ENEMY_POSITION),
      createUnit(1, 'probe', [1100, 1000]),
      createUnit(1, 'probe', [1500, 1000]),
    ]
    expect(getThreatSources('marine', units).map(({ unit }) => unit)).toEqual([2])
  })

  it('includes what-if units and treats a what-if lurker as burrowed', () => {
    const whatIf = [SIEGED_TANK_NAME, 'lurker'].map((name) => ({
      type: getUnitType(name).id,
      position: ENEMY_POSITION,
    }))
    expect(getThreatSources('marine', [], { whatIf }).map(({ unit, type }) => [unit, type])).toEqual([
      [null, 30],
      [null, 103],
    ])
  })
})

describe('mines', () => {
  const state = { flags: COMPLETED | CLOAKED }

  it('deal the damage of one detonation per crossing', () => {
    const crossingPixels = 2 * 96
    const crossingSeconds = crossingPixels / getUnitType('goliath').speed / BROOD_WAR.framesPerSecond
    expect(getDamagePerSecond('Terran_Vulture_Spider_Mine', 'goliath', { state }) * crossingSeconds).toBeCloseTo(
      125 - 1,
      0,
    )
  })

  it.each(['zergling', 'ultralisk'])('trigger on the center of a %s in a square of 192 px', (target) => {
    const [source] = getThreatSources(target, [createUnit(1, 'Spider Mine', ENEMY_POSITION, state)])
    const isHit = ([dx, dy]) => canHit(source, [ENEMY_POSITION[0] + dx, ENEMY_POSITION[1] + dy])
    expect(
      [
        [95, 95],
        [-95, 95],
        [95, 0],
      ].map(isHit),
    ).toEqual([true, true, true])
    expect(
      [
        [97, 0],
        [0, -97],
      ].map(isHit),
    ).toEqual([false, false])
  })

  it('ignore hovering and flying units, and hit cloaked units', () => {
    const damagesPerSecond = [['vulture'], ['probe'], ['archon'], ['wraith', 'air'], ['Dark Templar']].map(
      ([target, layer]) => getDamagePerSecond('Terran_Vulture_Spider_Mine', target, { state, layer }),
    )
    expect(damagesPerSecond.map((damagePerSecond) => damagePerSecond > 0)).toEqual([false, false, false, false, true])
  })
})

describe('detection', () => {
  it('has a range of 7 tiles for buildings and the sight range for units', () => {
    const getDetectionRange = (type, upgrades = []) =>
      getHitGapRange(type, 'Dark Templar', { layer: 'detection', upgrades })[1]
    expect(['Missile Turret', 'Photon Cannon', 'Spore Colony'].map((type) => getDetectionRange(type))).toEqual([
      224, 224, 224,
    ])
    expect([getDetectionRange('observer'), getDetectionRange('observer', [createUpgrade(1, 'Sensor_Array')])]).toEqual([
      288, 352,
    ])
  })

  it('is required to hit a cloaked unit', () => {
    const tank = createUnit(1, SIEGED_TANK_NAME, ENEMY_POSITION)
    expect(getThreatSources('Dark Templar', [tank])).toEqual([])
    const [source] = getThreatSources('Dark Templar', [tank, createUnit(1, 'Missile Turret', [1300, 1000])])
    expect([canHit(source, [1250, 1000]), canHit(source, [750, 1000])]).toEqual([true, false])
  })
})

it("defaults the target to a typical unit of the player's race", () => {
  const model = new ThreatModel(
    createMatch([], { players: [{ race: 'Terran' }, { race: 'Protoss' }, { race: 'Zerg' }] }),
  )
  const getTargetLabels = (layer) => [0, 1, 2].map((player) => model.getTargetType({ frame: 0, player, layer }).label)
  expect(getTargetLabels('ground')).toEqual(['Marine', 'Zealot', 'Zergling'])
  expect(getTargetLabels('air')).toEqual(['Dropship', 'Shuttle', 'Overlord'])
})

it.each([
  [{ player: 5 }, 'no player in slot 5'],
  [{ unit: 999 }, 'no unit type 999'],
  [{ view: 'known', memoryHalfLife: 0 }, 'half-life must be above 0'],
])('throws an InputError for the query %o', (fields, expectedMessage) => {
  const computeField = () =>
    new ThreatModel(createMatch([])).computeField({ frame: 0, player: 0, layer: 'ground', ...fields })
  expect(computeField).toThrow(InputError)
  expect(computeField).toThrow(expectedMessage)
})
