import type { UpgradeLevels } from '../model/upgrades.ts'
import type { Box, Frame, Pixel } from '../grid/coordinates.ts'

/** Unit flag bits, with the same values as in state files. */
export const COMPLETED = 1
/** Flying or lifted. */
export const FLYING = 2
/** In a transport, bunker or refinery, or being trained. */
export const HIDDEN = 4
/** Burrowed or cloaked. */
export const CLOAKED = 8

/**
 * A frame after every game's end, such as the `death` of a unit that survives. Unlike Infinity, V8 stores it as an
 * integer. One floating-point frame would convert every field that it reaches, and deoptimize the code that reads them.
 */
export const NEVER = 2 ** 30 - 1

/** The `killer` of a unit that survives, or whose killer is unknown. */
export const NO_UNIT = -1

export interface FinishedUpgrade {
  readonly slot: number
  readonly upgrade: number
  readonly level: number
  readonly frame: Frame
}

/** An obstacle that is not in the map file and blocks from `frame` until `endFrame`, such as a collapsed tower's rubble. */
export interface SpawnedNeutral {
  readonly type: number
  readonly position: Pixel
  readonly frame: Frame
  readonly endFrame: Frame
}

/** Where a unit's weapon with a `zoneRadius` is aimed, from `frame` until `endFrame`. */
export interface WeaponZone {
  readonly unit: number
  readonly frame: Frame
  readonly endFrame: Frame
  /** The bounds of the points that may be the zone's center. */
  readonly center: Box
}

/**
 * Every unit of a game from creation to death, as keyframes in flat arrays. Between two keys, the position and its
 * radius are interpolated linearly, and the type, flags, health and confidence are those of the earlier key.
 */
export interface UnitTracks {
  /** Whether the tracks were inferred from commands or read from a state file. */
  readonly source: 'estimated' | 'exact'
  /** Set on estimated tracks whose types, creations and deaths are recorded in the replay. */
  readonly hasRecordedLifecycles?: true
  /** The indexes of the units whose tracks are known to end without a death, as in a merge or a change of owner. */
  readonly nonDeathEndUnits?: readonly number[]
  /** The zones that are known from commands. A weapon without one may be aimed anywhere in its range. */
  readonly weaponZones?: readonly WeaponZone[]
  /** For a state file, the frames of its lines. A position between two lines depends on the later one. */
  readonly lineFrames?: Int32Array
  readonly frames: Frame
  readonly count: number

  /** Each unit's in-game tag, or 0 if unknown. */
  readonly tag: Uint32Array
  readonly owner: Uint8Array
  /** The first frame at which each unit no longer exists. It exists from the frame of its first key. */
  readonly death: Int32Array
  /**
   * The index of the unit that killed each unit, or `NO_UNIT`. Recorded if `hasRecordedLifecycles` is set. Otherwise it
   * is the most likely one, also for a state file, which lists no killers.
   */
  readonly killer: Int32Array
  /** The keys of unit `u` are those from `firstKey[u]` up to but excluding `firstKey[u + 1]`, sorted by frame. */
  readonly firstKey: Uint32Array

  readonly keyFrame: Int32Array
  readonly keyX: Uint16Array
  readonly keyY: Uint16Array
  /** The radius in pixels around the position that contains the true position with probability 0.8. 0 if exact. */
  readonly keyRadius: Uint16Array
  readonly keyType: Uint16Array
  readonly keyFlags: Uint8Array
  /** The remaining fraction of hit points plus shields, scaled to 0-255. */
  readonly keyHealth: Uint8Array
  /** The remaining fraction of shields alone, scaled to 0-255. Meaningless for a type without shields. */
  readonly keyShields: Uint8Array
  /** The confidence that the unit exists as described, scaled to 0-255. */
  readonly keyConfidence: Uint8Array

  /** Sorted by frame. */
  readonly upgrades: readonly FinishedUpgrade[]
  /**
   * For each of the map's neutrals, the first frame at which it is mined out or destroyed. A neutral with no entry is
   * never removed.
   */
  readonly neutralRemovalFrames: readonly Frame[]
  readonly spawnedNeutrals?: readonly SpawnedNeutral[]
  /** The frame at which each of the map's `plates` is destroyed, or `NEVER`. */
  readonly plateRemovalFrames?: readonly Frame[]
}

export const findWeaponZone = (tracks: UnitTracks, unit: number | null, frame: Frame): WeaponZone | undefined =>
  tracks.weaponZones?.find((zone) => zone.unit === unit && zone.frame <= frame && frame < zone.endFrame)

export function getUpgradeLevels(tracks: Pick<UnitTracks, 'upgrades'>, slot: number, frame: Frame): UpgradeLevels {
  const levels = new Map<number, number>()
  for (const finishedUpgrade of tracks.upgrades)
    if (finishedUpgrade.slot === slot && finishedUpgrade.frame <= frame)
      levels.set(finishedUpgrade.upgrade, finishedUpgrade.level)
  return levels
}
