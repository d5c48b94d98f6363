// Reads the members of an .SC2Map or .s2ma archive. Their grids are row-major from the bottom left.
import { Buffer } from 'node:buffer'
import { readFourCC, readUint32 } from '../../../archive/bytes.ts'
import type { Archive } from '../../../archive/mpq.ts'
import { createInputError } from '../../../input-error.ts'
import { DEFAULT_MAP_NAME } from '../../game-file.ts'
import { LIMITS } from '../limits.ts'
import { readOptionalMember, readRequiredMember, decodeUtf8 } from '../members.ts'
import { readObjects, type MapObjects } from './objects.ts'

/** The metadata needed to list a map. */
export interface MapHeader {
  readonly name: string
  readonly tileset: string
  /** `width` and `height` are in cells. */
  readonly width: number
  readonly height: number
  /** The playable bounds in cells. `right` and `top` are exclusive. */
  readonly playable: { readonly left: number; readonly bottom: number; readonly right: number; readonly top: number }
}

export interface MapLayers extends MapHeader, MapObjects {
  /** A uint16 per cell: 64 per cliff level, plus 8 per eighth of a level on a ramp. */
  readonly cliffs: Uint8Array
  /** A byte per cell. Bit 0 marks a cliff piece. */
  readonly flags: Uint8Array
  /** Per cell corner: a 16-bit height in 1/256 cell, then a 16-bit cliff level. */
  readonly corners: Uint8Array
  /** Pathing layers painted by the map author, one byte per cell. */
  readonly noWalkLayers: readonly Uint8Array[]
  readonly noBuildLayers: readonly Uint8Array[]
}

const LANGUAGES = ['enUS', 'koKR', 'deDE', 'frFR', 'esES', 'esMX', 'itIT', 'plPL', 'ptBR', 'ruRU', 'zhCN', 'zhTW']
const FIRST_VERSION_WITH_BUILD = 24
const MIN_SIDE_CELLS = 8
const SETTINGS_BYTES = 1024

/** Returns null if `archive` is not a StarCraft II map. */
export function readMapHeader(archive: Archive): MapHeader | null {
  const info = readOptionalMember(archive, 'MapInfo', readMapInfo)
  if (!info && archive.hasMember('t3SyncCliffLevel'))
    throw createInputError('starcraft2.missingPart', { name: 'MapInfo' })
  if (!info) return null
  for (const language of LANGUAGES) {
    const strings = readOptionalMember(archive, `${language}.SC2Data\\LocalizedData\\GameStrings.txt`, decodeUtf8)
    const name = strings?.match(/^DocInfo\/Name=(.+)/m)?.[1].trim()
    if (name) return { ...info, name }
  }
  return { ...info, name: DEFAULT_MAP_NAME }
}

function readMapInfo(bytes: Uint8Array): Omit<MapHeader, 'name'> {
  if (readFourCC(bytes, 0) !== 'IpaM')
    throw createInputError('starcraft2.invalidSignature', {
      actual: JSON.stringify(readFourCC(bytes, 0)),
      expected: 'IpaM',
    })
  const sizeOffset = readUint32(bytes, 4) >= FIRST_VERSION_WITH_BUILD ? 16 : 8
  const [width, height] = [readUint32(bytes, sizeOffset), readUint32(bytes, sizeOffset + 4)]
  if (
    Math.max(width, height) > LIMITS.mapCells ||
    Math.min(width, height) < MIN_SIDE_CELLS ||
    width % 2 ||
    height % 2
  ) {
    throw createInputError('starcraft2.invalidMapSize', { width, height })
  }
  // The fields after the size vary by version, so the bounds are located by the two NUL-terminated strings before them:
  // the fog name and the tileset name.
  const settings = Buffer.from(bytes.subarray(0, SETTINGS_BYTES)).toString('latin1')
  for (const { index, 1: names, 2: tileset } of settings.matchAll(/(?=((?<!\w)\w*\0(\w+)\0))/g)) {
    const [left, bottom, right, top] = [0, 4, 8, 12].map((fieldOffset) =>
      readUint32(bytes, index + names.length + fieldOffset),
    )
    if (index < sizeOffset + 8 || left >= right || right > width || bottom >= top || top > height) continue
    const playable = { left: left + (left % 2), bottom: bottom + (bottom % 2), right: right & ~1, top: top & ~1 }
    return { tileset, width, height, playable }
  }
  throw createInputError('starcraft2.missingPlayableArea')
}

export function readMapLayers(archive: Archive, header: MapHeader): MapLayers {
  const { width, height } = header
  const createGridReader =
    (offset: number, length: number) =>
    (bytes: Uint8Array): Uint8Array => {
      if (bytes.length < offset + length)
        throw createInputError('starcraft2.gridTooShort', { length: bytes.length, expected: offset + length })
      return bytes.subarray(offset, offset + length)
    }
  const readPaintedLayers = (...names: string[]): Uint8Array[] =>
    names.flatMap(
      (name) => readOptionalMember(archive, `CellAttribute_${name}`, createGridReader(4, width * height)) ?? [],
    )
  return {
    ...header,
    ...readRequiredMember(archive, 'Objects', (bytes) => readObjects(bytes, header)),
    cliffs: readRequiredMember(archive, 't3SyncCliffLevel', createGridReader(32, 2 * width * height)),
    flags: readRequiredMember(archive, 't3CellFlags', createGridReader(32, width * height)),
    corners: readRequiredMember(archive, 't3SyncHeightMap', createGridReader(64, 4 * (width + 1) * (height + 1))),
    noWalkLayers: readPaintedLayers('Pnp', 'Pcl'),
    noBuildLayers: readPaintedLayers('Pnb'),
  }
}
