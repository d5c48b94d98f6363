import type { z } from 'zod'
import type { wallQuerySchema } from '../model/requests/walls.ts'
import type { CoordinateSystem } from '../model/coordinate-system.ts'
import type { MapData } from '../model/map-data.ts'
import type { GameRules } from '../model/rules.ts'
import type { Box, Frame, Pixel, Tile } from '../grid/coordinates.ts'
import type { Message } from '../model/message.ts'
import type { WallRules } from './wall-rules.ts'

/** A placed building. `tile` is its top-left tile. Unit types are ids throughout this file. */
export interface Building {
  readonly type: number
  readonly tile: Tile
}

/** The map, rules and start for which buildings are placed and checked. */
export interface WallContext {
  readonly map: MapData
  readonly rules: GameRules
  readonly wallRules: WallRules
  /** The start location to protect. */
  readonly start: Tile
  /** Indexes of the map's neutrals that are mined out or destroyed. */
  readonly gone?: readonly number[]
  /** The coordinates in which sentences give tiles. Defaults to those of the game's bots. */
  readonly coordinateSystem?: CoordinateSystem
}

export interface Gap {
  /** The midpoint of the gap. `ends` are the nearest points of the obstacles on its two sides. */
  readonly position: Pixel
  readonly ends: readonly [Pixel, Pixel]
  /**
   * Free pixels along `axis`. A unit passes if its width (x) or height (y) is at most this. For round units, a gap
   * between two corners is measured diagonally.
   */
  readonly gap: number
  readonly axis: 'x' | 'y'
  /** The type of the building or neutral at each end; null for terrain. */
  readonly between: readonly [number | null, number | null]
  /** The unit types that can pass this gap, smallest first. */
  readonly admits: readonly number[]
}

export interface Leak extends Gap {
  /** The path of the smallest admitted unit's center, from outside to inside. */
  readonly way: readonly Pixel[]
  /**
   * The player's first combat unit type and the positions at which up to three of them stop the checked enemy type, or
   * else the smallest admitted unit; null if they cannot.
   */
  readonly plug: { readonly type: number; readonly stand: readonly Pixel[] } | null
  readonly message: Message
}

/** A partition of all playable ground unit types. */
export interface Passability {
  readonly blocks: readonly number[]
  readonly passes: readonly number[]
  /** Types that have no ground path but can cross cliffs. Whether a cliff gives them access is not evaluated. */
  readonly mayClimb: readonly number[]
}

export interface WallCheck extends Passability {
  /** The subset of `blocks` that cannot reach the start even without buildings. */
  readonly blockedAnyway: readonly number[]
  /** The types of the neutrals whose removal would admit the checked enemy, or else the smallest blocked unit. */
  readonly reliesOn: readonly number[]
  /** Empty, even though units pass, if the buildings are not part of any barrier across the entrance. */
  readonly leaks: readonly Leak[]
}

export interface BuildingChange {
  /** The building that is moved or raised, or null if `building` is added. */
  readonly replaced: Building | null
  readonly building: Building
}

/** The changes that together close a leak. */
export interface LeakFix {
  readonly changes: readonly BuildingChange[]
  /** The units that close the leak if no buildings can, in which case `changes` is empty; otherwise null. */
  readonly plug: Leak['plug']
  /** The subset of the leak's `admits` that the changes stop. */
  readonly stops: readonly number[]
  readonly message: Message
}

export type WallKind = 'closed' | 'door' | 'detour'

export interface WallRequest extends Readonly<Omit<z.infer<typeof wallQuerySchema>, 'from'>> {
  /** The replay state to start from; see `getPlayerSituation`. */
  readonly situation?: PlayerSituation
}

export interface StandingBuilding extends Building {
  /** Set only while the building is under construction. */
  readonly completionFrame?: Frame
}

/** The supply that becomes available at `frame`. */
export interface SupplyGain {
  readonly frame: Frame
  readonly supply: number
}

/** A player's state at one frame. */
export interface PlayerSituation {
  readonly source: 'estimated' | 'exact'
  readonly frame: Frame
  readonly start: Tile
  /** The player's landed buildings, complete or under construction, including lowered depots and creep tumors. */
  readonly standing: readonly StandingBuilding[]
  /** For each building type that the player has, landed or not, the frame from which it meets a prerequisite. */
  readonly readyFrameByType: Readonly<Record<number, Frame>>
  /** For each first combat unit that the player has or is training, the frame from which it is available; sorted. */
  readonly rusherFrames: readonly Frame[]
  readonly workers: number
  /** The minerals in the bank; undefined if unknown. */
  readonly minerals?: number
  /** The free supply at `frame`, and then that of each unfinished provider; undefined if unknown. */
  readonly supplyGains?: readonly SupplyGain[]
  readonly gone: readonly number[]
  /** The map at `frame`; see `getMapAtFrame`. Defaults to the map at the start. */
  readonly map?: MapData
  /** The frame at which the first enemy combat unit reached the base in this game; null if none did. */
  readonly firstEnemy: Frame | null
}

export interface WallSearchArea {
  readonly centre: Pixel
  /** Contains every piece. */
  readonly box: Box
  /** The tiles of `box` with the minimum and maximum walking distance from the town hall. */
  readonly nearest: Tile
  readonly furthest: Tile
}

export interface WallBuilding extends Building {
  /** `hall` is a natural's town hall that the wall requires; `power` is a building that only powers the pieces. */
  readonly role: 'piece' | 'gate' | 'hall' | 'power'
  /** Whether the building already exists in the replay. */
  readonly standing: boolean
}

export interface Door extends Gap {
  readonly plug: number
  /** The center positions of the `plug` units required to close the door. */
  readonly stand: readonly Pixel[]
}

export interface BuildStep {
  readonly type: number
  /** Null for a prerequisite or a supply provider that may be placed anywhere, and for a unit. */
  readonly tile: Tile | null
  /** Whether the step trains a unit that plugs the door. */
  readonly isPlug: boolean
  readonly begins: Frame
  readonly ends: Frame
}

interface RushEstimate {
  readonly from: Tile
  /** The walking distance from the start `from` to the wall, in pixels. */
  readonly distance: number
  readonly arrives: Frame
  readonly inTime: boolean
  /** The arrival frame if the enemy produces no workers, as in a 4-pool. */
  readonly allIn: Frame
}

export interface WallTiming {
  readonly source: 'estimated'
  /** The frame at which the schedule starts. */
  readonly from: Frame
  readonly buildOrder: readonly BuildStep[]
  /**
   * The frame at which the wall begins to block: its last building has started and the plugs stand in its door.
   * `completed` is when all buildings are also finished.
   */
  readonly placed: Frame
  readonly completed: Frame
  /**
   * One entry per enemy start with a ground path. `inTime` means that the wall is completed by the time the rush
   * arrives.
   */
  readonly rushes: readonly RushEstimate[]
}

export interface Wall extends Passability {
  readonly kind: WallKind
  /** In build order. */
  readonly buildings: readonly WallBuilding[]
  readonly centre: Pixel
  readonly door: Door | null
  /** The pixels that the wall adds to the attacker's path; null unless `kind` is `detour`. */
  readonly detour: number | null
  /** The cost of the buildings that do not exist yet. */
  readonly cost: { readonly minerals: number; readonly gas: number }
  /** The terrain level of the lowest piece. */
  readonly level: number
  /** The wall's side of the search area's center. `onTop` is whether its terrain level is above the start's. */
  readonly side: 'inside' | 'outside'
  readonly onTop: boolean
  /** The number of outside tiles from which a ranged attacker can hit a piece. */
  readonly exposure: number
  /** The side on which new units spawn, by the default exit order; null if no piece trains units, or for a detour. */
  readonly spawn: 'inside' | 'outside' | null
  readonly timing: WallTiming
  /** Null unless the request has a `situation`. */
  readonly lateness: LatenessEstimate | null
  /** The existing buildings outside `buildings` that give them power or creep. */
  readonly supports: readonly Building[]
  /** The types of the neutrals whose removal would admit the enemy. */
  readonly reliesOn: readonly number[]
}

export interface WallProgress {
  /** The completed fraction, from 0 to 1. The search often ends before reaching 1. */
  readonly done: number
  /** The best walls so far, best first. The array keeps its identity until its contents change. */
  readonly walls: readonly Wall[]
}

export interface LatenessEstimate {
  readonly source: 'estimated'
  /** Whether the wall is completed after this game's first enemy arrives or, if none did, after the nearest rush. */
  readonly tooLate: boolean
  /** Buildings of the requested set that the player has already placed at positions outside the wall. */
  readonly elsewhere: readonly Building[]
  readonly message: Message
}

export interface WallSearchResult {
  /** `none`: the search completed without a wall. `timeout`: it reached the time limit before finding one. */
  readonly status: 'found' | 'none' | 'timeout'
  /** False if the search reached the time limit, so better walls may exist. Cache only complete results. */
  readonly complete: boolean
  readonly message: Message
  readonly place: WallSearchArea | null
  readonly walls: readonly Wall[]
}

/** A player's wall at one frame of a replay. */
export interface PlayerWall extends WallCheck {
  readonly source: 'estimated' | 'exact'
  readonly place: 'main' | 'natural'
  readonly buildings: readonly Building[]
  readonly centre: Pixel
  /** The enemy's first combat unit type. `closed` is whether the wall stops it. */
  readonly against: number
  readonly closed: boolean
}

export interface WallEvent {
  readonly frame: Frame
  /**
   * `built`: a wall exists but is open. `lifted`: a gate lifts off or is lowered. `leak`: it is open when the first
   * enemy arrives. `held`: it is closed at that time, or the player's units plug it.
   */
  readonly kind: 'built' | 'closed' | 'lifted' | 'broken' | 'leak' | 'held'
  readonly position: Pixel
  /** A user-facing sentence that omits the player's name. */
  readonly message: Message
}

export interface WallHistory {
  readonly source: 'estimated' | 'exact'
  readonly events: readonly WallEvent[]
  readonly firstClosed: Frame | null
  readonly firstEnemy: Frame | null
  /** Null if no enemy combat unit arrived or the player never had a wall. */
  readonly closedInTime: boolean | null
}
