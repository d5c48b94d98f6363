import { GROUND_COVERS, type GroundCover } from '../../../model/map-data.ts'
import { TILES_PER_GROUP, type Tileset } from './tilesets.ts'

/**
 * Each terrain type of the map editor has two consecutive tile groups without edges, from group 2 on. These are the
 * covers of those types, in that order.
 */
// prettier-ignore
const COVERS_BY_TILESET: Record<Tileset, readonly GroundCover[]> = {
  badlands: ['base', 'base', 'liquid', 'vegetation', 'vegetation', 'rock', 'unknown', 'paving', 'paving', 'dark'],
  platform: ['liquid', 'base', 'paving', 'base', 'paving', 'ice', 'base', 'dark', 'rust', 'rock'],
  install: ['base', 'rust', 'base', 'dark', 'paving', 'liquid', 'dark'],
  ashworld: ['base', 'rust', 'base', 'rust', 'dark', 'dark', 'liquid', 'rock'],
  jungle: ['soil', 'soil', 'liquid', 'base', 'rock', 'base', 'paving', 'paving', 'base', 'paving', 'base', 'paving', 'soil'],
  desert: ['base', 'base', 'liquid', 'sand', 'rock', 'sand', 'rust', 'paving', 'sand', 'rust', 'sand', 'paving', 'soil'],
  ice: ['base', 'base', 'ice', 'soil', 'rock', 'liquid', 'vegetation', 'paving', 'soil', 'vegetation', 'liquid', 'paving', 'base'],
  twilight: ['base', 'base', 'liquid', 'dark', 'rock', 'dark', 'paving', 'paving', 'dark', 'paving', 'dark', 'paving', 'dark'],
}

/** Returns `MapData.groundCover` for the tile ids `tiles`. */
export function getGroundCover(tiles: Uint16Array, tileset: Tileset): Uint8Array {
  const coverByType = [0, ...COVERS_BY_TILESET[tileset].map((cover) => GROUND_COVERS.indexOf(cover))]
  const groundCover = new Uint8Array(tiles.length)
  for (let index = 0; index < tiles.length; index++) {
    const type = Math.floor(tiles[index] / (2 * TILES_PER_GROUP))
    if (type < coverByType.length) groundCover[index] = coverByType[type]
  }
  return groundCover
}
