import { InvalidArgumentError, Option, type Command } from 'commander'
import type { ViewpointInput } from '../../../operations/requests/resolve-request.ts'
import {
  parseChoice,
  parseNumberInRange,
  parseUnitPlacement,
  parseTime,
  VIEWS,
} from '../../../operations/requests/value-parsers.ts'

export interface CommonOptions {
  readonly json?: boolean
  readonly library?: string
  readonly force?: boolean
  /** `map`, `mapBytes` and `cells` apply to StarCraft II only; see starcraft2.ts. */
  readonly map?: string
  readonly mapBytes?: Uint8Array
  readonly cells?: boolean
}

/** The options that select a frame of a game and a player's viewpoint. */
export interface MomentOptions extends CommonOptions, ViewpointInput {
  readonly state?: string
}

type ValueParser<Value> = (text: string) => Value

/** Calls `parseValue`, and rethrows its error as the type that commander reports as a usage error. */
function parseOptionValue<Value>(parseValue: ValueParser<Value>, text: string): Value {
  try {
    return parseValue(text)
  } catch (error) {
    throw new InvalidArgumentError(`${(error as Error).message}.`)
  }
}

export const createParsedOption = <Value>(flags: string, help: string, parseValue: ValueParser<Value>): Option =>
  new Option(flags, help).argParser((text) => parseOptionValue(parseValue, text))

export const createRepeatedOption = <Value>(flags: string, help: string, parseValue: ValueParser<Value>): Option =>
  new Option(flags, `${help}; may be repeated`).argParser((text, previousValues: Value[] = []) => [
    ...previousValues,
    parseOptionValue(parseValue, text),
  ])

/** Creates an option that takes several values, comma-separated or by repetition. */
export const createListOption = <Value>(flags: string, help: string, parseValue: ValueParser<Value>): Option =>
  new Option(flags, help).argParser((text, previousValues: Value[] = []) => [
    ...previousValues,
    ...text.split(',').map((item) => parseOptionValue(parseValue, item)),
  ])

/** Creates an option with fixed choices. Unlike commander's own, they are case-insensitive. */
export const createChoiceOption = (flags: string, help: string, choices: readonly string[]): Option =>
  new Option(flags, help)
    .choices(choices)
    .argParser((text) => parseOptionValue((name) => parseChoice(name, choices), text))

export const createIntegerOption = (flags: string, help: string, min: number, max?: number): Option =>
  createParsedOption(flags, help, (text) => parseNumberInRange(text, min, max, { integerOnly: true }))

export const createTimeOption = (): Option =>
  createParsedOption('--at <time>', 'the moment: 6:30, or a frame number', parseTime)
export const createPlayerOption = (help: string): Option => new Option('--player <player>', `${help}: a name or a slot`)
export const createStateOption = (): Option =>
  new Option('--state <file>', 'exact unit states, in place of the estimate')
export const createPngOption = (): Option => new Option('--png <file>', 'draw a top-down picture')
export const createForceOption = (): Option => new Option('--force', 'replace files that are in the way')
export const createViewOption = (): Option =>
  createChoiceOption('--view <view>', 'all enemies, or only what the player had seen', VIEWS).default('everything')
export const createEnemyOption = (): Option =>
  createRepeatedOption('--enemy <type@x,y>', 'add an enemy of your own', parseUnitPlacement)

export const formatExamples = (...lines: string[]): string =>
  `\nExample${lines.length > 1 ? 's' : ''}:\n${lines.map((line) => `  highground ${line}`).join('\n')}`

/**
 * Exits with a usage error if `--at` is given without `--player`, which determines whose enemies or buildings are used.
 */
export function requirePlayerWithTime(command: Command): void {
  const { at, player } = command.opts<MomentOptions>()
  if (at && player === undefined) command.error("error: option '--at <time>' needs '--player <player>'")
}

/** Returns the usage error for those options in `names` that `command` lacks, or null if it has them all. */
export function describeMissingOptions(command: Command, names: readonly string[]): string | null {
  const flags = command.options
    .filter(
      (option) =>
        names.includes(option.attributeName()) && command.getOptionValue(option.attributeName()) === undefined,
    )
    .map((option) => `'${option.flags}'`)
  return flags.length > 0
    ? `error: required option${flags.length > 1 ? 's' : ''} ${flags.join(', ')} not specified`
    : null
}

export function requireOptions(command: Command, ...names: string[]): void {
  const message = describeMissingOptions(command, names)
  if (message) command.error(message)
}
