// Splash radii are BWAPI's. The other numbers are those of the engine, as OpenBW documents it.
import type { CombatRules, SplashRings } from '../../model/combat-rules.ts'

const createRings = (inner: number, middle: number, outer: number): { rings: SplashRings } => ({
  rings: [
    [inner, 1],
    [middle, 0.5],
    [outer, 0.25],
  ],
})

/** Air splash deals full damage to one unit only, so its inner ring is omitted. */
const AIR_SPLASH = { rings: createRings(5, 50, 100).rings.slice(1) }

export const BROOD_WAR_COMBAT_RULES: CombatRules = {
  vision: { marginTiles: 1, seesUphill: true },
  miss: {
    uphillChance: 119 / 256,
    shortfall: 30,
    // prettier-ignore
    exemptTypeNames: [
      'Terran_Firebat', 'Terran_Vulture_Spider_Mine', 'Protoss_Zealot', 'Protoss_Dark_Templar', 'Protoss_Reaver',
      'Zerg_Zergling', 'Zerg_Ultralisk', 'Zerg_Broodling', 'Zerg_Lurker', 'Zerg_Infested_Terran',
    ],
  },
  splash: {
    Terran_Vulture_Spider_Mine: createRings(50, 75, 100),
    Terran_Siege_Tank_Siege_Mode: createRings(10, 25, 40),
    Terran_Firebat: createRings(15, 20, 25),
    Terran_Valkyrie: AIR_SPLASH,
    Protoss_Corsair: AIR_SPLASH,
    Protoss_Archon: createRings(3, 15, 30),
    Protoss_Reaver: createRings(20, 40, 60),
    Zerg_Infested_Terran: createRings(20, 40, 60),
    Zerg_Lurker: { rings: [[20, 1]] },
  },
  tunnelExitTypeName: 'Zerg_Nydus_Canal',
  bunker: { typeName: 'Terran_Bunker', capacity: 4, rangeBonus: 64 },
  hangar: { typeName: 'Protoss_Carrier', upgradeName: 'Carrier_Capacity', initialFraction: 0.5 },
  powerField: { reachesHigherGround: true, rows: [6, 12, 14, 16, 16, 16, 16, 14, 12, 6] },
  auras: {
    Protoss_Arbiter: {
      id: 'cloakingField',
      casterName: 'Protoss_Arbiter',
      durationFrames: Infinity,
      // The range of the Arbiter's weapon, from its box.
      area: { halfWidth: 22, halfHeight: 22, radius: 160 },
      onCarrierDeath: 'ends',
      effect: { kind: 'cloakField', cloaksBuildings: false },
    },
  },
  cliffDelayFrames: {},
}
