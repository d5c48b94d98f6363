// Parsers for the positions, times and numbers in command-line options, query files and bot requests.
import { parseClockSeconds } from '../../analysis/model/clock.ts'
import { InputError } from '../../analysis/input-error.ts'
import type { ValueSchema } from '../../analysis/model/requests/request-fields.ts'
import type { TimeInput } from './resolve-input.ts'

export type CoordinatePair = readonly [number, number]

export interface UnitPlacement {
  readonly type: string
  readonly position: CoordinatePair
}

const NUMBER_SOURCE = String.raw`[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?`
const NUMBER_PATTERN = new RegExp(`^${NUMBER_SOURCE}$`, 'i')
const COORDINATE_PAIR_PATTERN = new RegExp(
  String.raw`^[([]?\s*(${NUMBER_SOURCE})(?:\s*[,;]\s*|\s+)(${NUMBER_SOURCE})\s*[)\]]?$`,
  'i',
)

function parseNumber(text: string): number {
  if (!NUMBER_PATTERN.test(text.trim()) || !Number.isFinite(+text)) throw new InputError(`"${text}" is not a number`)
  return +text
}

export function parseCoordinatePair(text: string): CoordinatePair {
  const [, x, y] = COORDINATE_PAIR_PATTERN.exec(text.trim()) ?? []
  if (!x) throw new InputError(`"${text}" is not a position such as 640,1200`)
  return [parseNumber(x), parseNumber(y)]
}

export function parseTile(text: string): CoordinatePair {
  const tile = parseCoordinatePair(text)
  if (!tile.every(Number.isInteger)) throw new InputError(`"${text}" is not a tile such as 7,116`)
  return tile
}

export function parseUnitPlacement(text: string, parsePosition = parseCoordinatePair): UnitPlacement {
  const [type, positionText, ...rest] = text.split('@')
  if (!type.trim() || !positionText || rest.length > 0) throw new InputError(`"${text}" is not of the form TYPE@x,y`)
  return { type: type.trim(), position: parsePosition(positionText) }
}

function parseZone(text: string): { center: CoordinatePair; radius: number } {
  const parts = text.split(',')
  if (parts.length !== 3) throw new InputError(`"${text}" is not of the form x,y,radius`)
  return { center: [parseNumber(parts[0]), parseNumber(parts[1])], radius: parseNumberInRange(parts[2], 1) }
}

export function parseTime(rawText: string): TimeInput {
  const text = rawText.trim()
  if (/^\d+(\.0+)?$/.test(text)) return { text, frame: +text }
  const seconds = parseClockSeconds(text)
  if (Number.isNaN(seconds)) throw new InputError(`"${text}" is not a time such as 6:30, or a frame number`)
  return { text, seconds }
}

export function parseChoice<Choice extends string>(text: string, choices: readonly Choice[]): Choice {
  const choice = choices.find((name) => name.toLowerCase() === text.trim().toLowerCase())
  if (!choice) throw new InputError(`"${text}" is not one of ${choices.join(', ')}`)
  return choice
}

export function parseNumberInRange(text: string, min: number, max = Infinity, { integerOnly = false } = {}): number {
  const value = parseNumber(text)
  if (value >= min && value <= max && (!integerOnly || Number.isInteger(value))) return value
  const range = max === Infinity ? `of ${min} or more` : `from ${min} to ${max}`
  throw new InputError(`"${text}" is not a ${integerOnly ? 'whole ' : ''}number ${range}`)
}

/** Parses a number in (0, 1), or in [0, 1) with `allowZero`. */
function parseFraction(text: string, { allowZero = false } = {}): number {
  const value = parseNumber(text)
  if (value < 1 && (value > 0 || (allowZero && value === 0))) return value
  throw new InputError(`"${text}" is not a number ${allowZero ? 'from 0 to' : 'above 0 and'} below 1`)
}

/** Parses `text` as a value of a request field. Unit names and positions are resolved later, against the game. */
export function parseSchemaValue(text: string, schema: ValueSchema): unknown {
  const { valueKind, type, minimum, maximum, exclusiveMaximum } = schema
  if (valueKind === 'point') return parseCoordinatePair(text)
  if (valueKind === 'building') return parseUnitPlacement(text, parseTile)
  if (valueKind === 'zone') return parseZone(text)
  if (valueKind === 'time') return parseTime(text)
  if (valueKind === 'race') return parseRace(text)
  if (valueKind === 'player') return text
  if (schema.enum) return parseChoice(text, schema.enum as string[])
  if (valueKind === 'unitType' || type === 'string') return text
  if (type === 'boolean')
    return ['true', 'yes', '1'].includes(parseChoice(text, ['true', 'false', 'yes', 'no', '1', '0']))
  if (exclusiveMaximum === 1) return parseFraction(text, { allowZero: minimum === 0 })
  const lowerBound = minimum ?? Number(schema.exclusiveMinimum ?? -Infinity)
  const value = parseNumberInRange(text, lowerBound, maximum, { integerOnly: type === 'integer' })
  if (value === schema.exclusiveMinimum) throw new InputError(`"${text}" is not a number above ${value}`)
  return value
}

export const VIEWS = ['everything', 'known'] as const
const RACES = ['Terran', 'Protoss', 'Zerg'] as const

/** Parses a race's name or its initial, as in TvZ. */
export const parseRace = (text: string): (typeof RACES)[number] =>
  RACES.find((race) => race[0] === text.trim().toUpperCase()) ?? parseChoice(text, RACES)
