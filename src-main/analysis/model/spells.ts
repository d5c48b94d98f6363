import type { Frame, Pixel } from '../grid/coordinates.ts'

export type SpellId =
  | 'psionicStorm'
  | 'irradiate'
  | 'parasiticBomb'
  | 'fungalGrowth'
  | 'darkSwarm'
  | 'microbialShroud'
  | 'disruptionWeb'
  | 'blindingCloud'
  | 'scannerSweep'
  | 'cloakingField'
  | 'cloak'
  | 'stim'
  | 'nuclearStrike'
  | 'recall'
  | 'stasisField'
  | 'plague'
  | 'emp'
  | 'parasite'
  | 'opticalFlare'
  | 'restoration'
  | 'revelation'

export type SpellEffect =
  /** Damages the units in the area, except buildings, and ignores armor. */
  | {
      readonly kind: 'damage'
      readonly damagePerFrame: number
      readonly hitsFriends: boolean
      /** Whether overlapping casts add up. */
      readonly stacks: boolean
      readonly isAirOnly?: true
      /** Set if all damage is dealt at the cast's end. That time is estimated, so the damage is spread over the cast. */
      readonly isDelayed?: true
      /** The names of the types that it damages, if not all. */
      readonly typeNames?: readonly string[]
    }
  /** Shots that can miss do so with `missChance`, against ground units in the area. */
  | { readonly kind: 'dodge'; readonly missChance: number }
  /** Ground units in the area take `damageFactor` times the damage from these attackers. */
  | { readonly kind: 'dampen'; readonly damageFactor: number; readonly attackers: 'flying' | 'ranged' }
  /** Ground units and buildings in the area cannot attack or, with `allowsMelee`, attack only at melee range. */
  | { readonly kind: 'disarm'; readonly allowsMelee: boolean }
  /** Is drawn on the map, but changes neither threat nor vision. */
  | { readonly kind: 'displayOnly' }
  /** Gives vision and detection of the area. */
  | { readonly kind: 'scan' }
  /** The owner sees and detects whatever the carrier does. */
  | { readonly kind: 'shareSight' }
  /** The carrier's sight falls to `sight` pixels, and it detects nothing. */
  | { readonly kind: 'blind'; readonly sight: number }
  /** Ends the earlier spells of `spellIds` on the carrier. */
  | { readonly kind: 'dispel'; readonly spellIds: readonly SpellId[] }
  /** The owner sees the units in `Cast.tags`, which were in the area when it was cast. */
  | { readonly kind: 'reveal'; readonly detects: boolean }
  /** Cloaks the owner's other units in the area, and its buildings if `cloaksBuildings` is set. */
  | { readonly kind: 'cloakField'; readonly cloaksBuildings: boolean }
  /** Cloaks the units in `Cast.tags`. */
  | { readonly kind: 'cloak' }
  /** Multiplies the weapon cooldown of the units in `Cast.tags`. */
  | { readonly kind: 'stim'; readonly cooldownFactor: number }

/** The points within `radius` of a centered rectangle. All lengths are in pixels. */
export interface SpellArea {
  readonly halfWidth: number
  readonly halfHeight: number
  readonly radius: number
}

export interface Spell {
  readonly id: SpellId
  /** The name of the unit type that casts it. */
  readonly casterName: string
  readonly durationFrames: Frame
  /** Null for a spell that affects only the units in `Cast.tags`. */
  readonly area: SpellArea | null
  /** Set if the spell moves with the unit in `Cast.tags`, and what happens to the spell when that unit dies. */
  readonly onCarrierDeath?: 'ends' | 'stays'
  readonly effect: SpellEffect
}

/**
 * One use of a spell. The replay records the order but not its outcome, so both the cast and its frames are estimates.
 */
export interface Cast {
  readonly spell: Spell
  readonly owner: number
  /** The first frame of the effect, and the first frame after it. */
  readonly frame: Frame
  readonly endFrame: Frame
  /** The ordered center of the area. Null if the order has no target. */
  readonly position: Pixel | null
  /** The in-game tags of the units that carry the spell. Unlike track indexes, they also hold for a state file. */
  readonly tags: readonly number[]
}

export const createCircularArea = (radius: number): SpellArea => ({ halfWidth: 0, halfHeight: 0, radius })

/** In both games a nuclear strike deals full damage to half of its radius, half to three quarters, and then a quarter. */
const NUCLEAR_MEAN_DAMAGE_FRACTION = 0.5 ** 2 + (0.75 ** 2 - 0.5 ** 2) / 2 + (1 - 0.75 ** 2) / 4

/** Returns the mean effect over the area of a nuclear strike that deals `damage` at its center. */
export const createNuclearEffect = (damage: number, durationFrames: number): SpellEffect => ({
  kind: 'damage',
  damagePerFrame: (NUCLEAR_MEAN_DAMAGE_FRACTION * damage) / durationFrames,
  hitsFriends: true,
  stacks: true,
  isDelayed: true,
})
