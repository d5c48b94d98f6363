import { memoizeByObject } from '../../memoize-by-object.ts'
import { findUnitType } from '../../model/unit-types.ts'
import { TILE_SIZE } from '../../grid/coordinates.ts'
import type { WallRules } from '../../walls/wall-rules.ts'
import type { GameVersion } from '../game-adapter.ts'
import { createWallPresets } from '../wall-presets.ts'
import { findPatch, getPatchRules, STARCRAFT_2, type PatchChanges } from './rules.ts'

const getTypeId = (name: string): number => findUnitType(STARCRAFT_2, name).id

const COMMON_WALL_RULES: Omit<WallRules, 'economy'> = {
  races: {
    Terran: {
      presets: createWallPresets(STARCRAFT_2, {
        'Barracks and depots': { Barracks: 1, SupplyDepot: 3 },
        Depots: { SupplyDepot: 4 },
        'With a factory': { Barracks: 1, Factory: 1, SupplyDepot: 2 },
        'With a bunker and a bay': { Barracks: 1, EngineeringBay: 1, Bunker: 1, SupplyDepot: 2 },
      }),
      townHall: getTypeId('CommandCenter'),
      worker: getTypeId('SCV'),
      refinery: getTypeId('Refinery'),
      supplyProvider: getTypeId('SupplyDepot'),
      rusher: getTypeId('Marine'),
    },
    Protoss: {
      presets: createWallPresets(STARCRAFT_2, {
        'Gateways, core and pylons': { Gateway: 2, CyberneticsCore: 1, Pylon: 2 },
        'With a stargate and a battery': { Gateway: 1, CyberneticsCore: 1, Stargate: 1, ShieldBattery: 1, Pylon: 1 },
        'Forge expand': { Gateway: 1, Forge: 1, CyberneticsCore: 1, PhotonCannon: 1, Pylon: 1 },
      }),
      townHall: getTypeId('Nexus'),
      worker: getTypeId('Probe'),
      refinery: getTypeId('Assimilator'),
      supplyProvider: getTypeId('Pylon'),
      rusher: getTypeId('Zealot'),
    },
    Zerg: {
      presets: createWallPresets(STARCRAFT_2, {
        'Chambers, warren and crawler': { EvolutionChamber: 2, RoachWarren: 1, SpineCrawler: 1 },
        'With a baneling nest': { EvolutionChamber: 2, BanelingNest: 1, RoachWarren: 1 },
      }),
      townHall: getTypeId('Hatchery'),
      worker: getTypeId('Drone'),
      refinery: getTypeId('Extractor'),
      supplyProvider: getTypeId('Overlord'),
      rusher: getTypeId('Zergling'),
    },
  },
  gateTypes: [getTypeId('SupplyDepot')],
  spawnsTowardRally: true,
  exitUnitType: getTypeId('SiegeTank'),
  doorWidth: TILE_SIZE,
  cliffCrossingTypes: Object.keys(STARCRAFT_2.combat.cliffDelayFrames).map(getTypeId),
  rangedUnitType: getTypeId('Stalker'),
  resourceClearance: 3,
  power: { source: getTypeId('Pylon'), ...STARCRAFT_2.combat.powerField },
  creep: {
    radii: [12 * TILE_SIZE, 12 * TILE_SIZE],
    radiiByType: Object.fromEntries(
      ['CreepTumor', 'CreepTumorQueen', 'CreepTumorBurrowed'].map((name) => [
        getTypeId(name),
        [10 * TILE_SIZE, 10 * TILE_SIZE],
      ]),
    ),
    needsBuildableBelow: false,
  },
  originalTypeByType: { [getTypeId('WarpGate')]: getTypeId('Gateway') },
  addon: {
    offset: [3, 1],
    canBePiece: true,
    reservedTypeByParent: {
      [getTypeId('Barracks')]: getTypeId('BarracksTechLab'),
      [getTypeId('Factory')]: getTypeId('FactoryTechLab'),
      [getTypeId('Starport')]: getTypeId('StarportTechLab'),
    },
  },
}

const getPatchWallRules = memoizeByObject((patch: PatchChanges): WallRules => ({
  ...COMMON_WALL_RULES,
  // A worker mines about 57 minerals per minute, and the first building is placed one worker before the supply cap.
  economy: {
    initialWorkerCount: patch.initialWorkerCount,
    initialMinerals: 50,
    incomePerWorkerFrame: 0.042,
    openingWorkerCount: getPatchRules(patch).units[getTypeId('CommandCenter')].supplyProvided - 1,
  },
}))

export const getStarCraft2WallRules = (version: GameVersion): WallRules => getPatchWallRules(findPatch(version))
