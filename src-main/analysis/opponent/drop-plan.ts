// Plans a drop on the opponent's main around the anti-air that they usually have.
import type { GameAnalysis } from '../game-analysis.ts'
import { computeCentroid } from '../grid/centroid.ts'
import { getDistance, toCell, type Pixel, interpolatePoint } from '../grid/coordinates.ts'
import { DEFAULT_CAUTION } from '../model/requests/defaults.ts'
import type { Race } from '../model/rules.ts'
import { hasTrait } from '../model/unit-types.ts'
import type { Route } from '../routes/route.ts'
import type { Viewpoint } from '../model/threat-query.ts'
import { getRouteCost } from '../routes/tactics/measure-route.ts'
import type { Defender } from './opponent-game.ts'

/** A group of one unit type that stands in about the same position in several games. */
export interface UsualDefense extends Defender {
  /** The group's units in all of the `gameCount` games that have it. `position` is their mean. */
  readonly members: readonly Defender[]
  readonly gameCount: number
}

export interface DropPlan {
  readonly transport: number
  readonly defenses: readonly UsualDefense[]
  /** `exposure` and `danger` are means over the games. */
  readonly route: Pick<Route, 'waypoints' | 'frames' | 'exposure' | 'danger'>
  readonly directWaypoints: readonly Pixel[]
  /** Of `gameCount` games, those in whose actual defenses the transport survives each route. */
  readonly survivalCount: number
  readonly directSurvivalCount: number
  readonly gameCount: number
}

const CLUSTER_RADIUS_PIXELS = 256
const MIN_USUAL_FRACTION = 1 / 3
const LANDING_RADIUS_PIXELS = 224
const LANDING_COUNT = 12

/** Greedy clustering: the defender with same-type neighbors in the most games takes them, until none is usual. */
export function findUsualDefenses(games: readonly (readonly Defender[])[]): UsualDefense[] {
  let remaining = games.flatMap((defenders, gameIndex) => defenders.map((defender) => ({ ...defender, gameIndex })))
  const defenses: UsualDefense[] = []
  while (remaining.length > 0) {
    const [{ members, groups }] = remaining
      .map(({ unit, position }) => {
        const members = remaining.filter(
          (other) => other.unit === unit && getDistance(other.position, position) <= CLUSTER_RADIUS_PIXELS,
        )
        return { members, groups: [...Map.groupBy(members, ({ gameIndex }) => gameIndex).values()] }
      })
      .sort((a, b) => b.groups.length - a.groups.length || b.members.length - a.members.length)
    if (groups.length < Math.max(Math.min(2, games.length), MIN_USUAL_FRACTION * games.length)) break
    const [x, y] = computeCentroid(members.map(({ position }) => position)).map(Math.round)
    defenses.push({ unit: members[0].unit, position: [x, y], members, gameCount: groups.length })
    remaining = remaining.filter((defender) => !members.includes(defender))
  }
  return defenses
}

/** Returns the walkable points on a circle around the town hall at `base` that are on its ground level. */
function listLandingPoints({ terrain: { map, width, height } }: GameAnalysis, base: Pixel): Pixel[] {
  const findCellIndex = (point: Pixel): number => {
    const [x, y] = toCell(point)
    return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : -1
  }
  return Array.from({ length: LANDING_COUNT }, (_, index): Pixel => {
    const angle = (2 * Math.PI * index) / LANDING_COUNT
    return [
      Math.round(base[0] + LANDING_RADIUS_PIXELS * Math.cos(angle)),
      Math.round(base[1] + LANDING_RADIUS_PIXELS * Math.sin(angle)),
    ]
  }).filter(
    (point) => map.walkable[findCellIndex(point)] && map.level[findCellIndex(point)] === map.level[findCellIndex(base)],
  )
}

/** `games` holds each game's defenders. Returns null without a game, a transport or a landing point. */
export function planDrop(
  analysis: GameAnalysis,
  games: readonly (readonly Defender[])[],
  race: Race,
  from: Pixel,
  base: Pixel,
): DropPlan | null {
  const { rules, planner } = analysis
  const transport = rules.units.find(
    (type) =>
      type.race === race && (['transport', 'flyer', 'playable'] as const).every((trait) => hasTrait(type, trait)),
  )
  if (!transport || games.length === 0) return null
  const createViewpoint = (defenders: readonly Defender[]): Viewpoint => ({
    frame: 0,
    player: null,
    whatIf: defenders.flatMap(({ unit, position }) => {
      const type = rules.units.find(({ name }) => name === unit)
      return type ? { type: type.id, position } : []
    }),
  })
  const defenses = findUsualDefenses(games)
  // All games' defenders stand at once, so that the route clears their scatter. The caution makes the sum a mean.
  const viewpoint = createViewpoint(defenses.flatMap(({ members }) => members))
  const caution = DEFAULT_CAUTION / games.length
  const computeCost = (route: Route): number => getRouteCost(route, caution, rules.framesPerSecond)
  const route = listLandingPoints(analysis, base)
    .map((to) => planner.planRoute({ from, to, unit: transport.id, viewpoint, caution, frozen: true }))
    .filter(({ status }) => status === 'complete')
    .sort((a, b) => computeCost(a) - computeCost(b))
    .at(0)
  if (!route) return null
  const countSurvivals = (waypoints: readonly Pixel[]): number =>
    games.filter(
      (defenders) =>
        planner.measurePolyline(waypoints, transport.id, createViewpoint(defenders), { frozen: true }).exposure <
        transport.hp + transport.shields,
    ).length
  const { waypoints, frames, exposure, danger } = route
  const fraction = 1 - LANDING_RADIUS_PIXELS / getDistance(from, base)
  const directWaypoints = [from, interpolatePoint(from, base, fraction)]
  return {
    transport: transport.id,
    defenses,
    route: {
      waypoints,
      frames,
      exposure: exposure / games.length,
      danger: danger.map((value) => value / games.length),
    },
    directWaypoints,
    survivalCount: countSurvivals(waypoints),
    directSurvivalCount: countSurvivals(directWaypoints),
    gameCount: games.length,
  }
}
