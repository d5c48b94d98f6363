// Converts an export from pixels to another coordinate system. The export's schema identifies which numbers are
// positions and which are lengths.
import { z } from 'zod'
import type { CoordinateSystem } from '../../analysis/model/coordinate-system.ts'
import type { GridValues } from '../encoding/npy.ts'
import { roundToDecimals } from '../encoding/round-to-decimals.ts'

type Pair = readonly [number, number]
const CONVERTER_BY_MEASURE = { point: 'toPoint', tile: 'convertTile', walkCell: 'convertWalkCell' } as const

/** Records what each schema measures. A schema derived with `describe()` inherits the entry. */
export const MEASURE_REGISTRY = z.registry<{ measure: 'point' | 'tile' | 'walkCell' | 'length' | 'conventions' }>()

export const CELL_CONVENTIONS = {
  origin: 'bottom left, as in python-sc2',
  grids: '[y, x], with row 0 at the bottom',
  lengths: 'cells',
  times: 'game loops',
}

const roundCoordinate = (cells: number): number => roundToDecimals(cells, 5)

function convertValue(schema: z.core.$ZodType, value: unknown, coordinateSystem: CoordinateSystem): unknown {
  if (value === null || value === undefined) return value
  const measure = MEASURE_REGISTRY.get(schema)?.measure
  if (measure === 'conventions') return { ...value, ...CELL_CONVENTIONS }
  if (measure === 'length') return roundCoordinate(coordinateSystem.convertLength(value as number))
  if (measure) return coordinateSystem[CONVERTER_BY_MEASURE[measure]](value as Pair).map(roundCoordinate)

  const { def } = (schema as z.core.$ZodTypes)._zod
  switch (def.type) {
    case 'nullable':
    case 'optional':
    case 'readonly':
      return convertValue(def.innerType, value, coordinateSystem)
    case 'array':
      return (value as unknown[]).map((item) => convertValue(def.element, item, coordinateSystem))
    case 'tuple':
      return (value as unknown[]).map((item, index) => convertValue(def.items[index], item, coordinateSystem))
    case 'union':
      return convertValue(
        def.options.find((option) => z.safeParse(option, value).success) ?? z.unknown(),
        value,
        coordinateSystem,
      )
    case 'object':
      return Object.fromEntries(
        Object.entries(value).map(([key, field]) => [
          key,
          convertValue(def.shape[key] ?? z.unknown(), field, coordinateSystem),
        ]),
      )
    default:
      return value
  }
}

/**
 * Returns `document` with its positions and lengths in `coordinateSystem`. A pixel coordinate system returns it
 * unchanged.
 */
export function convertCoordinates<Document>(
  schema: z.ZodType,
  document: Document,
  coordinateSystem: CoordinateSystem,
): Document {
  return coordinateSystem.usesCells ? (convertValue(schema, document, coordinateSystem) as Document) : document
}

/**
 * Flips the rows for a cell coordinate system, in which row 0 is at the bottom. Otherwise returns `values` unchanged.
 */
export function convertGridRowOrder<Values extends GridValues>(
  values: Values,
  rowLength: number,
  coordinateSystem: CoordinateSystem,
): Values {
  if (!coordinateSystem.usesCells) return values
  const flipped = values.slice() as Values
  for (let rowOffset = 0; rowOffset < values.length; rowOffset += rowLength) {
    flipped.set(values.subarray(rowOffset, rowOffset + rowLength), values.length - rowLength - rowOffset)
  }
  return flipped
}
