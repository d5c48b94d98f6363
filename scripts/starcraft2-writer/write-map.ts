import { Buffer } from 'node:buffer'
import type { PlacedObject } from '../../src-main/analysis/games/starcraft2/map/objects.ts'
import { encodeUint32, encodeUint16 } from '../replay-writer/encode-fields.ts'
import { createArchive, type ArchiveMembers } from './write-replay.ts'

/** Positions are in cells from the bottom left. */
export interface MapSpec {
  readonly name?: string
  readonly width?: number
  readonly height?: number
  /** Returns the cliff level at a corner with even coordinates. */
  readonly getCliffLevel?: (x: number, y: number) => number
  readonly isPaintedUnwalkable?: (x: number, y: number) => boolean
  readonly units?: readonly PlacedObject[]
  readonly points?: readonly PlacedObject[]
  readonly doodads?: readonly PlacedObject[]
}

const BORDER_CELLS = 2
const HEIGHT_UNITS_PER_LEVEL = 512

export function createMapMembers(spec: MapSpec): ArchiveMembers {
  const {
    name = 'Test Map',
    width = 64,
    height = 64,
    getCliffLevel = () => 1,
    isPaintedUnwalkable = () => false,
  } = spec
  const createGrid = (
    columnCount: number,
    rowCount: number,
    getValue: (x: number, y: number) => number | number[],
  ): number[] =>
    Array.from({ length: columnCount * rowCount }, (_, cell) =>
      getValue(cell % columnCount, Math.floor(cell / columnCount)),
    ).flat()
  const getNearestLevel = (x: number, y: number): number => getCliffLevel(x + (x % 2), y + (y % 2))
  const isCliff = (x: number, y: number): boolean =>
    new Set([0, 2].flatMap((dx) => [0, 2].map((dy) => getCliffLevel((x & ~1) + dx, (y & ~1) + dy)))).size > 1
  const formatElements = (tagName: string, attribute: string, placedObjects: readonly PlacedObject[] = []): string =>
    placedObjects.map(({ type, x, y }) => `<${tagName} Position="${x},${y},0" ${attribute}="${type}"/>\n`).join('')
  const objectsXml =
    formatElements('ObjectUnit', 'UnitType', spec.units) +
    formatElements('ObjectPoint', 'Type', spec.points) +
    formatElements('ObjectDoodad', 'Type', spec.doodads)

  return {
    MapInfo: Buffer.concat([
      Buffer.from('IpaM'),
      encodeUint32(39, 0, 0, width, height, 1, 1),
      Buffer.from('Dark\0BelShir\0'),
      encodeUint32(BORDER_CELLS, BORDER_CELLS, width - BORDER_CELLS, height - BORDER_CELLS),
    ]),
    'enUS.SC2Data\\LocalizedData\\GameStrings.txt': Buffer.from(`\ufeffDocInfo/Name=${name}\r\n`),
    Objects: Buffer.from(`<?xml version="1.0" encoding="utf-8"?>\n<PlacedObjects>\n${objectsXml}</PlacedObjects>\n`),
    t3SyncCliffLevel: Buffer.concat([
      Buffer.alloc(32),
      encodeUint16(...createGrid(width, height, (x, y) => 64 * getNearestLevel(x, y))),
    ]),
    t3CellFlags: Buffer.concat([
      Buffer.alloc(32),
      Buffer.from(createGrid(width, height, (x, y) => Number(isCliff(x, y)))),
    ]),
    t3SyncHeightMap: Buffer.concat([
      Buffer.alloc(64),
      encodeUint16(
        ...createGrid(width + 1, height + 1, (x, y) => [
          HEIGHT_UNITS_PER_LEVEL * getNearestLevel(x, y),
          getNearestLevel(x, y),
        ]),
      ),
    ]),
    CellAttribute_Pnp: Buffer.concat([
      Buffer.alloc(4),
      Buffer.from(createGrid(width, height, (x, y) => 255 * Number(isPaintedUnwalkable(x, y)))),
    ]),
  }
}

/** Encodes `spec` as a map file with cliffs but no ramps. `overrides` replaces archive members. */
export const writeMap = (spec: MapSpec = {}, overrides: ArchiveMembers = {}): Buffer =>
  createArchive({ ...createMapMembers(spec), ...overrides })
