import { Buffer } from 'node:buffer'
import { inflateRawSync } from 'node:zlib'
import compressedTables from '../../../../../resources/broodwar/tiles.json' with { type: 'json' }
import { TILES_PER_GROUP, TILE_FIELDS, type Tileset, type TileTable } from './tilesets.ts'

const tableCache = new Map<Tileset, TileTable>()

/** Returns the number of valid tile ids in `tileset`, without decompressing its table. */
export const getTileCount = (tileset: Tileset): number => compressedTables[tileset].groups * TILES_PER_GROUP

/** Returns the tile table of `tileset`, decompressed on first use. scripts/derive-tile-table.ts generates the data. */
export const getTileTable = (tileset: Tileset): TileTable => tableCache.getOrInsertComputed(tileset, decodeTileTable)

function decodeTileTable(tileset: Tileset): TileTable {
  const bytes = inflateRawSync(Buffer.from(compressedTables[tileset].words, 'base64'), { chunkSize: 1 << 17 })
  const words = new Uint16Array(new Uint8Array(bytes).buffer)
  const idCount = getTileCount(tileset)
  const kindCount = (words.length - idCount) / TILE_FIELDS.length
  const [walkable, middle, high, groundHeight, buildable, providesCover] = TILE_FIELDS.map((_, fieldIndex) =>
    words.subarray(idCount + fieldIndex * kindCount, idCount + (fieldIndex + 1) * kindCount),
  )
  return { kindById: words.subarray(0, idCount), walkable, middle, high, groundHeight, buildable, providesCover }
}
