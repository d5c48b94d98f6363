import type { UnitType } from '../../../model/rules.ts'
import { BROOD_WAR } from '../rules.ts'

export const UNIT_TYPES = BROOD_WAR.units

// prettier-ignore
export const UNIT = {
  marine: 0, ghost: 1, vulture: 2, goliath: 3, tank: 5, scv: 7, wraith: 8, vessel: 9, dropship: 11, battlecruiser: 12,
  mine: 13, nuke: 14, siegedTank: 30, firebat: 32, medic: 34, commandCenter: 106, comsat: 107, bunker: 125,
  larva: 35, egg: 36, zergling: 37, hydralisk: 38, ultralisk: 39, drone: 41, overlord: 42, mutalisk: 43, queen: 45,
  defiler: 46, cocoon: 59, lurkerEgg: 97, lurker: 103, hatchery: 131, nydus: 134, extractor: 149,
  corsair: 60, darkTemplar: 61, darkArchon: 63, probe: 64, zealot: 65, dragoon: 66, highTemplar: 67, archon: 68,
  shuttle: 69, arbiter: 71, carrier: 72, reaver: 83, nexus: 154, cannon: 162,
} as const

/** The order ids of targeted commands. */
// prettier-ignore
export const ORDER = {
  move: 6, attack: 8, attackFogged: 9, attackMove: 14, towerAttack: 19, repair: 34, rallyToUnit: 39, rallyToPoint: 40,
  follow: 49, carrierAttack: 53, reaverAttack: 59, gather: 79, unloadAt: 112, yamato: 113, lockdown: 115, swarm: 119,
  parasite: 120, broodlings: 121, emp: 122, nuke: 126, layMine: 132, recall: 137, scan: 139, matrix: 141, storm: 142,
  irradiate: 143, plague: 144, consume: 145, ensnare: 146, stasis: 147, hallucinate: 148, patrol: 152, heal: 176,
  healMove: 177, restore: 180, web: 181, flare: 185,
} as const

/** Encodes a type's race as a model feature: 0 Zerg, 1 Terran, otherwise 2. */
export const encodeRace = ({ race }: UnitType): number => (race === 'Zerg' ? 0 : race === 'Terran' ? 1 : 2)

export const STARTING_TYPES = {
  Terran: { hall: UNIT.commandCenter, worker: UNIT.scv },
  Protoss: { hall: UNIT.nexus, worker: UNIT.probe },
  Zerg: { hall: UNIT.hatchery, worker: UNIT.drone },
} as const
