import type { Frame } from '../grid/coordinates.ts'
import type { CombatRules } from './combat-rules.ts'

/** The `id` of a registered `GameAdapter`. */
export type GameId = string
export const RACES = ['Terran', 'Protoss', 'Zerg'] as const
export type Race = (typeof RACES)[number]

export type Trait =
  | 'building'
  | 'townHall'
  | 'addon'
  | 'refinery'
  | 'canLift'
  | 'spreadsCreep'
  | 'needsCreep'
  | 'needsPower'
  | 'givesPower'
  | 'mineral'
  | 'geyser'
  | 'critter'
  | 'worker'
  | 'flyer'
  | 'transport'
  | 'detector'
  | 'cloaked'
  | 'canCloak'
  | 'canBurrow'
  | 'attacksOnlyBurrowed'
  /** Dies when it attacks, so it deals its damage once. */
  | 'suicide'
  /** Detonates under enemy ground units, except those that hover. */
  | 'mine'
  | 'hovers'
  /** A ground unit that air weapons can also hit. */
  | 'tall'
  /** A larva, egg or cocoon. */
  | 'egg'
  | 'twoPerEgg'
  /** Part of another unit or of a spell, such as a turret, scarab or scanner sweep. Never a threat by itself. */
  | 'accessory'
  | 'invincible'
  /** Blocks building placement but not movement, such as a lowered depot or a creep tumor. */
  | 'underfoot'
  /** Available to a player in a standard game. */
  | 'playable'

export interface Weapon {
  /** Damage per hit, before armor. */
  readonly damage: number
  readonly damagePerUpgrade: number
  /** Hits per attack. Armor applies to each hit. */
  readonly hits: number
  /** Frames between attacks. */
  readonly cooldown: number
  /** In pixels, between the edges of the collision boxes. */
  readonly minRange: number
  readonly maxRange: number
  /** Replaces the unit's box in range tests, if another unit fires the weapon from its center, as in a bunker. */
  readonly shooterBox?: UnitType['box']
  /** Set if the weapon triggers on a target whose center is within `maxRange` of the unit's center on both axes. */
  readonly hasSquareRange?: true
  /** Damage multiplier by the target's armor class, applied after armor. 1 for an unlisted class. */
  readonly factorAgainst: Readonly<Record<string, number>>
  /** Bonus damage per hit by the target's armor class, added before armor. */
  readonly bonusAgainst?: Readonly<Record<string, number>>
  readonly bonusPerUpgrade?: Readonly<Record<string, number>>
  /** Additional damage per hit to shields alone. */
  readonly shieldBonus?: number
  /** Set if the weapon hits only within this many pixels of a point that its owner picks, inside `maxRange`. */
  readonly zoneRadius?: number
}

export interface UnitType {
  readonly id: number
  /** The name in the game's bot API, such as `Terran_Siege_Tank_Tank_Mode`. */
  readonly name: string
  /** The display name, such as `Siege Tank`. */
  readonly label: string
  /** The type's id in the game's bot API, if it differs from `id`. */
  readonly botId?: number
  readonly race: Race | null
  readonly traits: readonly Trait[]
  readonly minerals: number
  readonly gas: number
  readonly buildFrames: Frame
  readonly supply: number
  readonly supplyProvided: number
  readonly hp: number
  readonly shields: number
  readonly armor: number
  /** Subtracted from each hit on the shields. Comes only from upgrades. */
  readonly shieldArmor?: number
  readonly armorClasses: readonly string[]
  /** In pixels per frame. */
  readonly speed: number
  /** Multiplies `speed` on creep. Absent if creep has no effect. */
  readonly creepSpeedFactor?: number
  readonly sight: number
  /** Detection range in pixels; 0 for a non-detector. */
  readonly detection: number
  /** A building's footprint, in tiles. */
  readonly tiles: readonly [wide: number, high: number]
  /** The collision box, in pixels from the center. Its width is left + right + 1. */
  readonly box: readonly [left: number, up: number, right: number, down: number]
  /**
   * The exact collision shape, where `box` is an approximation: a box whose corners are cut at 45 degrees,
   * `cornerCut` pixels along each side. Walls and routes use it.
   */
  readonly outline?: { readonly box: UnitType['box']; readonly cornerCut: number }
  readonly builtBy: number | null
  readonly requires: readonly number[]
  /** A unit that attacks through other units, such as a bunker or a carrier, lists their weapons as its own. */
  readonly groundWeapon: Weapon | null
  readonly airWeapon: Weapon | null
}

export interface UpgradeEffect {
  readonly types: readonly number[]
  readonly stat:
    | 'weaponLevel'
    | 'groundBonus'
    | 'hp'
    | 'armor'
    | 'shieldArmor'
    | 'groundRange'
    | 'airRange'
    | 'cooldown'
    | 'speed'
    | 'creepSpeedFactor'
    | 'sight'
  /** The armor class to which a `groundBonus` applies. */
  readonly against?: string
  /** The increment per upgrade level. */
  readonly add: number
}

export interface Research {
  readonly id: number
  readonly name: string
  /** The type id of the building that researches it. */
  readonly at: number | null
  readonly levels: readonly { readonly minerals: number; readonly gas: number; readonly frames: Frame }[]
  readonly effects: readonly UpgradeEffect[]
}

/** The per-game constants of the shared analysis. Plain data, so that it can be sent to the renderer process. */
export interface GameRules {
  readonly game: GameId
  /** Frames per second of the game's clock. All times and rates in seconds are in this unit. */
  readonly framesPerSecond: number
  /** Set if the game's clock does not show real time. Playback uses it. */
  readonly framesPerRealSecond?: number
  /** Set if the game's players and bots use tiles from the bottom left instead of pixels from the top left. */
  readonly countsInTiles?: true
  /** Set if units collide as circles instead of boxes. */
  readonly hasRoundUnits?: true
  /** Set if a type's cost is per unit and includes the cost of the unit that it morphed from. */
  readonly costsAreTotals?: true
  /**
   * Set if maps arrange resources in regular lines, each around one town hall position, regardless of rocks on that
   * position. `cutCorners` is the chamfer, in tiles, of the area around a resource in which no town hall may stand.
   */
  readonly mineralLines?: { readonly cutCorners: { readonly mineral: number; readonly geyser: number } }
  readonly combat: CombatRules
  /** Indexed by id. */
  readonly units: readonly UnitType[]
  readonly upgrades: readonly Research[]
  readonly techs: readonly Research[]
}
