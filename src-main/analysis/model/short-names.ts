import type { UnitType } from './rules.ts'
import { hasTrait, getBaseLabel } from './unit-types.ts'

/** Overrides by label, for types whose default abbreviation would be misleading or ambiguous within a race. */
const SHORT_NAMES: Record<string, string> = {
  Marine: 'M',
  Marauder: 'Mr',
  Medivac: 'Md',
  Hellbat: 'Hb',
  Stalker: 'S',
  Colossus: 'C',
  Roach: 'R',
  Baneling: 'B',
  Queen: 'Q',
  Overseer: 'Os',
  'Orbital Command': 'Orbital',
  'Planetary Fortress': 'PF',
  'Warp Gate': 'Gate',
  'Robotics Bay': 'Bay',
  'Creep Tumor': '',
  Zergling: 'z',
  Zealot: 'Z',
  Dragoon: 'D',
  Hydralisk: 'H',
  Vulture: 'V',
  'Siege Tank': 'T',
  'Tank (sieged)': 'T',
  Battlecruiser: 'BC',
  Dropship: 'Ds',
  Devourer: 'Dv',
  Defiler: 'Df',
  Arbiter: 'Ab',
  'Science Vessel': 'SV',
  'Command Center': 'CC',
  Barracks: 'Rax',
  'Supply Depot': 'Depot',
  'Engineering Bay': 'E-bay',
  'Missile Turret': 'Turret',
  'Machine Shop': 'Shop',
  'Control Tower': 'Tower',
  'Spawning Pool': 'Pool',
  'Hydralisk Den': 'Den',
  'Evolution Chamber': 'Evo',
  Hatchery: 'Hatch',
  'Photon Cannon': 'Cannon',
  'Cybernetics Core': 'Core',
  'Templar Archives': 'Archives',
  'Robotics Facility': 'Robo',
  'Robotics Support Bay': 'Bay',
  'Shield Battery': 'Battery',
  Gateway: 'Gate',
  Assimilator: 'Gas',
  Extractor: 'Gas',
  Refinery: 'Gas',
}

/** Returns one word for a building, and one or two letters for a unit. */
export function getShortName(type: UnitType): string {
  const label = getBaseLabel(type)
  const words = label.split(' ')
  const overrideKey = [type.label, label].find((name) => Object.hasOwn(SHORT_NAMES, name))
  if (overrideKey) return SHORT_NAMES[overrideKey]
  if (hasTrait(type, 'addon') && words.length > 1 && /(Lab|Reactor)$/.test(label)) return words[words.length - 1]
  if (hasTrait(type, 'building')) return words[0]
  return words.length > 1 ? `${words[0][0]}${words[1][0]}` : words[0].slice(0, 2)
}
