import type { UnitType, UpgradeEffect } from '../../src-main/analysis/model/rules.ts'

const INFANTRY = 'Marine Firebat Ghost'
const VEHICLES = 'Vulture Goliath Tank_Mode Siege_Mode'
const SHIPS = 'Wraith Valkyrie Battlecruiser'
const ZERG_MELEE = 'Zergling Ultralisk Broodling'
const ZERG_MISSILE = 'Hydralisk Lurker'
const ZERG_FLYERS = 'Mutalisk Guardian Devourer'
const PROTOSS_GROUND = 'Zealot Dragoon Dark_Templar Protoss_Archon'
const PROTOSS_AIR = 'Scout Corsair Carrier Arbiter'

/** Returns the stat changes of each upgrade, keyed by upgrade name. */
export function deriveUpgradeEffects(units: readonly UnitType[]): Record<string, UpgradeEffect[]> {
  const findTypeBySuffix = (suffix: string): UnitType => {
    const type = units.find(({ name, traits }) => traits.includes('playable') && `_${name}`.endsWith(`_${suffix}`))
    if (!type) throw new Error(`No playable unit type has a name ending in ${suffix}`)
    return type
  }
  const createStatEffects = (stat: UpgradeEffect['stat'], add: number, names: string): UpgradeEffect[] => [
    { types: names.split(' ').map((name) => findTypeBySuffix(name).id), stat, add },
  ]
  const createRangeEffects = (add: number, names: string): UpgradeEffect[] => [
    ...createStatEffects('groundRange', add, names),
    ...createStatEffects('airRange', add, names),
  ]
  const createSpeedEffects = (name: string, upgradedSpeed = findTypeBySuffix(name).speed * 1.5): UpgradeEffect[] =>
    createStatEffects('speed', +(upgradedSpeed - findTypeBySuffix(name).speed).toFixed(3), name)

  return {
    Terran_Infantry_Armor: createStatEffects('armor', 1, `${INFANTRY} Medic SCV`),
    Terran_Vehicle_Plating: createStatEffects('armor', 1, VEHICLES),
    Terran_Ship_Plating: createStatEffects('armor', 1, `${SHIPS} Dropship Science_Vessel`),
    Zerg_Carapace: createStatEffects('armor', 1, `${ZERG_MELEE} ${ZERG_MISSILE} Drone Defiler Infested_Terran`),
    Zerg_Flyer_Carapace: createStatEffects('armor', 1, `${ZERG_FLYERS} Overlord Queen Scourge`),
    Protoss_Ground_Armor: createStatEffects('armor', 1, `${PROTOSS_GROUND} Probe High_Templar Dark_Archon Reaver`),
    Protoss_Air_Armor: createStatEffects('armor', 1, `${PROTOSS_AIR} Shuttle Observer`),
    Chitinous_Plating: createStatEffects('armor', 2, 'Ultralisk'),
    Protoss_Plasma_Shields: [
      { types: units.filter(({ shields }) => shields > 0).map(({ id }) => id), stat: 'shieldArmor', add: 1 },
    ],

    Terran_Infantry_Weapons: createStatEffects('weaponLevel', 1, `${INFANTRY} Bunker`),
    Terran_Vehicle_Weapons: createStatEffects('weaponLevel', 1, VEHICLES),
    Terran_Ship_Weapons: createStatEffects('weaponLevel', 1, SHIPS),
    Zerg_Melee_Attacks: createStatEffects('weaponLevel', 1, ZERG_MELEE),
    Zerg_Missile_Attacks: createStatEffects('weaponLevel', 1, ZERG_MISSILE),
    Zerg_Flyer_Attacks: createStatEffects('weaponLevel', 1, ZERG_FLYERS),
    Protoss_Ground_Weapons: createStatEffects('weaponLevel', 1, PROTOSS_GROUND),
    Protoss_Air_Weapons: createStatEffects('weaponLevel', 1, PROTOSS_AIR),
    Scarab_Damage: createStatEffects('weaponLevel', 1, 'Reaver'),
    Adrenal_Glands: createStatEffects('cooldown', -2, 'Zergling'),

    U_238_Shells: createRangeEffects(32, 'Marine Bunker'),
    Grooved_Spines: createRangeEffects(32, 'Hydralisk'),
    Singularity_Charge: createRangeEffects(64, 'Dragoon'),
    Charon_Boosters: createStatEffects('airRange', 96, 'Goliath'),

    Ion_Thrusters: createSpeedEffects('Vulture'),
    Metabolic_Boost: createSpeedEffects('Zergling'),
    Muscular_Augments: createSpeedEffects('Hydralisk'),
    Anabolic_Synthesis: createSpeedEffects('Ultralisk'),
    Leg_Enhancements: createSpeedEffects('Zealot'),
    Gravitic_Drive: createSpeedEffects('Shuttle'),
    Gravitic_Boosters: createSpeedEffects('Observer'),
    Pneumatized_Carapace: createSpeedEffects('Overlord', 3.33),
    Gravitic_Thrusters: createSpeedEffects('Scout', 6.67),

    Ocular_Implants: createStatEffects('sight', 64, 'Ghost'),
    Antennae: createStatEffects('sight', 64, 'Overlord'),
    Sensor_Array: createStatEffects('sight', 64, 'Observer'),
    Apial_Sensors: createStatEffects('sight', 64, 'Scout'),
  }
}
