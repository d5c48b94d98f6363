import { z } from 'zod'
import {
  createInputError,
  InputError,
  isInputError,
  prefixWithFileName,
  resolveParameter,
} from '../../analysis/input-error.ts'
import { memoizeByObject } from '../../analysis/memoize-by-object.ts'
import { findClosestName } from '../../analysis/model/closest-name.ts'
import { listRequestFields } from '../../analysis/model/requests/request-fields.ts'
import { routeQuerySchema } from '../../analysis/model/requests/routes.ts'
import type { MessageCode } from '../../analysis/model/message.ts'
import { BOT_REQUESTS, openOptionsSchema, type BotMethod } from '../../analysis/model/requests/bot.ts'
import type { ParsedRequest } from '../../operations/bot/bot-session.ts'
import { normalizeKey } from '../../analysis/model/normalize-key.ts'
import { isQueryKey, parseRouteRequest, QUERY_KEYS } from '../../operations/requests/query-values.ts'
import { parseTime } from '../../operations/requests/value-parsers.ts'

/** For errors that the analysis raises after a request is resolved. */
const PARAMETERS_BY_CODE: Partial<Record<MessageCode, string>> = {
  'route.immobileUnit': 'unit',
  'route.invalidCaution': 'caution',
  'route.influenceWithoutMoment': 'influence',
  'wall.buildingOutsideMap': 'buildings',
  'bot.earlierFrame': 'frame',
  'bot.otherPlayer': 'player',
}

/** Returns the defaults that the command line gives the fields of `schema`, so that results report the same options. */
const getOptionDefaults = memoizeByObject((schema: z.ZodObject): object =>
  Object.fromEntries(
    listRequestFields(schema).flatMap(({ optionName, defaultValue }) =>
      defaultValue === undefined ? [] : [[optionName, defaultValue]],
    ),
  ),
)

function createUnknownKeyError(name: string, knownNames: readonly string[]): InputError {
  const namesByKey = new Map(knownNames.map((knownName) => [normalizeKey(knownName), knownName]))
  const suggestion = namesByKey.get(findClosestName(normalizeKey(name), namesByKey.keys()) ?? '')
  return suggestion
    ? createInputError('bot.misspelledParameter', { name, suggestion })
    : createInputError('bot.unknownParameter', { name })
}

function createIssueError(schema: z.ZodObject, issue: z.core.$ZodIssue): InputError {
  const path = z.core.toDotPath(issue.path)
  if (issue.code === 'unrecognized_keys')
    return createUnknownKeyError(`${path}${path && '.'}${issue.keys[0]}`, path ? [] : Object.keys(schema.shape))
  if (issue.input === undefined && path) return createInputError('bot.missingParameter', { name: path })
  return createInputError('common.inFile', { file: path || 'params', cause: issue.message })
}

function parseParams<Schema extends z.ZodObject>(schema: Schema, params: unknown): z.output<Schema> {
  const result = schema.safeParse(params)
  if (result.success) return result.data
  const { issues } = schema.safeParse(params, { reportInput: true }).error ?? result.error
  // A misspelled key is also a missing one, and the misspelling is the cause.
  throw createIssueError(schema, issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0])
}

export const parseOpenOptions = (options: unknown): z.output<typeof openOptionsSchema> =>
  parseParams(openOptionsSchema, options)

export function parseRequest<Method extends BotMethod>(method: Method, params: unknown = {}): ParsedRequest<Method> {
  const request: { at?: unknown } = parseParams<z.ZodObject>(BOT_REQUESTS[method], params)
  const { at } = request
  if (typeof at === 'string') request.at = resolveParameter('at', () => parseTime(at))
  return request as ParsedRequest<Method>
}

/** Parses `params` as a row of `route --queries` with the further keys of `method`. Unlike a row, it has no other keys. */
export function parseRouteParams<Method extends 'planRoute' | 'planTunnelRoute'>(
  method: Method,
  params: unknown,
): ParsedRequest<Method> {
  const extras = parseRequest(method, params)
  const values = new Map<string, unknown>()
  for (const [name, value] of Object.entries(params ?? {})) {
    if (Object.hasOwn(BOT_REQUESTS[method].shape, name)) continue
    const key = normalizeKey(name)
    if (!isQueryKey(key)) throw createUnknownKeyError(name, [...QUERY_KEYS, ...Object.keys(BOT_REQUESTS[method].shape)])
    values.set(key, value)
  }
  for (const [name, alias] of [
    ['from', 'fromx'],
    ['to', 'tox'],
    ['unit', 'unittype'],
  ])
    if ((values.get(name) ?? values.get(alias) ?? '') === '') throw createInputError('bot.missingParameter', { name })
  return {
    ...parseRouteRequest(values, getOptionDefaults(routeQuerySchema)),
    ...extras,
    ignoresState: Boolean(values.get('enemies')),
  }
}

/** Returns `error` with the parameter at fault in its message and in `parameter`, if it is an `InputError`. */
export function attachParameterName(error: unknown): unknown {
  if (!isInputError(error)) return error
  const { code, params } = error.detail
  const parameter = error.parameter ?? PARAMETERS_BY_CODE[code]
  if (parameter) return Object.assign(prefixWithFileName(parameter, error) as InputError, { parameter })
  const name = code === 'common.inFile' ? params?.file : /^bot\.\w+Parameter$/.test(code) ? params?.name : undefined
  return typeof name === 'string' ? Object.assign(error, { parameter: name }) : error
}
