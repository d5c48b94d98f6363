import type { StartLocation } from '../../model/map-data.ts'
import type { Match } from '../../model/match.ts'
import { areEnemies } from '../../model/replay-info.ts'
import { hasTrait } from '../../model/unit-types.ts'
import { getDistance, TILE_SIZE, type Frame, type Pixel } from '../../grid/coordinates.ts'
import { getPlayer } from '../../model/sides.ts'
import { createEmptyLayout } from '../check/check-wall.ts'
import { findOpenLinks } from '../check/find-open-links.ts'
import {
  getUnitArea,
  getBoundingBox,
  getFootprintCenter,
  getBoxCenter,
  getUnitSize,
  type Size,
} from '../geometry/boxes.ts'
import type { ObstacleLayout } from '../geometry/obstacle-layout.ts'
import { getSlack, type ObstacleLink } from '../geometry/links.ts'
import { createBuildingObstacle, type Obstacle } from '../geometry/obstacles.ts'
import { getRaisedBuilding, isLowered, isObstacleType } from '../piece-types.ts'
import { getEntrances, type Entrance } from '../starts.ts'
import type { WallRules } from '../wall-rules.ts'
import type { Building, WallContext } from '../wall.ts'
import { getMapWithRubble } from './map-at-frame.ts'
import {
  getRemovedNeutrals,
  getStandingBuildings,
  getBuildingIntervals,
  type BuildingInterval,
} from './building-intervals.ts'

/** A building this far or farther from both chokes is not part of a wall. */
const MAX_CHOKE_DISTANCE_PIXELS = 14 * TILE_SIZE
/** Buildings whose open links have more total slack than this for the enemy unit are not considered a wall. */
const MAX_TOTAL_SLACK_PIXELS = 2.5 * TILE_SIZE
const MAX_GAP_PIXELS = 4 * TILE_SIZE

/** The buildings that form a barrier across an entrance. */
export interface DetectedWall {
  readonly place: Entrance['place']
  readonly center: Pixel
  readonly buildings: readonly Building[]
  /** Whether the wall stops the enemy unit, with its depots as they are. */
  readonly isClosed: boolean
  /** The links that the enemy unit can pass even with every depot raised. */
  readonly openLinks: readonly ObstacleLink[]
  /** All buildings near the chokes, keyed by their obstacles in `layout`. */
  readonly nearbyBuildings: ReadonlyMap<Obstacle, Building>
  /** Has every depot raised. `currentLayout` omits the lowered ones. */
  readonly layout: ObstacleLayout
  readonly currentLayout: ObstacleLayout
}

/** Returns the type id of the enemy race's first combat unit; with several enemies, the smallest of them. */
export function getEnemyRusherType(match: Match, wallRules: WallRules, slot: number): number {
  const { rules, players } = match
  const player = getPlayer(match, slot)
  const enemies = players.filter((otherPlayer) => areEnemies(otherPlayer, player))
  return (enemies.length ? enemies : [player])
    .map(({ race }) => wallRules.races[race].rusher)
    .sort((a, b) => getUnitArea(rules.units[a]) - getUnitArea(rules.units[b]))[0]
}

/** Detects one player's wall at any frame of a match. */
export class WallDetector {
  /** The intervals of the player's buildings near the chokes. */
  readonly intervals: readonly BuildingInterval[]
  readonly enemyType: number
  readonly enemySize: Size
  readonly #match: Match
  readonly #context: WallContext
  readonly #entrances: readonly Entrance[]

  constructor(match: Match, wallRules: WallRules, slot: number, start: StartLocation) {
    const { rules, terrain } = match
    this.#match = match
    this.#context = { map: terrain.map, rules, wallRules, start: start.tile }
    this.#entrances = getEntrances(match, start)
    this.intervals = getBuildingIntervals(match, slot).filter(
      ({ building }) =>
        this.isNearEntrance(getFootprintCenter(rules, building)) &&
        isObstacleType(rules.units[getRaisedBuilding(rules, building).type]),
    )
    this.enemyType = getEnemyRusherType(match, wallRules, slot)
    this.enemySize = getUnitSize(rules.units[this.enemyType])
  }

  isNearEntrance(point: Pixel): boolean {
    return this.#entrances.some(({ center }) => getDistance(center, point) < MAX_CHOKE_DISTANCE_PIXELS)
  }

  getContext(frame: Frame): WallContext {
    return { ...this.#context, map: getMapWithRubble(this.#match, frame), gone: getRemovedNeutrals(this.#match, frame) }
  }

  /**
   * Returns the wall at `frame`, or null. Detecting an open wall is several times slower, so `includeOpen` can disable
   * it.
   */
  detectWall(frame: Frame, includeOpen = true): DetectedWall | null {
    const { enemySize } = this
    const { rules } = this.#match
    const standingBuildings = getStandingBuildings(this.intervals, frame)
    if (!standingBuildings.length) return null
    const emptyLayout = createEmptyLayout(this.getContext(frame))
    if (emptyLayout.isBlocked(enemySize)) return null
    // Inner buildings are dropped first, so the outer of two closed walls is found.
    const startDistances = emptyLayout.obstacleGraph.insideDistances
    standingBuildings.sort(
      (a, b) =>
        startDistances.getDistanceNear(getFootprintCenter(rules, a)) -
        startDistances.getDistanceNear(getFootprintCenter(rules, b)),
    )
    const nearbyBuildings = new Map(
      standingBuildings.map((building) => [
        createBuildingObstacle(rules, getRaisedBuilding(rules, building)),
        building,
      ]),
    )
    const layout = emptyLayout.addObstacles([...nearbyBuildings.keys()])
    const openLinks = layout.isBlocked(enemySize)
      ? []
      : includeOpen && standingBuildings.length > 1
        ? findOpenLinks(layout, emptyLayout, enemySize, MAX_GAP_PIXELS)
        : null
    if (!openLinks || openLinks.reduce((sum, link) => sum + getSlack(link, enemySize), 0) > MAX_TOTAL_SLACK_PIXELS)
      return null

    const requiredBoxes = layout.findRequiredObstacles(layout.placedObstacles, enemySize, openLinks)
    const buildings = requiredBoxes.flatMap((box) => nearbyBuildings.get(box) ?? [])
    const isFreelyPlaced = ({ type }: Building): boolean =>
      !hasTrait(rules.units[type], 'addon') && !hasTrait(rules.units[type], 'refinery')
    if (openLinks.length && buildings.filter(isFreelyPlaced).length < 2) return null
    const center = getBoxCenter(getBoundingBox(requiredBoxes))
    const { place } = this.#entrances.reduce((a, b) =>
      getDistance(b.center, center) < getDistance(a.center, center) ? b : a,
    )
    const currentLayout = layout.removeObstacles(
      [...nearbyBuildings].flatMap(([box, building]) => (isLowered(rules, building) ? [box] : [])),
    )
    const isClosed = currentLayout.isBlocked(enemySize)
    return { place, center, buildings, isClosed, openLinks, nearbyBuildings, layout, currentLayout }
  }
}
