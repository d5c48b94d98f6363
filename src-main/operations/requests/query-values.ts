import { InputError, runWithFileName } from '../../analysis/input-error.ts'
import { normalizeKey } from '../../analysis/model/normalize-key.ts'
import { listRequestFields, type RequestField } from '../../analysis/model/requests/request-fields.ts'
import { routeQuerySchema } from '../../analysis/model/requests/routes.ts'
import { hasDecodingErrors, NOT_UTF8_MESSAGE } from '../../analysis/user-text.ts'
import type { ViewpointInput } from './resolve-request.ts'
import * as parsers from './value-parsers.ts'

type QueryValues = ReadonlyMap<string, unknown>

/** More than the unit count of any game, and small enough that a query stays fast. */
const MAX_LIST_LENGTH = 2000
const MAX_COORDINATE_PIXELS = 0xffff

const ROUTE_FIELDS = listRequestFields(routeQuerySchema)
const isSinglePoint = ({ isList, valueSchema }: RequestField): boolean => !isList && valueSchema.valueKind === 'point'

/** The keys of the schema's fields, of the viewpoint, and their aliases. A point can also be given as two columns. */
export const QUERY_KEYS = [
  ...ROUTE_FIELDS.map(({ optionName }) => optionName),
  ...ROUTE_FIELDS.filter(isSinglePoint).flatMap(({ optionName }) => [`${optionName}_x`, `${optionName}_y`]),
  ...['id', 'unit_type', 'at', 'frame', 'time', 'player', 'view', 'enemy', 'enemies'],
]
const NORMALIZED_QUERY_KEYS = new Set(QUERY_KEYS.map(normalizeKey))

export const isQueryKey = (name: string): boolean => NORMALIZED_QUERY_KEYS.has(name)

const isBlank = (value: unknown): boolean => value === undefined || value === null || value === ''
const isRecord = (value: unknown): value is object => value?.constructor === Object
export const toQueryValues = (record: object): Map<string, unknown> =>
  new Map(Object.entries(record).map(([key, value]) => [normalizeKey(key), value]))

function toText(value: unknown): string {
  return typeof value === 'object' || value === undefined ? JSON.stringify(value ?? null) : String(value).trim()
}

function toCoordinatePair(value: unknown): parsers.CoordinatePair {
  if (isRecord(value)) return toCoordinatePair(['x', 'y'].map((axis) => toQueryValues(value).get(axis)))
  return parsers.parseCoordinatePair(Array.isArray(value) ? value.map(toText).join(',') : toText(value))
}

function toUnitPlacement(value: unknown): parsers.UnitPlacement {
  if (!isRecord(value)) return parsers.parseUnitPlacement(toText(value))
  const fields = toQueryValues(value)
  if (isBlank(fields.get('type'))) throw new InputError(`${toText(value)} has no "type"`)
  return { type: toText(fields.get('type')), position: toCoordinatePair(fields.get('position') ?? value) }
}

/** Returns a parser for a JSON array, or for a cell whose items are separated by `;` or `|`. */
function createListParser<Item>(parseValue: (value: unknown) => Item): (value: unknown) => Item[] {
  return (value) => {
    const items: unknown[] = Array.isArray(value)
      ? value
      : toText(value)
          .split(/[;|]/)
          .filter((item) => item.trim())
    if (items.length > MAX_LIST_LENGTH) throw new InputError(`there are more than ${MAX_LIST_LENGTH}`)
    return items.map(parseValue)
  }
}

/**
 * Converts a number in a spreadsheet's locale format to plain decimal notation. Throws if its separator is ambiguous:
 * it could be a thousands separator, and the number would then not exceed `max`.
 */
function normalizeCellNumber(value: unknown, separator: string | undefined, max: number): string {
  // NFKC converts the full-width digits of East Asian input methods.
  const numberText = toText(value)
    .normalize('NFKC')
    .replace(/(?<=\d)[\s'’](?=\d{3}(\D|$))/g, '')
  if (separator === undefined) return numberText
  const thousandsPattern = separator === ',' ? /^[1-9]\d{0,2},\d{3}$/ : /^[1-9]\d{0,2}[.,]\d{3}$/
  if (thousandsPattern.test(numberText) && +numberText.replace(/[.,]/, '') <= max) {
    throw new InputError(
      `"${numberText}" may have a decimal mark or a thousands separator; write it without separators`,
    )
  }
  const decimalMarkIndex = numberText.search(/[.,]\d*$/)
  return /^(\d{1,3}([.,]\d{3})*|\d+)[.,]\d+$/.test(numberText)
    ? `${numberText.slice(0, decimalMarkIndex).replace(/[.,]/g, '')}.${numberText.slice(decimalMarkIndex + 1)}`
    : numberText
}

/** Parses a JSON value or a CSV cell as a value of `schema`. */
function parseCellValue(value: unknown, schema: RequestField['valueSchema'], separator: string | undefined): unknown {
  if (schema.valueKind === 'point') return toCoordinatePair(value)
  if (schema.valueKind === 'zone' && Array.isArray(value))
    return parsers.parseSchemaValue(value.map(toText).join(','), schema)
  const isNumber = !schema.valueKind && (schema.type === 'number' || schema.type === 'integer')
  const max = schema.maximum ?? Number(schema.exclusiveMaximum ?? Infinity)
  return parsers.parseSchemaValue(isNumber ? normalizeCellNumber(value, separator, max) : toText(value), schema)
}

/** Builds a route request from one row's `values`, taking missing fields from `defaults`. Unknown keys are ignored. */
export function parseRouteRequest(values: QueryValues, defaults: ViewpointInput, separator?: string): ViewpointInput {
  for (const [name, value] of values)
    if (isQueryKey(name) && hasDecodingErrors(toText(value))) throw new InputError(`${name}: ${NOT_UTF8_MESSAGE}`)

  function readField<Value>(name: string, parseValue: (value: unknown) => Value): Value | undefined {
    const value = values.get(normalizeKey(name))
    return isBlank(value) ? undefined : runWithFileName(name, () => parseValue(value))
  }
  const readCoordinate = (name: string): number | undefined =>
    readField(name, (value) =>
      parsers.parseNumberInRange(
        normalizeCellNumber(value, separator, MAX_COORDINATE_PIXELS),
        0,
        MAX_COORDINATE_PIXELS,
      ),
    )
  function readPoint(name: string): parsers.CoordinatePair | undefined {
    const [x, y] = [readCoordinate(`${name}_x`), readCoordinate(`${name}_y`)]
    if (x !== undefined && y !== undefined) return [x, y]
    if (x !== y) throw new InputError(`${name}_${x === undefined ? 'x' : 'y'} is missing`)
    return readField(name, toCoordinatePair)
  }
  function readRequestField(field: RequestField): unknown {
    const { isList, valueSchema } = field
    const name = field.optionName.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)
    if (isSinglePoint(field)) return readPoint(name)
    const parseValue = (value: unknown): unknown => parseCellValue(value, valueSchema, separator)
    return readField(name, isList ? createListParser(parseValue) : parseValue)
  }
  const readTime = (name: string) =>
    readField(name, (value) => parsers.parseTime(normalizeCellNumber(value, separator, Infinity)))

  const rowRequest: Record<string, unknown> = {
    ...Object.fromEntries(ROUTE_FIELDS.map((field) => [field.optionName, readRequestField(field)])),
    at: readTime('at') ?? readTime('frame') ?? readTime('time'),
    player: readField('player', toText),
    view: readField('view', (value) => parsers.parseChoice(toText(value), parsers.VIEWS)),
    enemy: readField('enemy', createListParser(toUnitPlacement)),
  }
  rowRequest.unit ??= readField('unit_type', toText)
  const request = {
    ...defaults,
    ...Object.fromEntries(Object.entries(rowRequest).filter(([, value]) => value !== undefined)),
  }
  const enemies = readField('enemies', createListParser(toUnitPlacement))
  if (enemies) Object.assign(request, { enemy: enemies, at: undefined, player: undefined })

  const missingName = ['from', 'to', 'unit'].find((name) => !Reflect.get(request, name))
  if (missingName) throw new InputError(`${missingName} is missing`)
  if (request.at && request.player === undefined) throw new InputError('player is missing, and a time needs one')
  return request
}
