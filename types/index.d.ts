// The library API. The JSON-RPC protocol of `highground bot` has the same methods, parameters and results.
// See docs/reference/bot-api.md.

/** Pixels from the top left or, with the `cells` option, cells from the bottom left. Lengths are in the same unit. */
export type Point = readonly [x: number, y: number]
export type Tile = readonly [x: number, y: number]
/** A name such as `Terran_Marine`, `marine` or `MARINE`, or the id in BWAPI or python-sc2. */
export type UnitType = string | number

/**
 * `x` and `y` are the unit's center. `flags` is a sum of 1 completed, 2 flying, 4 hidden in another unit and 8 burrowed
 * or cloaked. Without the last three values, the unit is complete and undamaged.
 */
export type UnitRow = readonly [
  tag: number,
  owner: number,
  type: UnitType,
  x: number,
  y: number,
  hp?: number,
  shields?: number,
  flags?: number,
]

/** What python-sc2 has at the start of a game. Grids are row-major from the bottom left. */
export interface MapGrids {
  name?: string
  width: number
  height: number
  playable?: readonly [left: number, bottom: number, right: number, top: number]
  pathable: string | Uint8Array | readonly number[]
  placeable: string | Uint8Array | readonly number[]
  terrainHeight: Uint8Array | readonly number[]
  startLocations: readonly Point[]
  neutrals: readonly (readonly [name: string, x: number, y: number])[]
}

/** The path or the content of a map or a replay, or the grids of a StarCraft II map. */
export type GameSource = string | URL | Uint8Array | ArrayBuffer | MapGrids

export interface OpenOptions {
  /** StarCraft II: take and give python-sc2's coordinates. */
  cells?: boolean
  /** StarCraft II: the map file of a replay. */
  map?: string | URL | Uint8Array
  /** The path of a .jsonl or .jsonl.gz file that gets every request and result, for replaying them in the app. */
  record?: string | URL
  /** Whether `record` may replace a file. */
  force?: boolean
}

interface StateChanges {
  frame: number
  /** The tags of the units that died. */
  destroyed?: readonly number[]
  /** The positions of mineral fields and rocks that are gone. They stay gone. */
  destroyedNeutrals?: readonly Point[]
  /** Finished upgrades, which stay finished. `owner` defaults to the player. */
  upgrades?: readonly { upgrade: string | number; level?: number; owner?: number }[]
  /** Replaces the spells in effect. Each ends by itself after its full duration. */
  spells?: readonly { spell: string; owner: number; position?: Point; tags?: readonly number[] }[]
  /** Replaces the circles of further threat, such as a nuke's or a corrosive bile's. */
  dangers?: readonly { center: Point; radius: number; damagePerSecond: number; layer?: 'ground' | 'air' }[]
  /** Replaces the creep: a 0 or 1 for each tile, row by row. */
  creep?: string
}

export interface State extends StateChanges {
  player: number
  /** Every other owner is an enemy. */
  allies?: readonly number[]
  /** Every unit that the bot sees, including its own. */
  units: readonly UnitRow[]
}

export interface StateUpdate extends StateChanges {
  /** The units that appeared or changed. */
  units?: readonly UnitRow[]
  /** The tags of the units that left sight. */
  hidden?: readonly number[]
}

export interface StateSummary {
  frame: number
  visibleCount: number
  rememberedCount: number
  /** The unit types, upgrades and neutrals of the request that Highground has no data for. */
  ignored: readonly string[]
}

export interface Enemy {
  tag: number
  owner: number
  type: string
  position: Point
  visible: boolean
  lastSeenFrame: number
}

export interface PlacedUnit {
  type: UnitType
  position: Point
}

/** Selects a moment of the opened replay in place of the live state. */
interface Moment {
  /** A frame, or a time such as `6:30`. */
  at?: number | string
  player?: number | string
}

interface View extends Moment {
  view?: 'everything' | 'known'
}

interface Viewpoint extends View {
  /** Hypothetical enemies, added for this request alone. */
  enemy?: readonly PlacedUnit[]
}

interface Traveler extends Viewpoint {
  from: Point
  unit: UnitType
  /** How many of `unit` travel together. */
  count?: number
  /** The other units that travel with them. */
  group?: readonly UnitType[]
}

/** The extra cost of a second on each kind of ground, in seconds. */
export interface Penalties {
  walkable?: number
  creep?: number
  offCreep?: number
  enemySight?: number
  enemyDetection?: number
  /** By area id. */
  areas?: Readonly<Record<number, number>>
}

interface InfluenceSpread {
  /** The fraction of influence lost over each tile. */
  decay?: number
  /** The fraction of influence kept from one second to the next. A live state has none. */
  momentum?: number
}

export interface RouteRequest extends Traveler, InfluenceSpread {
  /** `planRoute` copies it to its result. */
  id?: string | number
  to: Point
  planner?: 'shortest' | 'avoid' | 'safest' | 'detour'
  /** The seconds of travel that one hit point is worth. */
  caution?: number
  via?: readonly Point[]
  keepOut?: readonly (readonly [x: number, y: number, radius: number])[]
  /** Ends the route at this distance from `to`. */
  stopWithin?: number
  penalties?: Penalties
  /** Whether enemies stay where they were last seen. Defaults to true for a live route of up to 24 tiles. */
  frozen?: boolean
  /** Whether to keep the route of an earlier state while it is nearly as good. Defaults to true. */
  stable?: boolean
  influence?: 'ignore' | 'prefer' | 'forbid'
  goalToFriendly?: boolean
  /** How many other routes to return, up to 3. */
  alternatives?: number
  /** Whether to give the outcome of each departure in the next minute. */
  departures?: boolean
}

export interface Route {
  status: 'complete' | 'partial' | 'none'
  /** The unit's center, from the start to the goal. A wait is a waypoint given twice. */
  waypoints: readonly Point[]
  /** The tile of each waypoint. */
  tileWaypoints: readonly Tile[]
  /** The game frame at which each waypoint is reached. */
  waypointFrames: readonly number[]
  length: number
  frames: number
  /** The hit points that the unit is expected to lose. Null if unknown. */
  exposure: number | null
  /** The part of `exposure` that the forecast expects from enemies out of sight. */
  unseenExposure: number
  lossProbability: number | null
  chokes: readonly number[]
  /** The most harmful first. */
  enemies: readonly { type: string; position: Point; damage: number }[]
  /** Where the start and the goal were moved to, if the unit cannot stand at those of the request. */
  movedFrom: Point | null
  movedTo: Point | null
  notes: readonly string[]
}

export interface PlannedRoute extends Route {
  id?: string | number
  /** The damage per second at even steps from the start to the goal. Null where it is unknown. */
  danger: readonly (number | null)[]
  /** The other routes, if the request has `alternatives`. */
  alternatives: readonly Route[]
  /** With `departures`: the outcome of leaving at each frame, and the first and last frame of the best time to leave. */
  departures?: readonly ({ frame: number } & Pick<Route, 'frames' | 'exposure' | 'lossProbability'>)[]
  bestWindow?: readonly number[] | null
}

/** A route to a position that the search chose. The status is `partial` if that position is not safe. */
export interface PositionRoute extends Route {
  position: Point | null
  /** The damage per second at `position`. */
  threat: number | null
}

export interface ThreatRequest extends Viewpoint {
  unit?: UnitType
  layer?: 'ground' | 'air' | 'detection'
  groupSize?: number
}

export interface InfluenceRequest extends View, InfluenceSpread {
  layer?: 'ground' | 'air' | 'general'
}

/** Null where a replay lacks the units that a value depends on. */
export interface Values {
  values: readonly (number | null)[]
}

/** Row-major. `cellSize` is in pixels, of which a tile has 32. */
export interface Grid extends Values {
  width: number
  height: number
  cellSize: number
}

/** By tile, row-major. */
export interface FlowField {
  width: number
  height: number
  goal: Point
  /** The length of the path to the goal, with threat and penalties counted as extra length. Null if there is none. */
  cost: readonly (number | null)[]
  /** The index of the tile to go to next; -1 at the goal and where there is no path. */
  next: readonly number[]
}

export interface Terrain {
  map: string
  /** In tiles. */
  width: number
  height: number
  areas: readonly { id: number; center: Point; level: number }[]
  chokes: readonly {
    id: number
    areas: readonly [number, number]
    center: Point
    ends: readonly [Point, Point]
    width: number
    ramp: boolean
    blocked: boolean
  }[]
  bases: readonly { id: number; position: Point; area: number }[]
  /** The ids of each start location's bases and chokes. */
  starts: readonly {
    tile: Tile
    main: number
    natural: number | null
    mainChoke: number | null
    naturalChoke: number | null
  }[]
  overlordSpots: readonly Point[]
  sightBlockers: readonly Tile[]
}

export interface Location {
  /** The area at the point, or the nearest one. */
  area: number | null
  choke: number | null
  /** The nearest base in `area`. */
  base: number | null
  level: number
  /** The distance to the nearest unwalkable terrain. */
  altitude: number
  walkable: boolean
  buildable: boolean
  /** The remaining fields are null before the first state. They are estimated from the units that it has. */
  creep: boolean | null
  visible: boolean | null
  enemySees: boolean | null
  enemyDetects: boolean | null
}

export interface GroundDistance {
  /** Null if no path exists. */
  distance: number | null
  chokes: readonly number[]
}

interface WallSubject extends Moment {
  /** The start location to protect. Defaults to the player's. */
  start?: Tile
}

export interface WallCheckRequest extends WallSubject {
  /** Added to the player's own buildings, each by its top-left tile. */
  buildings?: readonly { type: UnitType; tile: Tile }[]
  against?: UnitType
  /** Whether to search for a fix for each leak, which takes most of the time. Defaults to true. */
  fixes?: boolean
}

export interface WallCheck {
  blocks: readonly string[]
  passes: readonly string[]
  leaks: readonly { position: Point; gap: number; admits: readonly string[]; text: string; seal: string | null }[]
  /** Why the game would refuse a building where it is. */
  problems: readonly string[]
}

export interface WallSearchRequest extends WallSubject {
  against: UnitType
  place?: 'main' | 'natural' | Point
  race?: 'Terran' | 'Protoss' | 'Zerg'
  /** The buildings to choose from, each as often as it may be used. */
  with?: readonly UnitType[]
  goal?: 'closed' | 'door' | 'detour'
  doorWidth?: number
  /** How far from `place` to build, in tiles. */
  reach?: number
  /** The maximum number of buildings in the wall. */
  maxPieces?: number
  count?: number
  /** In seconds. */
  timeLimit?: number
}

export interface WallSearch {
  status: 'found' | 'none' | 'timeout'
  /** The best first. */
  walls: readonly {
    kind: 'closed' | 'door' | 'detour'
    /** In the order to build them. */
    buildings: readonly { type: string; tile: Tile; position: Point; standing: boolean }[]
    blocks: readonly string[]
    passes: readonly string[]
    door: { position: Point; plug: string; stand: readonly Point[] } | null
  }[]
}

/** What a bad request or file throws. */
export interface InputError extends Error {
  /** The key at fault, if there is one. */
  parameter?: string
}

export function isInputError(error: unknown): error is InputError

/** The methods that the library and the protocol share. */
export interface GameMethods {
  /** Sets everything that the bot sees. An enemy that is no longer listed is remembered. */
  setState(state: State): StateSummary
  updateState(update: StateUpdate): StateSummary
  /** Lists the visible and the remembered enemies. */
  getEnemies(): { enemies: readonly Enemy[] }

  planRoute(request: RouteRequest): PlannedRoute
  /** Each tunnel is a list of connected entrances, as of a Nydus network. The result has two legs if one is used. */
  planTunnelRoute(request: Omit<RouteRequest, 'via'> & { tunnels: readonly (readonly Point[])[] }): {
    legs: readonly PlannedRoute[]
  }
  /** Leads `margin` pixels or cells beyond every enemy's range, preferably in the direction of `toward` or the nearest own town hall. */
  planRetreat(request: Traveler & { toward?: Point; margin?: number }): PositionRoute
  /** Finds the nearest position with the least threat within `radius` pixels or cells. */
  findSafePosition(request: Traveler & { radius?: number; metric?: 'path' | 'straight' }): PositionRoute
  /** Finds the position with the least threat from which the unit can hit `target`, a tag or a placed unit. */
  findAttackPosition(request: Traveler & { target: number | PlacedUnit }): PositionRoute
  getFlowField(request: Viewpoint & Pick<RouteRequest, 'to' | 'unit' | 'caution' | 'penalties'>): FlowField

  /** Gives the damage per second to a unit centered at each point. */
  getThreat(request: ThreatRequest & { points: readonly Point[] }): Values
  getThreatGrid(request?: ThreatRequest): Grid
  /** Gives the balance of strength at each point, positive for the player. */
  getInfluence(request: InfluenceRequest & { points: readonly Point[] }): Values
  getInfluenceGrid(request?: InfluenceRequest): Grid

  getTerrain(): Terrain
  getLocation(request: { point: Point }): Location
  /** Measures a worker's path over the terrain, with the map's neutrals and no buildings. */
  getGroundDistance(request: { from: Point; to: Point }): GroundDistance
  /** Lists sequences of adjacent areas between two area ids, those with the fewest areas first. */
  findAreaPaths(request: { from: number; to: number; notThrough?: readonly number[]; count?: number }): {
    paths: readonly (readonly number[])[]
  }

  checkWall(request?: WallCheckRequest): WallCheck
  /** Runs on a worker thread. */
  findWalls(request: WallSearchRequest, options?: { signal?: AbortSignal }): Promise<WallSearch>
}

export interface Game extends GameMethods {
  /** Finishes the recording, if there is one. Rejects if that could not be written. */
  close(): Promise<void>
}

export function openGame(source: GameSource, options?: OpenOptions): Promise<Game>
