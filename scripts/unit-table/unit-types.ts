import { type Trait, type UnitType, type Weapon, RACES } from '../../src-main/analysis/model/rules.ts'
import type { UnitRecord, WeaponRecord } from './source-data.ts'

const BUILDING_DETECTION_RANGE_PIXELS = 7 * 32

const DAMAGE_MULTIPLIERS: Record<string, Weapon['factorAgainst']> = {
  Concussive: { Medium: 0.5, Large: 0.25 },
  Explosive: { Small: 0.5, Medium: 0.75 },
}

const COPIED_TRAITS: readonly Trait[] = [
  'building',
  'townHall',
  'addon',
  'refinery',
  'canLift',
  'spreadsCreep',
  'needsCreep',
  'needsPower',
  'critter',
  'worker',
  'flyer',
  'detector',
  'cloaked',
  'canCloak',
  'canBurrow',
  'twoPerEgg',
  'invincible',
]

/** Traits missing from the source data, each with a pattern for the unit names that have it. */
const DERIVED_TRAITS: readonly [Trait, RegExp][] = [
  ['givesPower', /^Protoss_Pylon$/],
  ['mineral', /^Resource_Mineral/],
  ['geyser', /^Resource_Vespene/],
  ['transport', /_(Dropship|Shuttle|Overlord)$/],
  ['attacksOnlyBurrowed', /^Zerg_Lurker$/],
  ['suicide', /_(Scourge|Infested_Terran|Spider_Mine)$/],
  ['mine', /_Spider_Mine$/],
  ['hovers', /_(SCV|Probe|Drone|Vulture|Archon)$/],
  ['egg', /_(Larva|Egg|Cocoon)$/],
  ['accessory', /(?<!Missile)_Turret$|_(Scarab|Interceptor|Nuclear_Missile)$|^Spell_/],
]

const LABELS: Record<string, string> = {
  Terran_Siege_Tank_Tank_Mode: 'Siege Tank',
  Terran_Siege_Tank_Siege_Mode: 'Tank (sieged)',
  Terran_Vulture_Spider_Mine: 'Spider Mine',
  Zerg_Queens_Nest: "Queen's Nest",
}

/**
 * Effective weapons that differ from the unit's own record: `sourceUnit` names the unit whose weapon is used, and the
 * other fields override it. A Bunker is modeled as four Marines, and a Carrier as eight Interceptors that each attack
 * about every 37 frames.
 */
const WEAPON_OVERRIDES: Record<string, Partial<Weapon> & { sourceUnit?: string }> = {
  // A loaded Marine stands at the Bunker's center and has 64 px more range.
  Terran_Bunker: { sourceUnit: 'Terran_Marine', hits: 4, maxRange: 128 + 64, shooterBox: [8, 9, 8, 10] },
  Protoss_Carrier: { sourceUnit: 'Protoss_Interceptor', hits: 8, cooldown: 37, maxRange: 256 },
  Protoss_Reaver: { sourceUnit: 'Protoss_Scarab', cooldown: 60, maxRange: 256 },
  Terran_Vulture_Spider_Mine: { maxRange: 96, hasSquareRange: true },
  // The third hit applies only to large targets.
  Terran_Firebat: { hits: 2 },
}

function toWeapon(record: WeaponRecord | null, hits: number, overrides: Partial<Weapon>): Weapon | null {
  return (
    record && {
      damage: record.damage,
      damagePerUpgrade: record.bonusPerUpgrade,
      hits: record.factor * Math.max(1, hits),
      cooldown: record.cooldown,
      minRange: record.minRange,
      maxRange: record.maxRange,
      factorAgainst: DAMAGE_MULTIPLIERS[record.damageType] ?? {},
      ...overrides,
    }
  )
}

function deriveTraits({ name, traits }: UnitRecord): Trait[] {
  const result = COPIED_TRAITS.filter((trait) => traits.includes(trait))
  for (const [trait, namePattern] of DERIVED_TRAITS) {
    if (namePattern.test(name) && !(trait === 'egg' && name.startsWith('Special'))) result.push(trait)
  }
  if (
    RACES.some((race) => name.startsWith(`${race}_`)) &&
    name !== 'Terran_Civilian' &&
    !result.includes('accessory')
  ) {
    result.push('playable')
  }
  return result
}

export function deriveUnitTypes(records: readonly UnitRecord[]): UnitType[] {
  const recordByName = new Map(records.map((record) => [record.name, record]))
  return records.map((record) => {
    const { id, name, minerals, gas, buildFrames, supply, supplyProvided, hp, shields, armor, speed, sight } = record
    const { sourceUnit = name, ...overrides } = WEAPON_OVERRIDES[name] ?? {}
    const weaponRecord = recordByName.get(sourceUnit) ?? record
    const traits = deriveTraits(record)
    const detection = traits.includes('building') ? BUILDING_DETECTION_RANGE_PIXELS : sight
    return {
      id,
      name,
      label: LABELS[name] ?? name.split('_').slice(1).join(' '),
      race: RACES.find((race) => race === record.race) ?? null,
      traits,
      minerals,
      gas,
      buildFrames,
      supply,
      supplyProvided,
      hp,
      shields,
      armor,
      armorClasses: [record.size],
      speed,
      sight,
      detection: traits.includes('detector') ? detection : 0,
      tiles: record.tiles,
      box: record.box,
      builtBy: recordByName.get(record.builtBy)?.id ?? null,
      requires: record.requires.flatMap((required) => recordByName.get(required)?.id ?? []),
      groundWeapon: toWeapon(weaponRecord.groundWeapon, weaponRecord.groundHits, overrides),
      airWeapon: toWeapon(weaponRecord.airWeapon, weaponRecord.airHits, overrides),
    }
  })
}
