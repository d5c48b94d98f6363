import { Buffer } from 'node:buffer'
import { NEUTRAL_PLAYER, START_LOCATION, type PlacedUnit } from '../../src-main/analysis/games/broodwar/map/chk.ts'
import { getTileTable } from '../../src-main/analysis/games/broodwar/map/tile-table.ts'
import { TILESETS, type Tileset } from '../../src-main/analysis/games/broodwar/map/tilesets.ts'
import type { Pixel } from '../../src-main/analysis/grid/coordinates.ts'
import { encodeUint8, encodeUint32, encodeUint16, type TextOrBytes } from './encode-fields.ts'

/** A unit to place on the map. `owner` defaults to the neutral player. */
export type UnitSpec = Pick<PlacedUnit, 'type' | 'position'> & Partial<PlacedUnit>

/** The defaults give a 64×64 map of open low ground with two starts in opposite corners. */
export interface MapSpec {
  readonly name?: TextOrBytes
  readonly description?: TextOrBytes
  readonly tileset?: Tileset
  readonly width?: number
  readonly height?: number
  /** Returns the tile id at tile (x, y); see `findUniformTileId`. */
  readonly tileAt?: (x: number, y: number) => number
  /** Indexed by slot. */
  readonly starts?: readonly Pixel[]
  readonly units?: readonly UnitSpec[]
  readonly unitSprites?: readonly UnitSpec[]
  /** The flag byte of each of the four forces. */
  readonly forceFlags?: readonly number[]
  /** Encoded sections to append; see `encodeChkSection`. */
  readonly extraSections?: readonly Uint8Array[]
}

/** Finds the id of a tile whose 16 walk cells have identical properties. Defaults to walkable, buildable low ground. */
export function findUniformTileId(
  tileset: Tileset,
  {
    walkable = true,
    buildable = walkable,
    level = 0,
  }: { walkable?: boolean; buildable?: boolean; level?: number } = {},
): number {
  const table = getTileTable(tileset)
  const toCellMask = (isSet: boolean): number => (isSet ? 0xffff : 0)
  // Group 0 is the black null tile and group 1 is creep.
  const id = table.kindById.findIndex(
    (kind, id) =>
      id >= 32 &&
      table.walkable[kind] === toCellMask(walkable) &&
      table.middle[kind] === toCellMask(level === 1) &&
      table.high[kind] === toCellMask(level === 2) &&
      table.groundHeight[kind] === level * 2 &&
      table.buildable[kind] === Number(buildable),
  )
  if (id < 0)
    throw new Error(
      `Tileset ${tileset} has no uniform tile with walkable=${walkable}, buildable=${buildable}, level=${level}`,
    )
  return id
}

/** Encodes a CHK section. A `length` other than `body.length` produces a malformed section, as map protectors write. */
export const encodeChkSection = (name: string, body: Uint8Array, length = body.length): Buffer =>
  Buffer.concat([Buffer.from(name, 'latin1'), encodeUint32(length), body])

function encodeUnitRecord({ type, position, owner = NEUTRAL_PLAYER, resources = 0 }: UnitSpec, serial: number): Buffer {
  const validPropertyFlags = 0x11
  const recordPrefix = [encodeUint32(serial), encodeUint16(...position, type, 0, 0, validPropertyFlags)]
  return Buffer.concat([...recordPrefix, encodeUint8(owner, 100, 100, 100), encodeUint32(resources)], 36)
}

const encodeSpriteRecord = ({ type, position, owner = NEUTRAL_PLAYER, disabled }: UnitSpec): Buffer =>
  encodeUint16(type, ...position, owner, disabled ? 0x8000 : 0)

function encodeStringTable(texts: readonly TextOrBytes[]): Buffer {
  const strings = texts.map((text) => Buffer.concat([Buffer.from(text), encodeUint8(0)]))
  const offsets = strings.map((_, index) => 2 + 2 * texts.length + Buffer.concat(strings.slice(0, index)).length)
  return Buffer.concat([encodeUint16(texts.length, ...offsets), ...strings])
}

export function writeChk(map: MapSpec = {}): Buffer {
  const { name = 'Test Map', description = '', tileset = 'jungle', width = 64, height = 64 } = map
  const {
    starts = [
      [256, 240],
      [width * 32 - 256, height * 32 - 240],
    ],
    units = [],
    unitSprites = [],
    forceFlags = [],
  } = map
  const defaultTileId = findUniformTileId(tileset)
  const tiles = new Uint16Array(width * height).map(
    (_, index) => map.tileAt?.(index % width, Math.floor(index / width)) ?? defaultTileId,
  )
  const startUnits = starts.map((position, owner) => ({ type: START_LOCATION, position, owner }))
  const encodeSlotBytes = (usedValue: number, unusedValue: number): Buffer =>
    Buffer.alloc(12, unusedValue).fill(usedValue, 0, starts.length)
  const [broodWarVersion, openSlot, anyRace, noRace] = [205, 6, 5, 7]
  return Buffer.concat([
    encodeChkSection('TYPE', Buffer.from('RAWB')),
    encodeChkSection('VER ', encodeUint16(broodWarVersion)),
    encodeChkSection('OWNR', encodeSlotBytes(openSlot, 0)),
    encodeChkSection('ERA ', encodeUint16(TILESETS.indexOf(tileset))),
    encodeChkSection('DIM ', encodeUint16(width, height)),
    encodeChkSection('SIDE', encodeSlotBytes(anyRace, noRace)),
    encodeChkSection('MTXM', Buffer.from(tiles.buffer)),
    encodeChkSection('UNIT', Buffer.concat([...startUnits, ...units].map(encodeUnitRecord))),
    encodeChkSection('THG2', Buffer.concat(unitSprites.map(encodeSpriteRecord))),
    encodeChkSection('STR ', encodeStringTable([name, description])),
    encodeChkSection('SPRP', encodeUint16(1, 2)),
    encodeChkSection('FORC', Buffer.concat([Buffer.alloc(16), Buffer.from(forceFlags)], 20)),
    ...(map.extraSections ?? []),
  ])
}
