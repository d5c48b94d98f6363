// Place the wall: the game pauses before the first building of a wall that leaked or was missing.
import type { GameAnalysis } from '../game-analysis.ts'
import { isSameTile } from '../grid/coordinates.ts'
import { describeLength, describeUnit } from '../model/message-params.ts'
import { createMessage, type Message } from '../model/message.ts'
import type { DrillOfKind, NamedBuilding } from '../model/notes/drill-schemas.ts'
import { NOTE_LIMITS } from '../model/notes/note-limits.ts'
import { findUnitType } from '../model/unit-types.ts'
import { secondsToFrames } from '../review/samples.ts'
import { getPlayer } from '../model/sides.ts'
import { checkWall } from '../walls/check/check-wall.ts'
import { getPlacementError } from '../walls/check/placement.ts'
import { getBuildingIntervals, getRemovedNeutrals, getStandingBuildings } from '../walls/replay/building-intervals.ts'
import { getMapAtFrame } from '../walls/replay/map-at-frame.ts'
import { getPlayerSituation } from '../walls/replay/player-situation.ts'
import type { Building, WallContext, WallRequest, WallSearchResult } from '../walls/wall.ts'
import type { DrillOutcome, DrillResult } from './drill-result.ts'
import { findWallBreach } from './wall-breach.ts'

type WallDrill = DrillOfKind<'wall'>

/** Ordered from worst to best. A `door` is a single gap that the player's first combat units can plug. */
const WALL_GRADES = ['open', 'door', 'closed'] as const
type WallGrade = (typeof WALL_GRADES)[number]

const PAUSE_LEAD_SECONDS = 2
const SEARCH_TIME_LIMIT_MS = 5000

/** Returns the player's buildings and the removed neutrals at the drill's frame. */
export const getWallDrillPlan = (
  { match }: GameAnalysis,
  { start, player, frame }: WallDrill,
): Pick<WallContext, 'start' | 'gone'> & { mapFrame: number; buildings: readonly Building[] } => ({
  start,
  gone: getRemovedNeutrals(match, frame),
  mapFrame: frame,
  buildings: getStandingBuildings(getBuildingIntervals(match, player), frame),
})

function gradeWall(
  analysis: GameAnalysis,
  drill: WallDrill,
  namedBuildings: readonly NamedBuilding[],
  checksPlacement: boolean,
): DrillOutcome & { grade: WallGrade } {
  const { match, rules, wallRules } = analysis
  const { buildings: standing, mapFrame, ...plan } = getWallDrillPlan(analysis, drill)
  const context = { map: getMapAtFrame(match, wallRules, mapFrame), rules, wallRules, ...plan }
  const buildings = namedBuildings.map(({ unit, tile }) => ({ type: findUnitType(rules, unit).id, tile }))
  const enemyType = findUnitType(rules, drill.against)
  const enemy = describeUnit(enemyType)
  const findError = (building: Building, index: number): Message | null => {
    const countUnits = (units: readonly string[]): number =>
      units.filter((unit) => unit === namedBuildings[index].unit).length
    return countUnits(namedBuildings.map(({ unit }) => unit)) > countUnits(drill.available)
      ? createMessage('drill.tooManyBuildings', { unit: describeUnit(rules.units[building.type]) })
      : getPlacementError(context, building, [...standing, ...buildings.toSpliced(index, 1)])
  }
  const error = checksPlacement && buildings.map(findError).find(Boolean)
  if (error)
    return { grade: 'open', message: createMessage('drill.wallIllegal', { error }), wall: { buildings, leaks: [] } }

  const obstacles = [...standing.filter(({ tile }) => !isSameTile(tile, drill.start)), ...buildings]
  const check = checkWall(context, obstacles, enemyType.id)
  const leaks = check.leaks.filter(({ admits }) => admits.includes(enemyType.id))
  const wall = { buildings, leaks }
  if (check.blocks.includes(enemyType.id))
    return { grade: 'closed', message: createMessage('drill.wallClosed', { enemy }), wall }
  const [{ plug = null, gap = 0 } = {}] = leaks
  if (leaks.length === 1 && plug && gap <= wallRules.doorWidth) {
    const units = { ...describeUnit(rules.units[plug.type]), count: plug.stand.length }
    return { grade: 'door', message: createMessage('drill.wallDoor', { gap: describeLength(rules, gap), units }), wall }
  }
  return { grade: 'open', message: createMessage('drill.wallOpen', { enemy, count: leaks.length }), wall }
}

/** Returns null unless the player's wall leaked or was missing, and `searchWalls` finds a better one in time. */
export async function createWallDrill(
  analysis: GameAnalysis,
  player: number,
  searchWalls: (request: WallRequest) => Promise<WallSearchResult>,
): Promise<WallDrill | null> {
  const { match, rules, wallRules } = analysis
  const breach = findWallBreach(analysis, player)
  if (!breach) return null
  const frame = Math.max(0, breach.startFrame - secondsToFrames(match, PAUSE_LEAD_SECONDS))
  const situation = getPlayerSituation(match, wallRules, player, frame)
  const { race } = getPlayer(match, player)
  const { set } = wallRules.races[race].presets[0]
  const request = { start: situation.start, place: breach.place, race, against: breach.against, situation }
  const solution = (await searchWalls({ ...request, count: 1, timeLimit: SEARCH_TIME_LIMIT_MS })).walls.at(0)
  if (!solution || solution.timing.completed > breach.deadlineFrame) return null

  const toNamedBuilding = ({ type, tile }: Building): NamedBuilding => ({ unit: rules.units[type].name, tile })
  const best = solution.buildings.filter(({ standing }) => !standing)
  // Each type is available as often as the preset or the solution has it, with the town hall and power that it needs.
  const available = [...set]
  for (const [type, { length }] of Map.groupBy(best, (building) => building.type))
    for (let count = set.filter((other) => other === type).length; count < length; count++) available.push(type)
  // The window selects the types in this order, and the other buildings need power first.
  available.sort((a, b) => +(b === wallRules.power.source) - +(a === wallRules.power.source))
  const drill: WallDrill = {
    id: `wall-${player}-${frame}`,
    kind: 'wall',
    frame,
    player,
    start: situation.start,
    position: breach.position,
    against: rules.units[breach.against].name,
    available: available.map((type) => rules.units[type].name),
    actual: breach.buildings.slice(0, NOTE_LIMITS.drillBuildings).map(toNamedBuilding),
    best: best.map(toNamedBuilding),
  }
  const getRank = (buildings: readonly NamedBuilding[], checksPlacement: boolean): number =>
    WALL_GRADES.indexOf(gradeWall(analysis, drill, buildings, checksPlacement).grade)
  return getRank(drill.best, true) > getRank(drill.actual, false) ? drill : null
}

/** A wall of the best grade scores 1, and a door where a closed wall exists scores a half. */
export function scoreWallDrill(
  analysis: GameAnalysis,
  drill: WallDrill,
  buildings: readonly NamedBuilding[],
): DrillResult {
  const { grade, ...answer } = gradeWall(analysis, drill, buildings, true)
  const { grade: bestGrade, ...best } = gradeWall(analysis, drill, drill.best, false)
  const { grade: _, ...actual } = gradeWall(analysis, drill, drill.actual, false)
  const score = Math.min(1, WALL_GRADES.indexOf(grade) / Math.max(1, WALL_GRADES.indexOf(bestGrade)))
  return { score, answer, actual, best }
}
