import { getTileTable } from '../../src-main/analysis/games/broodwar/map/tile-table.ts'
import { TILES_PER_GROUP, type Tileset } from '../../src-main/analysis/games/broodwar/map/tilesets.ts'
import type { GroundProperties } from './terrain-shapes.ts'

/** Skips the tile groups of the null tile and of creep. */
const FIRST_GROUND_TILE_ID = 2 * TILES_PER_GROUP

const countSetBits = (mask: number): number => (mask ? 1 + countSetBits(mask & (mask - 1)) : 0)

/**
 * Returns a function from tile (x, y) to the tile id whose cell masks best match `getGround` there, by weighted Hamming
 * distance. The tile's graphics are ignored.
 */
export function createTileMatcher(
  tileset: Tileset,
  getGround: (x: number, y: number) => GroundProperties,
): (x: number, y: number) => number {
  const { kindById, walkable, middle, high, groundHeight, buildable } = getTileTable(tileset)
  const candidates = Array.from(walkable, (_, kind) => ({
    kind,
    id: kindById.indexOf(kind, FIRST_GROUND_TILE_ID),
  })).filter(({ kind, id }) => id >= 0 && groundHeight[kind] % 2 === 0)
  const tileIdCache = new Map<string, number>()
  return (x, y) => {
    const cells = Array.from({ length: 16 }, (_, cell) =>
      getGround(x + ((cell & 3) + 0.5) / 4, y + ((cell >> 2) + 0.5) / 4),
    )
    const createCellMask = (predicate: (ground: GroundProperties) => boolean) =>
      cells.reduce((sum, ground, cell) => sum | (+predicate(ground) << cell), 0)
    const targetMasks = [
      createCellMask((cell) => cell.walkable),
      createCellMask((cell) => cell.level === 1),
      createCellMask((cell) => cell.level === 2),
      +cells.every((cell) => cell.buildable),
    ]
    const computeMismatch = (kind: number) =>
      3 * countSetBits(walkable[kind] ^ targetMasks[0]) +
      countSetBits(middle[kind] ^ targetMasks[1]) +
      countSetBits(high[kind] ^ targetMasks[2]) +
      100 * (buildable[kind] ^ targetMasks[3])
    return tileIdCache.getOrInsertComputed(
      targetMasks.join(),
      () =>
        candidates.reduce((best, candidate) =>
          computeMismatch(candidate.kind) < computeMismatch(best.kind) ? candidate : best,
        ).id,
    )
  }
}
