import { hasTrait } from '../analysis/model/unit-types.ts'
import { getDistance, TILE_SIZE, type Tile, isSameTile } from '../analysis/grid/coordinates.ts'
import { checkWall } from '../analysis/walls/check/check-wall.ts'
import { getPlacementError } from '../analysis/walls/check/placement.ts'
import { getBuildabilityGrid } from '../analysis/walls/check/buildability-grid.ts'
import { findSupports } from '../analysis/walls/check/supports.ts'
import { findLeakFix } from '../analysis/walls/fix/find-leak-fix.ts'
import { listTypesAvailableIn } from '../analysis/walls/fix/available-types.ts'
import { getPlayer } from '../analysis/model/sides.ts'
import { getFootprintCenter } from '../analysis/walls/geometry/boxes.ts'
import { getGroundUnitTypes } from '../analysis/walls/geometry/obstacle-graph.ts'
import { findPlayerWall } from '../analysis/walls/replay/find-player-wall.ts'
import { getReadyFrameByType } from '../analysis/walls/replay/player-situation.ts'
import {
  getRemovedNeutrals,
  getStandingBuildings,
  getBuildingIntervals,
} from '../analysis/walls/replay/building-intervals.ts'
import { getMapAtFrame, listMapChangeFrames } from '../analysis/walls/replay/map-at-frame.ts'
import { computeWallHistory } from '../analysis/walls/replay/wall-history.ts'
import { getMiningBoxes } from '../analysis/walls/solve/placements.ts'
import { findPlayerStart } from '../analysis/walls/starts.ts'
import type { WallRules } from '../analysis/walls/wall-rules.ts'
import type { Building, LeakFix, WallCheck, WallHistory, WallContext } from '../analysis/walls/wall.ts'
import type { OperationRequest } from '../analysis/model/requests/operations.ts'
import { getMatchCoordinateSystem } from '../exports/conventions/conventions.ts'
import {
  formatLoweredDepots,
  formatWallCheckSummary,
  formatPassability,
  formatRequiredNeutrals,
} from '../exports/reports/format-wall.ts'
import type { GameAnalysis } from '../analysis/game-analysis.ts'
import type { Message } from '../analysis/model/message.ts'

/** A set of buildings and the start location that they protect. */
export type WallPlan = Omit<OperationRequest<'evaluateWall'>, 'against'>

/** The per-map data for the wall tools, which the renderer requests once. */
export interface WallToolData extends Pick<WallRules, 'races' | 'doorWidth'> {
  /** The unit types that a wall can block. `buildingTypes` are those that a player can place freely. */
  readonly groundUnitTypes: readonly number[]
  readonly buildingTypes: readonly number[]
  /** For each tile, 1 if it is buildable and fully walkable. */
  readonly buildableMask: Uint8Array
  /** The ascending frames at which rubble, plates or an enemy's creep change the map. */
  readonly mapChangeFrames: readonly number[]
  /** The start tile of each player who has one, by slot. */
  readonly starts: Readonly<Record<number, Tile | undefined>>
}

export interface PlayerWall extends WallPlan {
  readonly place: 'main' | 'natural'
  /** The player's other buildings near the wall. A fix must not overlap them, and may use their power or creep. */
  readonly beside: readonly Building[]
  /** The buildings outside the wall that give it power or creep. */
  readonly supports: readonly Building[]
  /** The types that the player can make at this frame. */
  readonly availableTypes: readonly number[]
}

export interface WallEvaluation extends WallCheck {
  readonly title: string
  readonly remarks: readonly string[]
  /** For each building, the reason why its placement is illegal, or null. */
  readonly problems: readonly (Message | null)[]
}

type SentenceOptions = Pick<WallContext, 'coordinateSystem'>

const NEARBY_DISTANCE_PIXELS = 16 * TILE_SIZE

const createWallContext = (
  analysis: GameAnalysis,
  { start, gone, mapFrame, coordinateSystem }: Omit<WallPlan, 'buildings'> & SentenceOptions,
): WallContext => ({
  map: mapFrame ? getMapAtFrame(analysis.match, analysis.wallRules, mapFrame) : analysis.terrain.map,
  rules: analysis.rules,
  wallRules: analysis.wallRules,
  start,
  gone,
  coordinateSystem,
})

export function getWallToolData(analysis: GameAnalysis): WallToolData {
  const { rules, wallRules, match } = analysis
  const buildGrid = getBuildabilityGrid(createWallContext(analysis, { start: [0, 0] }))
  const races = Object.values(wallRules.races)
  const isWallBuilding = rules.units.map(
    (type) =>
      hasTrait(type, 'building') &&
      !hasTrait(type, 'refinery') &&
      races.some(({ worker, presets }) => type.builtBy === worker || presets.some(({ set }) => set.includes(type.id))),
  )
  return {
    races: wallRules.races,
    doorWidth: wallRules.doorWidth,
    groundUnitTypes: getGroundUnitTypes(rules).map(({ id }) => id),
    buildingTypes: rules.units.filter(({ id }) => isWallBuilding[id]).map(({ id }) => id),
    buildableMask: match.terrain.map.buildable.map((_, tile) => +buildGrid.isBuildable(tile)),
    mapChangeFrames: listMapChangeFrames(match, wallRules),
    starts: Object.fromEntries(match.players.map(({ slot }) => [slot, findPlayerStart(match, slot)?.tile])),
  }
}

export const getWallHistory = (
  { match, wallRules }: GameAnalysis,
  { player }: OperationRequest<'getWallHistory'>,
): WallHistory => computeWallHistory(match, wallRules, player)

/**
 * The last result for each game. Scrubbing requests it at every frame, but it changes only when a building or a neutral
 * unit does.
 */
const playerWallCache = new WeakMap<GameAnalysis, { readonly key: string; readonly wall: PlayerWall | null }>()

export function getPlayerWall(
  analysis: GameAnalysis,
  { player, frame }: OperationRequest<'getPlayerWall'>,
): PlayerWall | null {
  const { match, rules, wallRules } = analysis
  const start = findPlayerStart(match, player)?.tile
  if (!start) return null
  const [standing, gone] = [
    getStandingBuildings(getBuildingIntervals(match, player), frame),
    getRemovedNeutrals(match, frame),
  ]
  const readyFrameByType = getReadyFrameByType(match, wallRules, player, frame)
  const availableTypes = listTypesAvailableIn(analysis, getPlayer(match, player).race, { frame, readyFrameByType })
  const mapFrame = listMapChangeFrames(match, wallRules).findLast((changeFrame) => changeFrame <= frame)
  const cacheKey = JSON.stringify([player, standing, gone, mapFrame, availableTypes])
  const cached = playerWallCache.get(analysis)
  if (cached?.key === cacheKey) return cached.wall

  const wallLine = findPlayerWall(match, wallRules, player, frame)
  const pieces = wallLine?.buildings ?? []
  const isNearWall = (building: Building): boolean =>
    pieces.some(
      (piece) =>
        getDistance(getFootprintCenter(rules, piece), getFootprintCenter(rules, building)) <= NEARBY_DISTANCE_PIXELS,
    )
  const otherBuildings = standing.filter(({ tile }) => !pieces.some((piece) => isSameTile(piece.tile, tile)))
  const wall = wallLine && {
    start,
    gone,
    mapFrame,
    buildings: wallLine.buildings,
    place: wallLine.place,
    beside: otherBuildings.filter(isNearWall),
    supports: findSupports(createWallContext(analysis, { start, gone }), pieces, otherBuildings),
    availableTypes,
  }
  playerWallCache.set(analysis, { key: cacheKey, wall })
  return wall
}

export function evaluateWall(
  analysis: GameAnalysis,
  plan: OperationRequest<'evaluateWall'> & SentenceOptions,
): WallEvaluation {
  const [wallContext, { buildings }] = [createWallContext(analysis, plan), plan]
  const check = checkWall(wallContext, buildings, plan.against)
  const problems = buildings.map((building, index) =>
    getPlacementError(wallContext, building, buildings.toSpliced(index, 1)),
  )
  return {
    ...check,
    title: formatWallCheckSummary(analysis.rules, check),
    remarks: [
      ...formatLoweredDepots(
        analysis.rules,
        buildings,
        plan.coordinateSystem ?? getMatchCoordinateSystem(analysis.match),
      ),
      ...formatPassability(analysis.rules, check),
      ...formatRequiredNeutrals(analysis.rules, check),
    ],
    problems,
  }
}

/** Returns the reason why `candidate` cannot be added to the plan, or null. */
export const findPlacementError = (
  analysis: GameAnalysis,
  { candidate, ...plan }: OperationRequest<'findPlacementError'>,
): Message | null => getPlacementError(createWallContext(analysis, plan), candidate, plan.buildings)

/** Returns the fix for each leak of the plan, in order, or null for a leak that has none. */
export function findLeakFixes(
  analysis: GameAnalysis,
  {
    beside: nearbyBuildings = [],
    against,
    availableTypes,
    ...plan
  }: OperationRequest<'findLeakFixes'> & SentenceOptions,
): (LeakFix | null)[] {
  const wallContext = createWallContext(analysis, plan)
  const reservedBoxes = getMiningBoxes(analysis.terrain, wallContext)
  const options = { enemyType: against, availableTypes, nearbyBuildings, reservedBoxes }
  return checkWall(wallContext, plan.buildings, against).leaks.map((leak) =>
    findLeakFix(wallContext, plan.buildings, leak, options),
  )
}

export async function renderWallPicture(
  analysis: GameAnalysis,
  drawing: OperationRequest<'renderWallPicture'>,
): Promise<Uint8Array<ArrayBuffer>> {
  const wallContext = createWallContext(analysis, drawing)
  // Validates the input: throws if a type is not a building or a tile is outside the map.
  checkWall(wallContext, drawing.buildings)
  const { renderWallPicture } = await import('../presentation/pictures/wall-picture.ts')
  return new Uint8Array(renderWallPicture(wallContext, drawing))
}
