// Divides a bot pack into tasks that are independent of each other, so that they can run in several processes.
import { listGameWarnings } from '../../analysis/model/game-warnings.ts'
import type { GameAnalysis } from '../../analysis/game-analysis.ts'
import { needsMapFile } from '../../analysis/games/registry.ts'
import { createInputError } from '../../analysis/input-error.ts'
import { createMessage, type Message } from '../../analysis/model/message.ts'
import type { Race } from '../../analysis/model/rules.ts'
import { describeCoverage } from '../../analysis/model/unit-coverage.ts'
import { getUnitTypeById, hasTrait } from '../../analysis/model/unit-types.ts'
import { getDefaultTargetType } from '../../analysis/combat/damage.ts'
import type { InfluenceQuery, Viewpoint } from '../../analysis/model/threat-query.ts'
import type { WallRequest } from '../../analysis/walls/wall.ts'
import type { MapKey } from '../../exports/schemas/pack.ts'
import { formatMessage } from '../../presentation/messages/format-message.ts'
import type { AnnotatedRoute, PackRequest } from './pack-request.ts'

/** The contents of one directory under frames/. */
export interface ViewpointRequest {
  readonly map: MapKey
  readonly viewpoint: Viewpoint
  /** The unit types to plan routes for. */
  readonly units: readonly number[]
  /** The threatened unit type, in the layers that apply to it. */
  readonly target?: number
  readonly spread: Pick<InfluenceQuery, 'decay' | 'momentum'>
}

export type PackTask =
  | { readonly kind: 'frame'; readonly requests: readonly ViewpointRequest[] }
  | { readonly kind: 'bases'; readonly unit: number }
  | { readonly kind: 'walls'; readonly requests: readonly WallRequest[] }

export interface PackPlan {
  readonly map: MapKey
  /** `label` is the task's progress text. */
  readonly tasks: readonly { readonly task: PackTask; readonly label: string }[]
  readonly annotations: readonly AnnotatedRoute[]
  readonly warnings: readonly string[]
}

/** High enough that no search reaches it: a search that timed out would give machine-dependent results. */
const WALL_TIME_LIMIT_MS = 600_000
const WALLS_PER_SEARCH = 3

const removeDuplicates = <Item>(items: readonly Item[]): Item[] => [...new Set(items)]

function listRoutedUnits({ terrain, rules, wallRules }: GameAnalysis, { units, screen }: PackRequest): number[] {
  // The default is a small and a large ground unit, or a flyer on a placeholder map.
  const defaultUnits = terrain.map.isPlaceholder
    ? [getDefaultTargetType(rules, 'Terran', 'air').id]
    : [wallRules.races.Terran.worker, wallRules.rangedUnitType]
  const typeIds = removeDuplicates([...(screen ? [screen.unit] : []), ...(units ?? defaultUnits)])
  for (const typeId of typeIds) {
    const type = getUnitTypeById(rules, typeId)
    if (!(type.speed > 0) || hasTrait(type, 'accessory'))
      throw createInputError('route.immobileUnit', { unit: type.name })
  }
  return typeIds
}

function listViewpoints({ info, match }: GameAnalysis, { frames, player, view, screen }: PackRequest): Viewpoint[] {
  if (info.kind === 'map') return screen?.viewpoint.whatIf?.length ? [screen.viewpoint] : []
  const slots = player === undefined ? info.players.flatMap(({ slot, observer }) => (observer ? [] : slot)) : [player]
  if (screen) {
    // The what-if units are enemies of the shown player alone.
    const { viewpoint } = screen
    return slots.map((slot) => (slot === viewpoint.player ? viewpoint : { ...viewpoint, player: slot, whatIf: [] }))
  }
  return removeDuplicates(frames ?? [Math.floor((match.coverage.validUntil ?? info.frames) / 2)])
    .sort((a, b) => a - b)
    .flatMap((frame) => slots.map((slot) => ({ frame, player: slot, view })))
}

/** Returns one task for each choke, because the searches at one choke share their preprocessing. */
function listWallTasks({ terrain, wallRules }: GameAnalysis, request: PackRequest): PackTask[] {
  if (request.walls === false || terrain.map.isPlaceholder) return []
  const races = removeDuplicates(request.races ?? (Object.keys(wallRules.races) as Race[]))
  const enemies = removeDuplicates(request.against ?? [wallRules.races.Zerg.rusher, wallRules.races.Protoss.rusher])
  const limits = { count: WALLS_PER_SEARCH, timeLimit: WALL_TIME_LIMIT_MS }
  return terrain.starts.flatMap(({ tile: start }) =>
    (['main', 'natural'] as const).map((place): PackTask => ({
      kind: 'walls',
      requests: races.flatMap((race) => enemies.map((against) => ({ start, place, race, against, ...limits }))),
    })),
  )
}

/** Applies the defaults to `request`. The order of the tasks is the order of their results in the pack. */
export function planPack(analysis: GameAnalysis, request: PackRequest): PackPlan {
  const { info, terrain, match } = analysis
  const { name, width, height, hash, starts } = terrain.map
  const { fileHash = null, annotations = [], screen, decay, momentum } = request
  const map = { name, width, height, starts: starts.map(({ tile }) => tile), contentHash: hash, fileHash }
  const units = listRoutedUnits(analysis, request)
  const createViewpointRequest = (viewpoint: Viewpoint): ViewpointRequest => ({
    map,
    viewpoint,
    units,
    target: viewpoint.player === screen?.viewpoint.player ? screen.unit : undefined,
    spread: { decay, momentum },
  })
  const viewpointsByFrame = Map.groupBy(listViewpoints(analysis, request), ({ frame }) => frame)
  const tasks = [
    ...units.map((unit): PackTask => ({ kind: 'bases', unit })),
    ...viewpointsByFrame
      .values()
      .map((viewpoints): PackTask => ({ kind: 'frame', requests: viewpoints.map(createViewpointRequest) })),
    ...listWallTasks(analysis, request),
  ].map((task) => ({ task, label: formatMessage(describePackTask(task)) }))
  const warnings = [
    ...listGameWarnings(info),
    ...(needsMapFile(info) ? terrain.map.warnings : []),
    ...describeCoverage(match),
    ...(request.warnings ?? []),
  ]
  return { map, tasks, annotations, warnings: warnings.map(formatMessage) }
}

export const describePackTask = ({ kind }: Pick<PackTask, 'kind'>): Message =>
  createMessage('pack.taskProgress', { kind })
