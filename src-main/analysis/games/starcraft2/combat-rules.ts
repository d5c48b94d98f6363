// The numbers are those of the game's catalogs, in which lengths are in tiles. The patch table has the other splash areas.
import { TILE_SIZE } from '../../grid/coordinates.ts'
import type { CombatRules, SplashRings } from '../../model/combat-rules.ts'

const createRings = (radiiTiles: readonly number[], factors: readonly number[] = [1]): { rings: SplashRings } => ({
  rings: radiiTiles.map((radius, index) => [radius * TILE_SIZE, factors[index]]),
})

/** Returns the rules of vision in `build`. The radar's range fell in 5.0.11 and in 5.0.14. */
export const getVisionRules = (build: number): CombatRules['vision'] => ({
  marginTiles: 0,
  seesUphill: false,
  watchtower: { typeName: 'XELNAGATOWER', captureRange: 2.5 * TILE_SIZE, sight: 22 * TILE_SIZE },
  radar: { typeName: 'SENSORTOWER', range: (build >= 93053 ? 22 : build >= 89634 ? 27 : 30) * TILE_SIZE },
})

export const STARCRAFT_2_COMBAT_RULES: CombatRules = {
  vision: getVisionRules(Infinity),
  splash: {
    ARCHON: createRings([0.25, 0.5, 1], [1, 0.5, 0.25]),
    LURKERMPBURROWED: createRings([0.5]),
    // Lines and cones are taken as circles of the same area.
    HELLION: createRings([0.8]),
    HELLIONTANK: createRings([0.7]),
    COLOSSUS: createRings([0.5]),
    ULTRALISK: createRings([1.4], [0.33]),
  },
  tunnelExitTypeName: 'NYDUSCANAL',
  bunker: { typeName: 'BUNKER', capacity: 4, rangeBonus: TILE_SIZE },
  powerField: { reachesHigherGround: false, radius: 6.5 * TILE_SIZE },
  // The Mothership's field is an aura only before 5.0.12, so it is listed among a replay's casts.
  auras: {},
  // A Reaper pauses for 0.2 game seconds, and flies an arc of about 5 cells at 7 a second where it would walk 2 at 3.75.
  cliffDelayFrames: { REAPER: 6, COLOSSUS: 0 },
}
