// Parser for a map's scenario file (CHK): a sequence of sections, each a FourCC name, a signed 32-bit length and that
// many bytes.
import { readFourCC, readInt32, readUint16, readUint32 } from '../../../archive/bytes.ts'
import { computeSha1 } from '../../../digests.ts'
import type { Pixel } from '../../../grid/coordinates.ts'
import { createInputError } from '../../../input-error.ts'
import type { DecodedText } from '../../../code-pages.ts'
import { createMessage, type Message } from '../../../model/message.ts'
import { decodeNames, listAmbiguityWarnings, truncateAtNul } from './text.ts'
import { getTileCount } from './tile-table.ts'
import { TILESETS, type Tileset } from './tilesets.ts'
import { readVisionTriggers, type VisionTrigger } from './vision-triggers.ts'

export interface PlacedUnit {
  readonly type: number
  readonly position: Pixel
  /** The owner's slot; 11 is the neutral player. */
  readonly owner: number
  readonly resources: number
  /** Only unit sprites can be disabled. A disabled door is open. */
  readonly disabled: boolean
}

export interface Scenario {
  /** SHA-1 of the CHK, in hex. Computed on first use. */
  readonly hash: string
  /** Empty if the map has no name. */
  readonly name: string
  readonly tileset: Tileset
  /** `width` and `height` are in tiles. */
  readonly width: number
  readonly height: number
  /** Row-major tile ids, all present in the tile table. An unknown id is replaced with 0 and produces a warning. */
  readonly tiles: Uint16Array
  /** The records of the `UNIT` section in file order, including start locations. */
  readonly units: readonly PlacedUnit[]
  /** The records of the `THG2` section that create units, in file order. */
  readonly unitSprites: readonly PlacedUnit[]
  /** The force, from 0 to 3, of each of the eight player slots. */
  readonly forceBySlot: readonly number[]
  /** For each of the four forces, whether its players start allied in a Use Map Settings game. */
  readonly alliedForces: readonly boolean[]
  /** Likewise, whether they start with shared vision. */
  readonly visionSharingForces: readonly boolean[]
  /** They run only in a Use Map Settings game. Read on first use. */
  readonly visionTriggers: readonly VisionTrigger[]
  readonly warnings: readonly Message[]
}

export const START_LOCATION = 214
export const NEUTRAL_PLAYER = 11

const MAX_SIDE_TILES = 256
const MAX_SECTIONS = 100_000
const MAX_PLACED_UNITS = 100_000
const MAX_NAME_BYTES = 1024
const UNIT_BYTES = 36
const SPRITE_BYTES = 10
const FLAG_PURE_SPRITE = 0x1000
const FLAG_DISABLED = 0x8000
const FLAG_FORCE_ALLIED = 2
const FLAG_FORCE_SHARED_VISION = 8

type SectionLookup = (name: string) => readonly Uint8Array[]

function indexSections(chk: Uint8Array): SectionLookup {
  const sectionsByName = new Map<string, Uint8Array[]>()
  const visitedOffsets = new Set<number>()
  // Map protectors nest sections inside others and jump back to them with a negative length.
  for (
    let offset = 0;
    offset >= 0 && offset + 8 <= chk.length && !visitedOffsets.has(offset);
    offset += 8 + readInt32(chk, offset + 4)
  ) {
    if (visitedOffsets.add(offset).size > MAX_SECTIONS)
      throw createInputError('broodwar.tooManySections', { limit: MAX_SECTIONS })
    const length = readInt32(chk, offset + 4)
    if (length < 0) continue
    const name = readFourCC(chk, offset)
    sectionsByName.getOrInsert(name, []).push(chk.subarray(offset + 8, offset + 8 + length))
  }
  return (name) => sectionsByName.get(name) ?? []
}

/**
 * Merges `sections` into `size` bytes, each overwriting the start of the earlier ones. Reverse iteration copies each
 * byte once.
 */
function overlaySections(sections: readonly Uint8Array[], size: number): Uint8Array {
  const bytes = new Uint8Array(size)
  let coveredBytes = 0
  for (const section of sections.toReversed()) {
    bytes.set(section.subarray(coveredBytes, size), coveredBytes)
    coveredBytes = Math.max(coveredBytes, Math.min(section.length, size))
  }
  return bytes
}

const getMaxSectionLength = (sections: readonly Uint8Array[]): number =>
  sections.reduce((maxLength, { length }) => Math.max(maxLength, length), 0)

function readMapName(getSections: SectionLookup): DecodedText {
  const properties = overlaySections(getSections('SPRP'), 4)
  const isExtended = getSections('STRx').length > 0
  const stringSections = getSections(isExtended ? 'STRx' : 'STR ')
  const stringTable =
    stringSections.length === 1
      ? stringSections[0]
      : overlaySections(stringSections, getMaxSectionLength(stringSections))
  const readString = (index: number): Uint8Array => {
    const offset = index && (isExtended ? readUint32(stringTable, index * 4) : readUint16(stringTable, index * 2))
    return truncateAtNul(stringTable.subarray(offset, offset && offset + MAX_NAME_BYTES))
  }
  // The description is read only as evidence of the name's encoding.
  const [name] = decodeNames([0, 2].map((offset) => readString(readUint16(properties, offset))))
  return name
}

function readRecords(
  sections: readonly Uint8Array[],
  recordBytes: number,
  readRecord: (bytes: Uint8Array, offset: number) => PlacedUnit | null,
): PlacedUnit[] {
  if (sections.reduce((sum, { length }) => sum + length, 0) > MAX_PLACED_UNITS * recordBytes) {
    throw createInputError('broodwar.tooManyPlacedUnits', { limit: MAX_PLACED_UNITS })
  }
  const units: PlacedUnit[] = []
  for (const section of sections) {
    for (let offset = 0; offset + recordBytes <= section.length; offset += recordBytes) {
      const unit = readRecord(section, offset)
      if (unit) units.push(unit)
    }
  }
  return units
}

const readUnit = (bytes: Uint8Array, offset: number): PlacedUnit => ({
  type: readUint16(bytes, offset + 8),
  position: [readUint16(bytes, offset + 4), readUint16(bytes, offset + 6)],
  owner: bytes[offset + 16],
  resources: readUint32(bytes, offset + 20),
  disabled: false,
})

function readUnitSprite(bytes: Uint8Array, offset: number): PlacedUnit | null {
  const flags = readUint16(bytes, offset + 8)
  if (flags & FLAG_PURE_SPRITE) return null
  return {
    type: readUint16(bytes, offset),
    position: [readUint16(bytes, offset + 2), readUint16(bytes, offset + 4)],
    owner: bytes[offset + 6],
    resources: 0,
    disabled: (flags & FLAG_DISABLED) !== 0,
  }
}

/**
 * Replaces ids that are at least `tileCount`, even with the top bit cleared, with 0, as the game does. Returns the
 * number replaced.
 */
function clearUnknownTiles(tiles: Uint16Array, tileCount: number): number {
  let unknownCount = 0
  for (let index = 0, { length } = tiles; index < length; index++) {
    if (tiles[index] < tileCount) continue
    tiles[index] &= 0x7fff
    if (tiles[index] < tileCount) continue
    tiles[index] = 0
    unknownCount++
  }
  return unknownCount
}

/** Parses a CHK file. Throws an `InputError` if it has no valid size, has no terrain or exceeds a limit. */
export function readScenario(chk: Uint8Array): Scenario {
  const getSections = indexSections(chk)
  const dimensions = getSections('DIM ').findLast(({ length }) => length >= 4)
  if (!dimensions) throw createInputError('broodwar.missingMapSize')
  const [width, height] = [readUint16(dimensions, 0), readUint16(dimensions, 2)]
  if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_SIDE_TILES) {
    throw createInputError('broodwar.invalidMapSize', { width, height, limit: MAX_SIDE_TILES })
  }
  if (!getMaxSectionLength(getSections('MTXM'))) throw createInputError('broodwar.missingTerrain')

  const tileset = TILESETS[overlaySections(getSections('ERA '), 1)[0] & 7]
  const tiles = new Uint16Array(overlaySections(getSections('MTXM'), width * height * 2).buffer)
  const unknownCount = clearUnknownTiles(tiles, getTileCount(tileset))
  const warnings = unknownCount ? [createMessage('warning.unknownTiles', { unknownCount, tileset })] : []
  const name = readMapName(getSections)
  const forces = overlaySections(getSections('FORC'), 20)
  let hash: string | undefined
  let visionTriggers: VisionTrigger[] | undefined
  return {
    get hash() {
      return (hash ??= computeSha1(chk))
    },
    name: name.text,
    tileset,
    width,
    height,
    tiles,
    units: readRecords(getSections('UNIT'), UNIT_BYTES, readUnit),
    unitSprites: readRecords(getSections('THG2'), SPRITE_BYTES, readUnitSprite),
    forceBySlot: Array.from(forces.subarray(0, 8)),
    alliedForces: Array.from(forces.subarray(16), (flags) => (flags & FLAG_FORCE_ALLIED) !== 0),
    visionSharingForces: Array.from(forces.subarray(16), (flags) => (flags & FLAG_FORCE_SHARED_VISION) !== 0),
    get visionTriggers() {
      return (visionTriggers ??= readVisionTriggers(getSections('TRIG')))
    },
    warnings: [...warnings, ...listAmbiguityWarnings([name])],
  }
}

/** Returns the start positions by slot. If a slot has several, the last one applies, as in the game. */
export function getStartPositions({ units }: Scenario): Map<number, Pixel> {
  return new Map(units.filter(({ type }) => type === START_LOCATION).map(({ owner, position }) => [owner, position]))
}
