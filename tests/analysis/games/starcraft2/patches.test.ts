import { createHash } from 'node:crypto'
import { describe, expect, it } from 'vitest'
import { writeReplay } from '../../../../scripts/starcraft2-writer/write-replay.ts'
import { GameAnalysis } from '../../../../src-main/analysis/game-analysis.ts'
import { getGameRules, getWallRules, readGame } from '../../../../src-main/analysis/games/registry.ts'
import { findTypeByName, findUpgradeByName } from '../../../../src-main/analysis/games/starcraft2/rules.ts'
import { formatClock } from '../../../../src-main/analysis/model/clock.ts'
import { listGameWarnings } from '../../../../src-main/analysis/model/game-warnings.ts'
import { applyUpgrades } from '../../../../src-main/analysis/model/upgrades.ts'
import { computeDamagePerSecond } from '../../../../src-main/analysis/combat/damage.ts'
import { canHit } from '../../../../src-main/analysis/threat/threat-source.ts'
import { resolveFrame } from '../../../../src-main/operations/requests/resolve-input.ts'
import { hasSharedData, listSharedFiles, readSharedFile } from '../../../support/shared-data.ts'
import {
  createBornEvent,
  createCommandEvent,
  createReplaySpec,
  createSelectionEvent,
  createTypeChangeEvent,
  MAP_FILE,
} from './fixtures.ts'

const getRules = (version) => getGameRules({ game: 'starcraft2', version })
const getType = (version, name) => findTypeByName(name, getRules(version))

// The expected values are those of each patch's catalogs in SC2Mapster/SC2GameData.
it.each([
  ['5.0.14.94137', 'Disruptor', { hp: 100, shields: 100, groundWeapon: { damage: 100, shieldBonus: 100 } }],
  ['5.0.13.92440', 'Disruptor', { groundWeapon: { damage: 145, shieldBonus: 55 } }],
  ['5.0.15.96516', 'SporeCrawler', { airWeapon: { damage: 20, bonusAgainst: { Biological: 10 } } }],
  ['5.0.16.97563', 'SporeCrawler', { airWeapon: { damage: 20, bonusAgainst: { Biological: 15 } } }],
  ['2.1.4.32283', 'SporeCrawler', { airWeapon: { damage: 15, bonusAgainst: { Biological: 30 } } }],
  ['5.0.14.94137', 'Tempest', { airWeapon: { maxRange: 13 * 32 } }],
  ['4.12.0.80188', 'Tempest', { airWeapon: { maxRange: 14 * 32 } }],
  ['5.0.14.94137', 'Immortal', { groundWeapon: { cooldown: 1.6 * 16 } }],
  ['5.0.8.86383', 'Immortal', { groundWeapon: { cooldown: 1.45 * 16 } }],
  ['5.0.14.94137', 'Mothership', { groundWeapon: { hits: 4 } }],
  ['5.0.8.86383', 'Mothership', { groundWeapon: { hits: 6 } }],
  ['5.0.14.94137', 'WidowMineBurrowed', { groundWeapon: { damage: 125, shieldBonus: 35 } }],
  ['5.0.14.94137', 'LiberatorAG', { groundWeapon: { zoneRadius: 5 * 32 } }],
  // The Cyclone's radius is a quarter of a cell larger than its collision box.
  ['5.0.14.94137', 'Cyclone', { groundWeapon: { maxRange: (7.5 + 0.25) * 32 } }],
  // These are from the catalogs in Talv/sc2-data-trigger, and from patch notes.
  ['4.4.0.65895', 'Marauder', { groundWeapon: { damage: 10, hits: 1 } }],
  ['4.2.0.62347', 'Marauder', { groundWeapon: { damage: 5, hits: 2 } }],
  ['5.0.11.89720', 'Raven', { gas: 150, buildFrames: 768 }],
  ['3.16.0.55505', 'Adept', { hp: 70 }],
  ['3.3.0.42932', 'SiegeTankSieged', { hp: 160, groundWeapon: { damage: 35, bonusAgainst: { Armored: 15 } } }],
  ['2.1.4.32283', 'SwarmHostMP', { minerals: 200, gas: 100, supply: 3 }],
])('in %s, gives %s the numbers of that patch', (version, name, expected) => {
  expect(getType(version, name)).toMatchObject(expected)
})

it.each([
  ['5.0.12.91115', 'WIDOWMINEBURROWED', 1.75],
  ['5.0.13.92440', 'WIDOWMINEBURROWED', 1.5],
  ['4.7.0.70154', 'THOR', 0.6],
  ['5.0.13.92440', 'DISRUPTOR', 1.375],
  ['5.0.15.95299', 'DISRUPTOR', 1.5],
])('in %s, gives %s a splash radius of %f', (version, name, radius) => {
  expect(getRules(version).combat.splash[name].rings.map(([pixels]) => pixels / 32)).toEqual([radius])
})

it.each([
  [42932, true],
  [62848, true],
  [65895, false],
  [86383, false],
  [89720, true],
  [97563, false],
  [199999, true],
])('states whether the unit statistics of build %i are estimated', (build, isEstimated) => {
  const { info } = readGame(writeReplay({ ...createReplaySpec(), build }))
  expect(info.unitStatsSource).toBe(isEstimated ? 'estimated' : undefined)
  expect(listGameWarnings(info).some(({ code }) => code === 'warning.estimatedUnitStats')).toBe(isEstimated)
})

it.each([
  ['Zealot', 125 - 1 + 35],
  ['Probe', 125 + 20],
  ['Marine', 125],
])("adds a Widow Mine's bonus to a hit on a %s up to its shields", (name, expectedDamage) => {
  const rules = getRules('5.0.14.94137')
  const [mine, target] = ['WidowMineBurrowed', name].map((typeName) => findTypeByName(typeName, rules))
  expect(computeDamagePerSecond(rules, mine, mine.groundWeapon, { ...target, speed: 0 })).toBe(expectedDamage)
})

it.each([
  ['Marine', 'ShieldWall', { hp: 55 }],
  ['Bunker', 'TerranBuildingArmor', { armor: 3 }],
])('changes %s with the upgrade %s', (name, upgradeName, expected) => {
  const levels = new Map([[findUpgradeByName(upgradeName).upgrade, 1]])
  expect(applyUpgrades(getRules(), getType(undefined, name), levels)).toMatchObject(expected)
})

it("limits a Liberator's threat to the zone that it was ordered to cover", () => {
  const spec = createReplaySpec(
    [createBornEvent(10, 3, 'Liberator', 1, 20, 30), createTypeChangeEvent(200, 3, 'LiberatorAG')],
    [createSelectionEvent(100, 3), createCommandEvent(110, 20.5, 35, { ability: 600, commandIndex: 0 })],
  )
  const { threat } = new GameAnalysis(writeReplay(spec), {}, MAP_FILE)
  const [source] = threat.getSources({ frame: 300, player: 2, layer: 'ground', unit: findTypeByName('Zergling').id })
  expect([26, 29, 31, 39.5, 41].map((y) => canHit(source, [20.5 * 32, (64 - y) * 32]))).toEqual([
    false,
    false,
    true,
    true,
    false,
  ])
})

describe('clock', () => {
  const hashDataMod = (name) => createHash('sha256').update(`Standard Data: ${name}.SC2Mod`).digest('hex')

  it.each([
    [26825, [], 960],
    [97425, [], 1344],
    [97425, ['Liberty', 'Swarm'], 960],
    [97425, ['Liberty'], 960],
    [38215, ['Liberty', 'Swarm', 'Void'], 1344],
  ])('of build %i with the data mods %j shows 1:00 at loop %i', (build, mods, frame) => {
    const { info } = readGame(writeReplay({ ...createReplaySpec(), build, dependencyHashes: mods.map(hashDataMod) }))
    const rules = getGameRules(info)
    expect([frame - 1, frame].map((loop) => formatClock(rules, loop))).toEqual(['0:59', '1:00'])
    expect(resolveFrame({ info, rules }, { seconds: 60 })).toBe(frame)
  })
})

describe.skipIf(!hasSharedData)('real replays', () => {
  const files = listSharedFiles('starcraft2/replays').filter((file) =>
    /^(2\.0\.11|3\.[03]\.|5\.0\.1[56]).*Replay$/.test(file),
  )

  it.each(files)('%s starts with the workers and the supply that its rules state', (file) => {
    const { info, replay } = readGame(readSharedFile(`starcraft2/replays/${file}`))
    const { slot } = info.players[0]
    const types = replay.tracker.flatMap(({ kind, loop, player, name }) =>
      kind === 'born' && loop === 0 && player === slot ? (findTypeByName(name, getGameRules(info)) ?? []) : [],
    )
    const { statistics } = replay.tracker.find(({ kind, player }) => kind === 'stats' && player === slot)
    expect(getWallRules(info).economy.initialWorkerCount).toBe(
      types.filter(({ traits }) => traits.includes('worker')).length,
    )
    expect(types.reduce((sum, { supplyProvided }) => sum + supplyProvided, 0)).toBe(statistics.supplyProvided)
  })
})
