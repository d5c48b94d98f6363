import type { Spell } from './spells.ts'

/** Pairs of [radius in pixels, damage factor], innermost first. */
export type SplashRings = readonly (readonly [radius: number, factor: number])[]

/** The rules of vision and combat that the unit table does not hold. Plain data; unit types are given by name. */
export interface CombatRules {
  readonly vision: {
    /** A unit sees this many tiles beyond its listed sight range. */
    readonly marginTiles: number
    /** Whether a ground unit sees the first tile of higher ground, and a unit that attacks it from higher ground. */
    readonly seesUphill: boolean
    /** A neutral that gives vision to the only side with a ground unit within `captureRange`. In pixels. */
    readonly watchtower?: { readonly typeName: string; readonly captureRange: number; readonly sight: number }
    /** A building that shows the positions of uncloaked enemies within `range` pixels, but not their types. */
    readonly radar?: { readonly typeName: string; readonly range: number }
  }
  /** Absent if shots never miss. */
  readonly miss?: {
    /** The chance that a ground unit misses a ground unit on a higher level, or any unit one under cover. */
    readonly uphillChance: number
    /** A missed shot lands this many pixels short of the target's center, and still splashes. */
    readonly shortfall: number
    /** The attacker types that never miss. */
    readonly exemptTypeNames: readonly string[]
  }
  /** By attacker. `layer` is set if only one of its weapons splashes. */
  readonly splash: Readonly<Partial<Record<string, { readonly rings: SplashRings; readonly layer?: 'ground' | 'air' }>>>
  /** The building from which units that entered another one emerge. */
  readonly tunnelExitTypeName: string
  readonly bunker: {
    readonly typeName: string
    /** The weapon in the unit table is that of this many Marines. */
    readonly capacity: number
    /** Pixels added to each passenger's range. */
    readonly rangeBonus: number
  }
  /** A carrier that holds only `initialFraction` of the fighters in its listed weapon until `upgradeName` is finished. */
  readonly hangar?: { readonly typeName: string; readonly upgradeName: string; readonly initialFraction: number }
  /** `rows` is the width in tiles of each row, centered on the source; `radius` is in pixels. */
  readonly powerField: { readonly reachesHigherGround: boolean } & (
    { readonly rows: readonly number[] } | { readonly radius: number }
  )
  /** Spells that a completed unit of the type carries at all times. */
  readonly auras: Readonly<Partial<Record<string, Spell>>>
  /**
   * For the ground units that cross the cliffs of `MapData.cliffWalkable`, the frames that each cliff adds to their
   * time. A unit with 0 walks on cliffs, and the others jump across them.
   */
  readonly cliffDelayFrames: Readonly<Partial<Record<string, number>>>
}
