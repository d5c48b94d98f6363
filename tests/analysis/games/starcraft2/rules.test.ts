import { describe, expect, it } from 'vitest'
import { hasTrait, findUnitType } from '../../../../src-main/analysis/model/unit-types.ts'
import { applyUpgrades } from '../../../../src-main/analysis/model/upgrades.ts'
import { findUpgradeByName, getStarCraft2Rules } from '../../../../src-main/analysis/games/starcraft2/rules.ts'
import { computeDamagePerSecond, getUsableWeapon } from '../../../../src-main/analysis/combat/damage.ts'
import { COMPLETED } from '../../../../src-main/analysis/tracking/unit-tracks.ts'
import { hasSharedData } from '../../../support/shared-data.ts'
import { readExpectedData } from './samples.ts'

const STARCRAFT_2 = getStarCraft2Rules({ version: '5.0.10.89165' })
const getType = (name) => findUnitType(STARCRAFT_2, name)
const getUpgradedType = (name, ...upgrades) =>
  applyUpgrades(
    STARCRAFT_2,
    getType(name),
    new Map(upgrades.map(findUpgradeByName).map(({ upgrade, level }) => [upgrade, level])),
  )

describe.skipIf(!hasSharedData)('engine unit data', () => {
  it('matches the botId and python-sc2 name of every player type except the two substitutes', () => {
    const ids = new Map(readExpectedData('unit-facts.json').units.map(({ name, id }) => [name.toUpperCase(), id]))
    const mismatches = STARCRAFT_2.units.filter(({ race, name, botId }) => race && ids.get(name) !== botId)
    expect(mismatches.map(({ name }) => name)).toEqual(['EGG', 'RAVAGERCOCOON'])
  })

  // The dump is of 5.0.11, whose catalogs are not published.
  it("matches the engine's costs, armor, speed and weapons in the patch before the dump or the one after it", () => {
    const listDifferences = (version) =>
      readExpectedData('unit-facts.json').units.flatMap((row) => {
        const type = getStarCraft2Rules({ version }).units.find(
          ({ name, traits }) => name === row.name.toUpperCase() && traits.includes('playable'),
        )
        if (!type) return []
        const pairs = {
          minerals: row.minerals,
          gas: row.gas,
          armor: row.armor,
          speed: row.speed * 2,
          sight: row.sight * 32,
        }
        const fields = Object.keys(pairs).filter((field) => Math.abs(type[field] - pairs[field]) > 0.01)
        for (const layer of ['ground', 'air']) {
          const expected = row.weapons.find(({ targets }) => targets === layer || targets === 'any')
          const weapon = type[`${layer}Weapon`]
          const damagePerLoop = weapon && (weapon.damage * weapon.hits) / weapon.cooldown
          if (
            expected &&
            !(Math.abs(damagePerLoop - (expected.damage * expected.attacks) / expected.cooldown / 16) < 0.01)
          )
            fields.push(layer)
        }
        return fields.map((field) => `${type.name}.${field}`)
      })
    const [before, after] = ['5.0.10.89165', '5.0.12.91115'].map(listDifferences)
    // The dump lists the Battlecruiser's ground damage for both layers, and both patches changed the Brood Lord's speed.
    expect(before.filter((difference) => after.includes(difference))).toEqual(['BATTLECRUISER.air', 'BROODLORD.speed'])
  })

  it('has a ground weapon supplied for every attacker that lacks one in the dump', () => {
    expect(readExpectedData('unit-facts.json').weaponsMissing.filter((name) => !getType(name).groundWeapon)).toEqual([])
  })
})

it.each([
  ['marine', 'MARINE'],
  ['Siege Tank', 'SIEGETANK'],
  ['SiegeTankSieged', 'SIEGETANKSIEGED'],
  ['tank', 'SIEGETANK'],
  ['depot', 'SUPPLYDEPOT'],
  ['hellbat', 'HELLIONTANK'],
  ['lurker', 'LURKERMP'],
])('resolves "%s" to %s', (input, name) => {
  expect(getType(input).name).toBe(name)
})

it("measures range from the unit's radius and collision from its inner radius", () => {
  const { box, groundWeapon } = getType('stalker')
  expect([box[0] + box[2] + 1, box[0] + groundWeapon.maxRange]).toEqual([32, 6.625 * 32])
})

it.each([
  ['Immortal', 'Marine', 20],
  ['Immortal', 'Roach', 20 + 30 - 1],
  ['Hellion', 'Zergling', 8 + 6],
])('applies the bonus damage of %s only if %s has the armor class', (attacker, target, expectedDamage) => {
  const { groundWeapon } = getType(attacker)
  const dps = computeDamagePerSecond(STARCRAFT_2, getType(attacker), groundWeapon, getType(target))
  expect((dps * groundWeapon.cooldown) / 22.4).toBeCloseTo(expectedDamage)
})

const getDamagePerHit = (attacker, target, weapon = attacker.groundWeapon ?? attacker.airWeapon) =>
  (computeDamagePerSecond(STARCRAFT_2, attacker, weapon, target) * weapon.cooldown) / 22.4 / weapon.hits

// The expected values are from the upgrade catalog of 5.0.10.
it.each([
  ['Immortal', 'ProtossGroundWeaponsLevel3', 'Roach', 26 + 39 - 1],
  ['Immortal', 'ProtossGroundWeaponsLevel3', 'Marine', 26],
  ['Marauder', 'TerranInfantryWeaponsLevel2', 'Roach', 12 + 12 - 1],
  ['SiegeTankSieged', 'TerranVehicleWeaponsLevel3', 'Roach', 52 + 33 - 1],
  ['Phoenix', 'ProtossAirWeaponsLevel3', 'Mutalisk', 8 + 5],
  ['VikingFighter', 'TerranShipWeaponsLevel3', 'Overlord', 13 + 4],
  ['Hellion', 'HighCapacityBarrels', 'Zergling', 8 + 11],
  ['HellionTank', 'HighCapacityBarrels', 'Zergling', 18 + 12],
  ['HellionTank', 'HighCapacityBarrels', 'Roach', 18 - 1],
  ['HellionTank', 'TerranVehicleWeaponsLevel2', 'Zergling', 22 + 2],
  ['Tempest', 'TempestGroundAttackUpgrade', 'SupplyDepot', 40 + 40 - 1],
])('computes the damage per hit of %s with %s against %s', (attacker, upgrade, target, expectedDamage) => {
  expect(getDamagePerHit(getUpgradedType(attacker, upgrade), getType(target))).toBeCloseTo(expectedDamage)
})

it.each(['Archon', 'Pylon'])('subtracts shield upgrades from hits on the shields of %s', (name) => {
  const { hp, shields, armor } = getType(name)
  const hitCount = (hp + shields) / getDamagePerHit(getType('Marine'), getUpgradedType(name, 'ProtossShieldsLevel2'))
  expect(hitCount).toBeCloseTo(shields / (6 - 2) + hp / (6 - armor))
})

it.each([
  ['VikingFighter', 'airWeapon'],
  ['MissileTurret', 'airWeapon'],
  ['Queen', 'airWeapon'],
  ['Roach', 'groundWeapon'],
])('selects for %s its %s against a Colossus, and only a ground weapon against a Stalker', (name, weapon) => {
  const getWeaponAgainst = (target) => getUsableWeapon(getType(name), COMPLETED, getType(target), 'ground')
  expect(getWeaponAgainst('Colossus')).toMatchObject(getType(name)[weapon])
  expect(getWeaponAgainst('Stalker')).toBe(getType(name).groundWeapon)
})

it('applies upgrades to every mode of a type', () => {
  expect(getUpgradedType('SiegeTankSieged', 'TerranVehicleWeaponsLevel3').groundWeapon.damage).toBe(52)
  expect(
    getUpgradedType('LurkerMPBurrowed', 'LurkerRange').groundWeapon.maxRange -
      getType('LurkerMPBurrowed').groundWeapon.maxRange,
  ).toBe(64)
  expect(getUpgradedType('zergling', 'zerglingmovementspeed').speed * (22.4 / 32)).toBeCloseTo(6.58, 1)
  expect(getUpgradedType('RoachWarren', 'ZergGroundArmorsLevel1').armor).toBe(getType('RoachWarren').armor)
})

it('defines builtBy for every building that needs creep or power, except the warp gate', () => {
  const placedBuildings = STARCRAFT_2.units.filter(
    (type) => hasTrait(type, 'needsCreep') || hasTrait(type, 'needsPower'),
  )
  expect(placedBuildings.filter(({ builtBy }) => builtBy === null).map(({ name }) => name)).toEqual(['WARPGATE'])
})
