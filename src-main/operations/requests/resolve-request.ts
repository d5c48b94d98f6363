// Converts requests from users' terms (unit and player names, clock times, their coordinate system) to the ids, frames
// and pixels of the request schemas.
import type { z } from 'zod'
import type { GameAnalysis } from '../../analysis/game-analysis.ts'
import { createInputError, resolveParameter } from '../../analysis/input-error.ts'
import { getPlayableExtent } from '../../analysis/model/map-extent.ts'
import { listRequestFields, type ValueSchema } from '../../analysis/model/requests/request-fields.ts'
import { routeQuerySchema } from '../../analysis/model/requests/routes.ts'
import { influenceQuerySchema, threatQuerySchema } from '../../analysis/model/requests/threat.ts'
import type { UnitType } from '../../analysis/model/rules.ts'
import { findUnitType, hasTrait, getThreatLayer } from '../../analysis/model/unit-types.ts'
import type { RouteQuery, Zone } from '../../analysis/routes/route.ts'
import type { InfluenceQuery, ThreatQuery, Viewpoint } from '../../analysis/model/threat-query.ts'
import { describeUnit } from '../../analysis/model/message-params.ts'
import { resolveCoveredFrame, resolvePlayer, resolvePosition, type TimeInput } from './resolve-input.ts'

type Position = readonly [number, number]

/** A viewpoint in the user's terms. */
export interface ViewpointInput {
  readonly at?: TimeInput
  readonly player?: string
  readonly view?: Viewpoint['view']
  readonly enemy?: readonly { readonly type: string; readonly position: Position }[]
}

function resolveValue(analysis: GameAnalysis, { valueKind }: ValueSchema, value: unknown): unknown {
  const { rules, coordinateSystem } = analysis
  switch (valueKind) {
    case 'point':
      return resolvePosition(analysis, value as Position)
    case 'unitType':
      return findUnitType(rules, value as string).id
    case 'building': {
      const { type, position } = value as { type: string; position: Position }
      return { type: findUnitType(rules, type).id, tile: coordinateSystem.convertTile(position) }
    }
    case 'time':
      return resolveCoveredFrame(analysis, value as TimeInput)
    case 'player':
      return resolvePlayer(analysis, value as string).slot
    case 'zone': {
      const { center, radius } = value as Zone
      return { center: coordinateSystem.toPixel(center), radius: coordinateSystem.toPixelLength(radius) }
    }
    default:
      return value
  }
}

/**
 * Resolves the fields of `schema` that have `flags`. `input` holds their parsed values by option name. The caller
 * supplies the other fields.
 */
export function resolveFields<Schema extends z.ZodObject>(
  analysis: GameAnalysis,
  schema: Schema,
  input: object,
): z.output<Schema> {
  const entries = listRequestFields(schema).flatMap(({ key, optionName, isList, valueSchema }) => {
    const value: unknown = Reflect.get(input, optionName)
    if (value === undefined) return []
    const resolveItem = (item: unknown): unknown =>
      resolveParameter(optionName, () => resolveValue(analysis, valueSchema, item))
    return [[key, isList ? (value as unknown[]).map(resolveItem) : resolveItem(value)]]
  })
  return Object.fromEntries(entries)
}

/** Returns undefined if `input` has neither a time nor an enemy. */
function resolveViewpoint(analysis: GameAnalysis, { at, player, view, enemy }: ViewpointInput): Viewpoint | undefined {
  const slot = player === undefined ? null : resolveParameter('player', () => resolvePlayer(analysis, player).slot)
  const whatIf = enemy?.map(({ type, position }) =>
    resolveParameter('enemy', () => ({
      type: findUnitType(analysis.rules, type).id,
      position: resolvePosition(analysis, position),
    })),
  )
  if (at) return { frame: resolveParameter('at', () => resolveCoveredFrame(analysis, at)), player: slot, view, whatIf }
  return whatIf?.length ? { frame: 0, player: null, whatIf } : undefined
}

/**
 * Whether `pixel` is more likely a cell that was given without the cells option. Read as pixels, all of a map's cells lie
 * in the border at its top left corner, from where both ends of a route would move to the same point.
 */
function isLikelyCell({ rules, terrain: { map }, coordinateSystem }: GameAnalysis, [x, y]: Position): boolean {
  if (!rules.countsInTiles || coordinateSystem.usesCells || x >= map.width || y >= map.height) return false
  const [[left, top]] = getPlayableExtent(map)
  return x < left || y < top
}

export function resolveRouteQuery(analysis: GameAnalysis, input: ViewpointInput): RouteQuery {
  const fields = resolveFields(analysis, routeQuerySchema, input)
  const { from, to } = fields
  resolveParameter('to', () => {
    if (isLikelyCell(analysis, from) && isLikelyCell(analysis, to))
      throw createInputError('query.cellsAsPixels', { from: from.join(), to: to.join() })
  })
  return { ...fields, viewpoint: resolveViewpoint(analysis, input) }
}

/**
 * Returns the threat layer for `unit`, and throws if `requestedLayer` contradicts it. A building may be lifted, so it
 * accepts either layer.
 */
function resolveThreatLayer(
  unit: UnitType | undefined,
  requestedLayer: ThreatQuery['layer'] | undefined,
): ThreatQuery['layer'] {
  if (!unit || hasTrait(unit, 'building') || requestedLayer === 'detection') return requestedLayer ?? 'ground'
  const unitLayer = getThreatLayer(unit)
  if (requestedLayer && requestedLayer !== unitLayer)
    throw createInputError('query.wrongLayer', { unit: describeUnit(unit), unitLayer, requestedLayer })
  return unitLayer
}

/** `input` must have a time or an enemy. */
export function resolveThreatQuery(analysis: GameAnalysis, input: ViewpointInput): ThreatQuery {
  const fields = resolveFields(analysis, threatQuerySchema, input)
  const layer = resolveThreatLayer(
    fields.unit === undefined ? undefined : analysis.rules.units[fields.unit],
    fields.layer,
  )
  return { ...fields, ...resolveViewpoint(analysis, input), layer }
}

/** `input` must have a time and a player. */
export const resolveInfluenceQuery = (analysis: GameAnalysis, input: ViewpointInput): InfluenceQuery => {
  const { frame, player, view } = resolveViewpoint(analysis, input) as Viewpoint
  return Object.assign({ frame, player, view }, resolveFields(analysis, influenceQuerySchema, input))
}
