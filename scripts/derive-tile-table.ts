// Generates resources/broodwar/tiles.json: the walkability, height, buildability and cover of each tile id, with no graphics.
// usage: npm run derive:tiles -- DIRECTORY_WITH_CV5_AND_VF4_FILES
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { deflateRawSync } from 'node:zlib'
import {
  TILE_FIELDS,
  TILES_PER_GROUP,
  TILESETS,
  type Tileset,
} from '../src-main/analysis/games/broodwar/map/tilesets.ts'

type TileKind = Record<(typeof TILE_FIELDS)[number], number>

const GROUP_BYTES = 52
const CELLS_PER_MEGATILE = 16
const [PROVIDES_COVER, UNBUILDABLE] = [0x10, 0x80]
const [WALKABLE, MIDDLE, HIGH, BLOCKS_SIGHT] = [1, 2, 4, 8]
const MIN_CELLS_FOR_HEIGHT = 12

function computeTileKind(groupFlags: number, cellFlags: number[]): TileKind {
  const getCellMask = (flag: number): number =>
    cellFlags.reduce((bits, cell, index) => (cell & flag ? bits | (1 << index) : bits), 0)
  const hasFlagsInMostCells = (flags: number): boolean =>
    cellFlags.filter((cell) => cell & flags).length >= MIN_CELLS_FOR_HEIGHT
  return {
    walkable: getCellMask(WALKABLE),
    middle: getCellMask(MIDDLE) & ~getCellMask(HIGH),
    high: getCellMask(HIGH),
    groundHeight:
      (hasFlagsInMostCells(HIGH) ? 4 : hasFlagsInMostCells(MIDDLE | HIGH) ? 2 : 0) +
      (getCellMask(BLOCKS_SIGHT) ? 1 : 0),
    buildable: groupFlags & UNBUILDABLE ? 0 : 1,
    providesCover: groupFlags & PROVIDES_COVER ? 1 : 0,
  }
}

function deriveTileset(directory: string, tileset: Tileset): { groups: number; words: string } {
  const cv5 = readFileSync(join(directory, `${tileset}.cv5`))
  const vf4 = readFileSync(join(directory, `${tileset}.vf4`))
  const groupCount = cv5.length / GROUP_BYTES
  const kinds: TileKind[] = []
  const kindIndexByKey = new Map<string, number>()
  const kindIndexByTileId = Array.from({ length: groupCount * TILES_PER_GROUP }, (_, id) => {
    const groupOffset = Math.floor(id / TILES_PER_GROUP) * GROUP_BYTES
    const megatileIndex = cv5.readUInt16LE(groupOffset + 20 + (id % TILES_PER_GROUP) * 2)
    const cellFlags = Array.from({ length: CELLS_PER_MEGATILE }, (_, cell) =>
      vf4.readUInt16LE((megatileIndex * CELLS_PER_MEGATILE + cell) * 2),
    )
    const kind = computeTileKind(cv5.readUInt16LE(groupOffset + 2), cellFlags)
    return kindIndexByKey.getOrInsertComputed(JSON.stringify(kind), () => kinds.push(kind) - 1)
  })
  const words = Uint16Array.from([
    ...kindIndexByTileId,
    ...TILE_FIELDS.flatMap((field) => kinds.map((kind) => kind[field])),
  ])
  return { groups: groupCount, words: deflateRawSync(words, { level: 9 }).toString('base64') }
}

const table = Object.fromEntries(TILESETS.map((tileset) => [tileset, deriveTileset(process.argv[2], tileset)]))
writeFileSync(new URL('../resources/broodwar/tiles.json', import.meta.url), `${JSON.stringify(table, null, 2)}\n`)
