import { findUnitType } from '../../model/unit-types.ts'
import type { WallRules } from '../../walls/wall-rules.ts'
import { createWallPresets } from '../wall-presets.ts'
import { BROOD_WAR } from './rules.ts'

const getTypeId = (name: string): number => findUnitType(BROOD_WAR, name).id

export const BROOD_WAR_WALL_RULES: WallRules = {
  races: {
    Terran: {
      presets: createWallPresets(BROOD_WAR, {
        'Barracks and depots': { Barracks: 1, 'Supply Depot': 3 },
        'Two barracks': { Barracks: 2, 'Supply Depot': 3 },
        'With a factory': { Barracks: 1, Factory: 1, 'Supply Depot': 2 },
        'With a bunker and a bay': { Barracks: 1, 'Engineering Bay': 1, Bunker: 1, 'Supply Depot': 2 },
      }),
      townHall: getTypeId('Command Center'),
      worker: getTypeId('SCV'),
      refinery: getTypeId('Refinery'),
      supplyProvider: getTypeId('Supply Depot'),
      rusher: getTypeId('Marine'),
    },
    Protoss: {
      presets: createWallPresets(BROOD_WAR, {
        'Gateways, forge, core and pylons': { Gateway: 2, Forge: 1, 'Cybernetics Core': 1, Pylon: 2 },
        'Forge expand': { Gateway: 1, Forge: 1, Pylon: 1 },
        'Gateways and core': { Gateway: 2, 'Cybernetics Core': 1, Pylon: 2 },
        Pylons: { Pylon: 4 },
      }),
      townHall: getTypeId('Nexus'),
      worker: getTypeId('Probe'),
      refinery: getTypeId('Assimilator'),
      supplyProvider: getTypeId('Pylon'),
      rusher: getTypeId('Zealot'),
    },
    Zerg: {
      presets: createWallPresets(BROOD_WAR, {
        'Hatchery, chamber, den and colony': {
          Hatchery: 1,
          'Evolution Chamber': 1,
          'Hydralisk Den': 1,
          'Creep Colony': 1,
        },
        'Without a hatchery': { 'Evolution Chamber': 2, 'Hydralisk Den': 1, 'Creep Colony': 1 },
      }),
      townHall: getTypeId('Hatchery'),
      worker: getTypeId('Drone'),
      refinery: getTypeId('Extractor'),
      supplyProvider: getTypeId('Overlord'),
      rusher: getTypeId('Zergling'),
    },
  },
  gateTypes: ['Barracks', 'Factory', 'Starport', 'Engineering Bay'].map(getTypeId),
  spawnsTowardRally: false,
  exitUnitType: getTypeId('Terran_Siege_Tank_Tank_Mode'),
  doorWidth: 64,
  cliffCrossingTypes: [],
  rangedUnitType: getTypeId('Dragoon'),
  resourceClearance: 3,
  power: { source: getTypeId('Pylon'), ...BROOD_WAR.combat.powerField },
  creep: { radii: [320, 200], radiiByType: {}, needsBuildableBelow: true },
  originalTypeByType: {},
  addon: {
    offset: [4, 1],
    reservedTypeByParent: {
      [getTypeId('Factory')]: getTypeId('Machine Shop'),
      [getTypeId('Starport')]: getTypeId('Control Tower'),
    },
  },
  economy: { initialWorkerCount: 4, initialMinerals: 50, incomePerWorkerFrame: 0.045, openingWorkerCount: 9 },
}
