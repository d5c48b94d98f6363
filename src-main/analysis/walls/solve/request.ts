import type { GameRules } from '../../model/rules.ts'
import { getUnitTypeById, hasTrait } from '../../model/unit-types.ts'
import { TILE_SIZE } from '../../grid/coordinates.ts'
import { createInputError } from '../../input-error.ts'
import type { Terrain } from '../../terrain/terrain.ts'
import { getGroundUnitTypes } from '../geometry/obstacle-graph.ts'
import { isObstacleType } from '../piece-types.ts'
import type { WallRules } from '../wall-rules.ts'
import type { WallRequest } from '../wall.ts'
import { SEARCH_LIMITS } from '../../model/requests/defaults.ts'
import { describeUnit } from '../../model/message-params.ts'

/** The analyzed map and the rules for a wall search. */
export interface WallEnvironment {
  readonly terrain: Terrain
  readonly rules: GameRules
  readonly wallRules: WallRules
}

export type ResolvedWallRequest = WallRequest & Required<Omit<WallRequest, 'goal' | 'situation'>>

const CHOKE_RADIUS_TILES = 12
/** Smaller than `CHOKE_RADIUS_TILES`, so that the wall stays near the requested position. */
const POINT_RADIUS_TILES = 7
const MAX_SET_SIZE = 40

/** Applies the defaults to `partialRequest`. Throws an `InputError` if a parameter is invalid. */
export function resolveWallRequest(
  { terrain: { map }, rules, wallRules }: WallEnvironment,
  partialRequest: WallRequest,
): ResolvedWallRequest {
  const { place, race } = partialRequest
  const request = {
    ...partialRequest,
    set: partialRequest.set ?? wallRules.races[race].presets[0].set,
    mayShutIn: partialRequest.mayShutIn ?? partialRequest.goal === 'closed',
    doorWidth: partialRequest.doorWidth ?? wallRules.doorWidth,
    reach: partialRequest.reach ?? (typeof place === 'string' ? CHOKE_RADIUS_TILES : POINT_RADIUS_TILES),
    maxPieces: partialRequest.maxPieces ?? 4,
    count: partialRequest.count ?? 5,
    timeLimit: partialRequest.timeLimit ?? 10_000,
  }
  for (const key of Object.keys(SEARCH_LIMITS) as (keyof typeof SEARCH_LIMITS)[]) {
    const { min, max } = SEARCH_LIMITS[key]
    if (!Number.isInteger(request[key]) || request[key] < min || request[key] > max)
      throw createInputError('wall.parameterOutOfRange', { parameter: key, min, max })
  }
  const enemyType = getUnitTypeById(rules, request.against)
  if (!getGroundUnitTypes(rules).includes(enemyType))
    throw createInputError('wall.invalidEnemy', { unit: describeUnit(enemyType) })
  if (!request.set.length || request.set.length > MAX_SET_SIZE)
    throw createInputError('wall.invalidSetSize', { limit: MAX_SET_SIZE })
  for (const type of request.set.map((typeId) => getUnitTypeById(rules, typeId))) {
    if (!hasTrait(type, 'building') || type.race !== race)
      throw createInputError('wall.wrongRace', { unit: describeUnit(type), race: { unit: race } })
    if (hasTrait(type, 'addon') || hasTrait(type, 'refinery') || !hasTrait(type, 'playable') || !isObstacleType(type))
      throw createInputError('wall.notFreelyPlaced', { unit: describeUnit(type) })
  }
  if (
    typeof place !== 'string' &&
    !place.every((coordinate, axis) => coordinate >= 0 && coordinate < [map.width, map.height][axis] * TILE_SIZE)
  )
    throw createInputError('wall.pointOutsideMap', { point: place.join(',') })
  return request
}
