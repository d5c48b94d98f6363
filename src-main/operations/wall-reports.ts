// Wall checks and searches in users' terms, shared by the command line and the bot interfaces.
import type { GameAnalysis } from '../analysis/game-analysis.ts'
import type { Tile } from '../analysis/grid/coordinates.ts'
import { InputError, prefixWithFileName, runWithFileName } from '../analysis/input-error.ts'
import { describePoint, describeUnit } from '../analysis/model/message-params.ts'
import { createMissingMapError } from '../analysis/model/placeholder-map.ts'
import type { Player } from '../analysis/model/replay-info.ts'
import { wallCheckQuerySchema, wallQuerySchema } from '../analysis/model/requests/walls.ts'
import type { Race } from '../analysis/model/rules.ts'
import { describeGap } from '../analysis/model/unit-coverage.ts'
import { listTypesAvailableIn } from '../analysis/walls/fix/available-types.ts'
import { getPlayerSituation } from '../analysis/walls/replay/player-situation.ts'
import { getEnemyRusherType } from '../analysis/walls/replay/wall-detector.ts'
import { findPlayerStart, partitionStarts } from '../analysis/walls/starts.ts'
import type { Building, PlayerSituation, WallContext, WallRequest, WallSearchResult } from '../analysis/walls/wall.ts'
import { createExportHeader } from '../exports/conventions/conventions.ts'
import { convertCoordinates } from '../exports/conventions/convert-coordinates.ts'
import {
  createBuildingReport,
  createGapReport,
  createPassabilityReport,
  createSearchReport,
  getTypeNames,
} from '../exports/reports/wall-report.ts'
import type { DataSource, ExportHeader } from '../exports/schemas/common.ts'
import {
  wallCheckReportSchema,
  wallSearchReportSchema,
  type WallCheckReport,
  type WallSearchReport,
} from '../exports/schemas/wall.ts'
import { formatMessage, formatText } from '../presentation/messages/format-message.ts'
import { resolveCoveredFrame, resolvePlayer, resolvePosition } from './requests/resolve-input.ts'
import { resolveFields, type ViewpointInput } from './requests/resolve-request.ts'
import { evaluateWall, findLeakFixes, type WallEvaluation } from './walls.ts'

export interface WallInput extends Pick<ViewpointInput, 'at' | 'player'> {
  readonly start?: Tile
}

export interface WallSearchInput extends WallInput, Pick<WallRequest, 'place' | 'doorWidth'> {
  readonly race?: Race
  /** In seconds. */
  readonly timeLimit: number
}

/** The input common to checks and searches: a start location and, optionally, a player's buildings at one frame. */
export interface WallSubject {
  readonly analysis: GameAnalysis
  readonly wallContext: WallContext
  readonly player?: Player
  readonly situation?: PlayerSituation
}

/** A check in pixels and type ids, and its `report` in the user's terms. */
export interface WallCheckOutcome {
  readonly check: WallEvaluation
  readonly leaks: (WallEvaluation['leaks'][number] & { text: string; seal: string | null })[]
  /** The player's buildings, followed by `requestedBuildings`. */
  readonly buildings: readonly Building[]
  readonly requestedBuildings: readonly Building[]
  readonly illegalBuildings: readonly Building[]
  readonly report: WallCheckReport
}

/** An error about the map or its start locations is prefixed with `file`. */
export function resolveWallSubject(analysis: GameAnalysis, options: WallInput, file: string): WallSubject {
  const { match, terrain, rules, wallRules } = analysis
  if (terrain.map.isPlaceholder) throw prefixWithFileName(file, createMissingMapError(terrain.map, 'walls'))
  const player = options.player === undefined ? undefined : resolvePlayer(analysis, options.player)
  const unknownReason = options.at && match.coverage.untracked.find(({ slot }) => slot === player?.slot)?.reason
  if (unknownReason) throw new InputError(describeGap(unknownReason))
  const situation =
    player &&
    options.at &&
    getPlayerSituation(
      match,
      wallRules,
      player.slot,
      resolveCoveredFrame(analysis, options.at),
      analysis.reconstruction.economy,
    )
  const { coordinateSystem } = analysis
  const requestedTile = options.start && coordinateSystem.convertTile(options.start)
  // With `--cells`, a start location may also be given by its center, as bots identify it.
  const isCenteredOnRequestedTile = ({ tile }: { tile: Tile }): boolean =>
    !!requestedTile && requestedTile.every((coordinate, axis) => coordinate === tile[axis] + 2)
  const start =
    (coordinateSystem.usesCells ? terrain.map.starts.find(isCenteredOnRequestedTile)?.tile : undefined) ??
    requestedTile ??
    (player && findPlayerStart(match, player.slot)?.tile)
  if (!start) throw new InputError(`${player?.name} has no start location; choose one with --start`)
  const wallContext = { map: situation?.map ?? terrain.map, rules, wallRules, start, gone: situation?.gone }
  if (coordinateSystem.usesCells && !terrain.map.starts.some(({ tile }) => `${tile}` === `${start}`)) {
    const choices = terrain.map.starts.map(({ tile }) => coordinateSystem.convertTile(tile)).join('; ')
    throw new InputError(`${file}: it has no start location at cell ${options.start} (it has ${choices})`)
  }
  runWithFileName(file, () => partitionStarts(wallContext))
  return { analysis, wallContext, player, situation }
}

function createReportHeader<Name extends string>(
  name: Name,
  { analysis, player, situation }: WallSubject,
): ExportHeader<Name> & { source: DataSource; map: string; frame: number | null; player: number | null } {
  return {
    ...createExportHeader(name, analysis),
    source: situation?.source ?? 'computed',
    map: analysis.info.map.name,
    frame: situation?.frame ?? null,
    player: player?.slot ?? null,
  }
}

/**
 * `options` holds the parsed fields of `wallCheckQuerySchema`. Without `includesFixes`, every leak's `seal` is null.
 * Sentences give tiles in `sentenceCoordinates`, by default as `options` does, so that a fix can be typed back in.
 */
export function runWallCheck(
  subject: WallSubject,
  options: object,
  includesFixes = true,
  sentenceCoordinates = subject.analysis.coordinateSystem,
): WallCheckOutcome {
  const { analysis, wallContext, situation, player } = subject
  const { rules, coordinateSystem } = analysis
  const query = resolveFields(analysis, wallCheckQuerySchema.partial(), options)
  const requestedBuildings = query.buildings ?? []
  const buildings = [...(situation?.standing ?? []), ...requestedBuildings]
  const against = query.against ?? (player && getEnemyRusherType(analysis.match, wallContext.wallRules, player.slot))
  const request = {
    start: wallContext.start,
    gone: wallContext.gone,
    mapFrame: situation?.frame,
    buildings,
    against,
    coordinateSystem: sentenceCoordinates,
  }
  const check = evaluateWall(analysis, request)
  const availableTypes = situation && player && listTypesAvailableIn(wallContext, player.race, situation)
  const fixes = includesFixes ? findLeakFixes(analysis, { ...request, availableTypes }) : []
  const leaks = check.leaks.map((leak, index) => ({
    ...leak,
    text: formatMessage(leak.message),
    seal: fixes[index] ? formatMessage(fixes[index].message) : null,
  }))
  const illegalBuildings = requestedBuildings.filter((building) => check.problems[buildings.indexOf(building)])
  const problems = illegalBuildings.map((building) =>
    formatText('wallReport.illegalBuilding', {
      unit: describeUnit(rules.units[building.type]),
      tile: describePoint(sentenceCoordinates.convertTile(building.tile)),
      reason: check.problems[buildings.indexOf(building)] ?? '',
    }),
  )
  const report: WallCheckReport = {
    ...createReportHeader('wall-check', subject),
    start: wallContext.start,
    buildings: buildings.map((building) => createBuildingReport(rules, building)),
    ...createPassabilityReport(rules, check),
    blockedAnyway: getTypeNames(rules, check.blockedAnyway),
    leaks: leaks.map(({ way, text, seal, ...gap }) => ({ ...createGapReport(rules, gap), way, text, seal })),
    problems,
  }
  const convertedReport = convertCoordinates(wallCheckReportSchema, report, coordinateSystem)
  return { check, leaks, buildings, requestedBuildings, illegalBuildings, report: convertedReport }
}

export function resolveWallRequest(
  { analysis, wallContext, situation, player }: WallSubject,
  options: WallSearchInput,
): WallRequest {
  const { coordinateSystem } = analysis
  const { doorWidth } = options
  return {
    ...resolveFields(analysis, wallQuerySchema, options),
    situation,
    doorWidth: doorWidth && Math.round(coordinateSystem.toPixelLength(doorWidth)),
    timeLimit: Math.round(options.timeLimit * 1000),
    mayShutIn: true,
    start: wallContext.start,
    place: typeof options.place === 'string' ? options.place : resolvePosition(analysis, options.place),
    race: (options.race ?? player?.race) as Race,
  }
}

export function createWallSearchReport(
  subject: WallSubject,
  request: WallRequest,
  search: WallSearchResult,
): WallSearchReport {
  const { rules, coordinateSystem } = subject.analysis
  const lateness = search.walls.at(0)?.lateness
  const report: WallSearchReport = {
    ...createReportHeader('wall-search', subject),
    ...createSearchReport(rules, request, search),
    lateness: lateness ? formatMessage(lateness.message) : null,
  }
  return convertCoordinates(wallSearchReportSchema, report, coordinateSystem)
}
