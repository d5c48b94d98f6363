import type * as Api from '../../../types/index.d.ts'
import { createInputError } from '../../analysis/input-error.ts'
import * as fields from '../../operations/bot/bot-fields.ts'
import * as routes from '../../operations/bot/bot-routes.ts'
import type { BotSession, RequestScope } from '../../operations/bot/bot-session.ts'
import * as terrain from '../../operations/bot/bot-terrain.ts'
import { resolveWallSubject, runWallCheck, type WallInput } from '../../operations/wall-reports.ts'
import { describeError, type CallObserver } from './json-rpc.ts'
import { attachParameterName, parseRequest, parseRouteParams } from './parse-request.ts'
import { WallSearchQueue } from './wall-search-queue.ts'

/** Wraps each of `methods`, so that an `InputError` from it names its parameter and `onCall` gets its outcome. */
function wrapMethods(methods: Api.GameMethods, onCall?: CallObserver): Api.GameMethods {
  const entries = Object.entries(methods).map(([name, method]: [string, (...args: unknown[]) => unknown]) => [
    name,
    (...args: unknown[]): unknown => {
      const startMs = performance.now()
      function returnResult(result: unknown): unknown {
        onCall?.(name, args[0], { result }, performance.now() - startMs)
        return result
      }
      function throwError(cause: unknown): never {
        const error = attachParameterName(cause)
        onCall?.(name, args[0], describeError(error), performance.now() - startMs)
        throw error
      }
      try {
        const result = method(...args)
        return result instanceof Promise ? result.then(returnResult, throwError) : returnResult(result)
      } catch (error) {
        return throwError(error)
      }
    },
  ])
  return Object.fromEntries(entries)
}

/** Without `start`, the start location is that of the player in the state or in the request. */
function selectWallScope<Input extends WallInput>(session: BotSession, request: Input): RequestScope<Input> {
  const scope = session.selectScope(request)
  const { live, input } = scope
  const hasPlayerStart = live ? live.info.players[live.state.player].start !== null : input.player !== undefined
  if (hasPlayerStart) return scope
  if (!input.start) throw createInputError('bot.missingParameter', { name: 'start' })
  return { analysis: session.game, live: null, input: request }
}

/** Creates the object that both the library and the protocol expose. Each method validates its own request. */
export function createBotGame(session: BotSession, wallWorkerScript: string, onCall?: CallObserver): Api.GameMethods {
  const wallSearches = new WallSearchQueue(wallWorkerScript)
  const methods: Api.GameMethods = {
    setState: (params) => session.setState(parseRequest('setState', params)),
    updateState: (params) => session.updateState(parseRequest('updateState', params)),
    getEnemies: () => session.getEnemies(),

    planRoute(params) {
      const request = parseRouteParams('planRoute', params)
      const report = routes.planBotRoute(session, request)
      const { id } = params as Pick<typeof report, 'id'>
      return (id ?? '') === '' ? report : { id, ...report }
    },
    planTunnelRoute: (params) => routes.planTunnelRoute(session, parseRouteParams('planTunnelRoute', params)),
    planRetreat: (params) => routes.planRetreat(session, parseRequest('planRetreat', params)),
    findSafePosition: (params) => routes.findSafePosition(session, parseRequest('findSafePosition', params)),
    findAttackPosition: (params) => routes.findAttackPosition(session, parseRequest('findAttackPosition', params)),
    getFlowField: (params) => routes.getFlowField(session, parseRequest('getFlowField', params)),

    getThreat: (params) => fields.getThreat(session, parseRequest('getThreat', params)),
    getThreatGrid: (params) => fields.getThreatGrid(session, parseRequest('getThreatGrid', params)),
    getInfluence: (params) => fields.getInfluence(session, parseRequest('getInfluence', params)),
    getInfluenceGrid: (params) => fields.getInfluenceGrid(session, parseRequest('getInfluenceGrid', params)),

    getTerrain: () => terrain.getTerrain(session),
    getLocation: (params) => terrain.getLocation(session, parseRequest('getLocation', params)),
    getGroundDistance: (params) => terrain.getGroundDistance(session, parseRequest('getGroundDistance', params)),
    findAreaPaths: (params) => terrain.findAreaPaths(session, parseRequest('findAreaPaths', params)),

    checkWall(params) {
      const { analysis, input } = selectWallScope(session, parseRequest('checkWall', params))
      const building = input.buildings.map(({ type, tile }) => ({ type, position: tile }))
      return runWallCheck(resolveWallSubject(analysis, input, 'start'), { ...input, building }, input.fixes).report
    },
    async findWalls(params, options) {
      const { analysis, input } = selectWallScope(session, parseRequest('findWalls', params))
      if (!input.race && input.player === undefined) throw createInputError('bot.missingParameter', { name: 'race' })
      if (typeof input.place !== 'string') session.resolvePoint('place', input.place)
      const { info, terrain, coordinateSystem } = analysis
      // The search may start after further updates, so it takes a copy of what they change.
      const { creep } = terrain.map
      const job = {
        ...structuredClone({ info, reconstruction: input.at && analysis.reconstruction }),
        terrain: { ...terrain, map: { ...terrain.map, creep: creep?.slice() } },
        usesCells: coordinateSystem.usesCells,
        input,
      }
      return wallSearches.runSearch(job, options?.signal)
    },
  }
  return wrapMethods(methods, onCall)
}
