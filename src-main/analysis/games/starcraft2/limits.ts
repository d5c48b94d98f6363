import { MEGABYTE } from '../../archive/bytes.ts'

/** At Faster speed. */
export const LOOPS_PER_SECOND = 22.4
/** At Normal speed. The game's catalogs use this unit. */
export const LOOPS_PER_GAME_SECOND = 16

/** Input limits. Each is far above real games and is checked before the corresponding memory is allocated. */
export const LIMITS = {
  /** The largest files are maps with custom art. */
  fileBytes: 256 * MEGABYTE,
  /** The decompressed size of one archive member. An hour of an eight-player game produces about 5 MB of events. */
  memberBytes: 32 * MEGABYTE,
  events: 2_000_000,
  units: 200_000,
  /** The sum of the selection sizes over all commands. */
  orders: 10_000_000,
  /** The sum of all unit lifetimes, in game loops. Eight maximum-size armies for three hours reach half of it. */
  unitLoops: 1e9,
  /** 24 hours at Faster speed. */
  loops: Math.round(24 * 3600 * LOOPS_PER_SECOND),
  /** The maximum map side that the editor allows. */
  mapCells: 256,
  neutrals: 5000,
}
