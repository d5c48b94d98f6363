import type { CombatRules } from '../model/combat-rules.ts'
import type { Race } from '../model/rules.ts'
import type { Tile } from '../grid/coordinates.ts'

/** The type ids that a wall may use, as a multiset: an id is repeated once for each permitted building. */
export type BuildingSet = readonly number[]

type Radii = readonly [x: number, y: number]

export interface RaceWallRules {
  /** The first preset is the default and contains the race's early-game buildings. */
  readonly presets: readonly { readonly name: string; readonly set: BuildingSet }[]
  readonly townHall: number
  readonly worker: number
  readonly refinery: number
  readonly supplyProvider: number
  /** The type id of the race's first combat unit. */
  readonly rusher: number
}

/** Game-specific rules for building placement and timing. Plain data; unit types are ids. */
export interface WallRules {
  readonly races: Readonly<Record<Race, RaceWallRules>>
  /** The buildings that can open and close a passage by lifting off or lowering. */
  readonly gateTypes: readonly number[]
  /** The unit that must be able to exit through an open gate or a door. */
  readonly exitUnitType: number
  /** The default maximum door width, in pixels. */
  readonly doorWidth: number
  /** Ground units that also cross cliffs and are therefore never reported as blocked. */
  readonly cliffCrossingTypes: readonly number[]
  /** The attacker whose weapon range determines a wall's exposure. */
  readonly rangedUnitType: number
  /** The minimum number of free tiles between a town hall and any resource. */
  readonly resourceClearance: number
  /** The type id of the power source, and its field. */
  readonly power: { readonly source: number } & CombatRules['powerField']
  /** Whether a new unit spawns toward the rally point instead of at the first free position around its building. */
  readonly spawnsTowardRally: boolean
  readonly creep: {
    /** The radii of the creep ellipse in pixels. `radiiByType` overrides them. */
    readonly radii: Radii
    readonly radiiByType: Readonly<Record<number, Radii | undefined>>
    /** Whether creep covers a tile only if the tile below it is buildable. */
    readonly needsBuildableBelow: boolean
  }
  /** The type that each transformed building still counts as for prerequisites, if `builtBy` does not give it. */
  readonly originalTypeByType: Readonly<Record<number, number | undefined>>
  /**
   * The offset from a building's tile to its add-on's tile, and the add-on type for which a wall reserves space, by
   * parent type. If `canBePiece`, a search may put that add-on in the wall.
   */
  readonly addon: {
    readonly offset: Tile
    readonly reservedTypeByParent: Readonly<Record<number, number>>
    readonly canBePiece?: boolean
  }
  readonly economy: {
    readonly initialWorkerCount: number
    readonly initialMinerals: number
    /** The minerals that one worker gathers per frame. */
    readonly incomePerWorkerFrame: number
    /** The worker count that a fast opening reaches before it starts a building. */
    readonly openingWorkerCount: number
  }
}
