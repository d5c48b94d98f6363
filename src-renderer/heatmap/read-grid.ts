import { parse } from 'npyjs'
import { formatText } from '../ui/format-text.ts'

/** A numeric grid as stored in a file, before it is aligned to a map. */
export interface GridFile {
  readonly rows: number
  readonly columns: number
  /** In row-major order. */
  readonly values: Float64Array
  /** This and the following fields are optional metadata from a JSON file. */
  readonly units?: string
  readonly source?: 'estimated' | 'exact'
  readonly hasBottomOrigin?: boolean
}

/** One value per walk cell of the largest map takes 8 MB as doubles, and about three times that as JSON. */
export const MAX_GRID_BYTES = 32 * 2 ** 20
const MAX_UNITS_LENGTH = 60
const SOURCES = ['estimated', 'exact'] as const

export const GRID_FILE_EXTENSIONS = ['npy', 'json']

export const isGridFileName = (name: string): boolean =>
  GRID_FILE_EXTENSIONS.some((extension) => name.toLowerCase().endsWith(`.${extension}`))

export function transposeGrid({ rows, columns, values, ...metadata }: GridFile): GridFile {
  const transposedValues = values.map((_, cell) => values[(cell % rows) * columns + Math.floor(cell / rows)])
  return { ...metadata, rows: columns, columns: rows, values: transposedValues }
}

function parseNpy(bytes: Uint8Array<ArrayBuffer>): ReturnType<typeof parse> {
  try {
    return parse(bytes.slice().buffer)
  } catch (error) {
    const { message } = error as Error
    throw new Error(
      message.includes('dtype')
        ? formatText('importedHeatmap.unreadableType')
        : formatText('importedHeatmap.notNumpyArrayCut'),
      { cause: error },
    )
  }
}

export function readNpyGrid(bytes: Uint8Array<ArrayBuffer>): GridFile {
  const { data, shape, dtype, fortranOrder } = parseNpy(bytes)
  if (!/^[biuf]/.test(dtype)) throw new Error(formatText('importedHeatmap.valuesNotRealNumbers'))
  // Squeeze axes of length 1, such as the batch and channel axes of a neural network's output.
  const axes = shape.filter((length) => length !== 1)
  if (axes.length !== 2) throw new Error(formatText('importedHeatmap.wrongAxisCount', { shape: shape.join(', ') }))
  const [rows, columns] = axes
  const values = Float64Array.from(data as unknown as ArrayLike<number | bigint | boolean>, Number)
  if (values.length !== rows * columns)
    throw new Error(formatText('importedHeatmap.wrongArrayLength', { count: values.length, rows, columns }))
  return fortranOrder ? transposeGrid({ rows: columns, columns: rows, values }) : { rows, columns, values }
}

function parseJson(text: string): Record<string, unknown> | null {
  try {
    // Python's `json` module writes NaN and Infinity, which are not valid JSON.
    return JSON.parse(text.replace(/-?Infinity(?=\s*[,\]])|NaN(?=\s*[,\]])/g, 'null'))
  } catch (error) {
    throw new Error(formatText('bot.invalidJson', { cause: (error as Error).message }), { cause: error })
  }
}

/** Parses a grid in the output format of `highground threat --json`. */
export function readJsonGrid(text: string): GridFile {
  const { width, height, values, units, source, conventions } = parseJson(text) ?? {}
  const isFlatArray = Array.isArray(values) && values.every((value) => value === null || typeof value === 'number')
  if (typeof width !== 'number' || typeof height !== 'number' || !isFlatArray) {
    throw new Error(formatText('importedHeatmap.invalidJson'))
  }
  if (values.length !== width * height)
    throw new Error(formatText('importedHeatmap.wrongListLength', { count: values.length, width, height }))
  const origin = (conventions as { origin?: unknown } | undefined)?.origin
  return {
    rows: height,
    columns: width,
    values: Float64Array.from(values, (value) => value ?? NaN),
    units: typeof units === 'string' ? units.slice(0, MAX_UNITS_LENGTH) : undefined,
    source: SOURCES.find((name) => typeof source === 'string' && source.trim().toLowerCase() === name),
    hasBottomOrigin: typeof origin === 'string' ? origin.startsWith('bottom') : undefined,
  }
}
