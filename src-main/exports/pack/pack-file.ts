import type { Match } from '../../analysis/model/match.ts'
import { createExportHeader, getMatchCoordinateSystem } from '../conventions/conventions.ts'
import type { ExportHeader } from '../schemas/common.ts'
import { PACK_SCHEMAS, type ManifestEntry, type PackDocuments } from '../schemas/pack.ts'
import { getDtype, encodeNpy, type GridValues } from '../encoding/npy.ts'
import { convertCoordinates, convertGridRowOrder } from '../conventions/convert-coordinates.ts'

/** A bot pack file's content and its manifest entry. */
export interface PackFile extends ManifestEntry {
  readonly content: Uint8Array | string
}

/**
 * Serializes JSON with one line per item of each top-level array: compact enough to load quickly, and suitable for
 * diffs.
 */
function stringifyDocument(document: object): string {
  const fields = Object.entries(document).map(([name, value]: [string, unknown]) => {
    const items = Array.isArray(value) ? value.map((item) => `\n    ${JSON.stringify(item)}`) : []
    return `  ${JSON.stringify(name)}: ${items.length > 0 ? `[${items.join(',')}\n  ]` : JSON.stringify(value)}`
  })
  return `{\n${fields.join(',\n')}\n}\n`
}

/** Serializes `body` with the export header, converted to the coordinate system of the match's game. */
export function serializePackDocument<Name extends keyof PackDocuments>(
  match: Match,
  name: Name,
  body: Omit<PackDocuments[Name], keyof ExportHeader<Name>>,
): string {
  return stringifyDocument(
    convertCoordinates(
      PACK_SCHEMAS[name],
      { ...createExportHeader(name, match), ...body },
      getMatchCoordinateSystem(match),
    ),
  )
}

interface PackGrid {
  readonly values: GridValues
  readonly width: number
  readonly cellSize: number
  readonly units: string
  /** True if each cell holds an [x, y] pair. */
  readonly hasPointValues?: boolean
  /** True to index the file [x, y]. Only for a grid of single values. */
  readonly isTransposed?: boolean
}

function transposeGrid(values: GridValues, width: number): GridValues {
  const height = values.length / width
  return values.map((_, index) => values[(index % height) * width + Math.floor(index / height)])
}

export function createGridFile(
  match: Match,
  manifestEntry: Omit<ManifestEntry, 'grid'>,
  { values, width, cellSize, units, hasPointValues, isTransposed }: PackGrid,
): PackFile {
  const height = values.length / width / (hasPointValues ? 2 : 1)
  const rows = convertGridRowOrder(values, values.length / height, getMatchCoordinateSystem(match))
  const planeShape = isTransposed ? ([width, height] as const) : ([height, width] as const)
  const shape = hasPointValues ? ([...planeShape, 2] as const) : planeShape
  const axes = [...(isTransposed ? ['x', 'y'] : ['y', 'x']), ...(hasPointValues ? ['[x, y]'] : [])]
  return {
    ...manifestEntry,
    grid: { dtype: getDtype(values), shape, axes, cellSize, units },
    content: encodeNpy(isTransposed ? transposeGrid(rows, width) : rows, shape),
  }
}
