// The rules that make an attack's damage depend on where its target stands: high ground, cover, mitigation and cloaking fields.
import { canCloakType, type ActiveCast } from '../casts/active-casts.ts'
import { CELLS_PER_TILE, type Pixel } from '../grid/coordinates.ts'
import { createRectangle, fillRectangle } from '../grid/rectangles.ts'
import { getGroundLevel } from '../model/ground-level.ts'
import { memoizeByObject } from '../memoize-by-object.ts'
import type { MapData } from '../model/map-data.ts'
import type { Match } from '../model/match.ts'
import type { UnitType, Weapon } from '../model/rules.ts'
import type { SpellEffect } from '../model/spells.ts'
import { hasTrait } from '../model/unit-types.ts'
import { MELEE_RANGE_PIXELS } from '../combat/damage.ts'
import { getSplashRings, getSplashFactor } from './splash.ts'
import { createCastRegion, type RangeRegion } from '../combat/range-region.ts'
import { LEVEL_COUNT, ModifierZones } from './modifier-zones.ts'
import type { DamageModifier } from './threat-source.ts'

/** The bit of each zone in an index into `DamageModifier.factors`, in the order of `zones`. */
const [MITIGATED, IN_CLOAK_FIELD, DETECTED] = [0, 1, 2].map((zone) => LEVEL_COUNT << zone)
const ZONE_COUNT = 3

/** A flyer attacks from above all ground, and a target under cover counts as higher still. */
const [FLYER_LEVEL, COVER_LEVEL] = [LEVEL_COUNT - 2, LEVEL_COUNT - 1]

/** Returns `map` with `COVER_LEVEL` as the level of its `coverTiles`. */
const applyCoverLevel = memoizeByObject((map: MapData): MapData => {
  const { width, coverTiles = [] } = map
  if (coverTiles.length === 0) return map
  const level = map.level.slice()
  for (const tile of coverTiles) {
    const [x, y] = [(tile % width) * CELLS_PER_TILE, Math.floor(tile / width) * CELLS_PER_TILE]
    fillRectangle(level, width * CELLS_PER_TILE, createRectangle([x, y], [CELLS_PER_TILE, CELLS_PER_TILE]), COVER_LEVEL)
  }
  return { ...map, level }
})

const getHighestLevel = memoizeByObject(({ level }: MapData) => {
  // A native search for each level is far faster than one pass in code that is not yet optimized.
  const levels = Array.from({ length: LEVEL_COUNT }, (_, index) => index)
  return levels.findLast((candidate) => level.includes(candidate)) ?? 0
})

const factorsByKey = new Map<string, Float64Array>()

export interface Attack {
  /** The type that fires `weapon`, which for a bunker is the passenger's. */
  readonly shooter: UnitType
  readonly weapon: Weapon
  readonly position: Pixel
  readonly isFlying: boolean
}

export interface Target {
  readonly type: UnitType
  readonly owner: number | null
  readonly layer: 'ground' | 'air'
}

/** Creates the modifiers of one query. Attacks with the same factors share one object, and are rasterized together. */
export class DamageModifierFactory {
  readonly #match: Match
  readonly #target: Target
  readonly #mitigation?: SpellEffect
  readonly #hasCloakFields: boolean
  readonly #zones: ModifierZones
  readonly #highestLevel: number
  /** By weapon, and then by the attacker's ground level. Null means no modifier. */
  readonly #modifiersByWeapon = new Map<Weapon, (DamageModifier | null)[]>()
  readonly #modifiersByKey = new Map<string, DamageModifier>()

  constructor(
    match: Match,
    target: Target,
    casts: readonly ActiveCast[],
    getDetectorRanges: () => readonly RangeRegion[],
  ) {
    const { type, owner, layer } = target
    const canMitigate = layer === 'ground' && !hasTrait(type, 'building')
    const mitigationCasts = casts.filter(
      ({ cast }) => canMitigate && ['dodge', 'dampen'].includes(cast.spell.effect.kind),
    )
    const cloakFields = casts.filter((cast) => owner !== null && canCloakType(match, cast, owner, type))
    const toRegions = (areas: readonly ActiveCast[]): RangeRegion[] => areas.map((cast) => createCastRegion(cast, type))
    this.#match = match
    this.#target = target
    // Each game has one damage-mitigating spell.
    this.#mitigation = mitigationCasts.at(0)?.cast.spell.effect
    this.#hasCloakFields = cloakFields.length > 0
    const targetMap = applyCoverLevel(match.terrain.map)
    this.#highestLevel = getHighestLevel(targetMap)
    const regionsByZone = [
      toRegions(mitigationCasts),
      toRegions(cloakFields),
      this.#hasCloakFields ? getDetectorRanges() : [],
    ]
    this.#zones = new ModifierZones(targetMap, regionsByZone)
  }

  /** Returns undefined if `attack` deals its full damage wherever it reaches. */
  getModifier(attack: Attack): DamageModifier | undefined {
    const { weapon, position, isFlying } = attack
    const level = isFlying ? FLYER_LEVEL : getGroundLevel(this.#match.terrain.map, position[0], position[1])
    const modifiers = this.#modifiersByWeapon.getOrInsertComputed(weapon, () => [])
    if (modifiers[level] === undefined) modifiers[level] = this.#createModifier(attack, level)
    return modifiers[level] ?? undefined
  }

  #createModifier(attack: Attack, level: number): DamageModifier | null {
    const missLoss = this.#getMissLoss(attack)
    const uphillFactor =
      level >= this.#highestLevel ? 1 : 1 - missLoss * (this.#match.rules.combat.miss?.uphillChance ?? 0)
    const mitigationFactor = this.#getMitigationFactor(attack, missLoss)
    const needsDetection = this.#hasCloakFields && !hasTrait(attack.shooter, 'mine')
    if (uphillFactor === 1 && mitigationFactor === 1 && !needsDetection) return null

    const key = `${uphillFactor < 1 ? level : ''} ${uphillFactor} ${mitigationFactor} ${needsDetection}`
    const computeFactors = (): Float64Array =>
      Float64Array.from({ length: LEVEL_COUNT << ZONE_COUNT }, (_, index) => {
        if (needsDetection && index & IN_CLOAK_FIELD && !(index & DETECTED)) return 0
        // The game takes the greatest of a shot's miss chances, not their product.
        return Math.min(index % LEVEL_COUNT > level ? uphillFactor : 1, index & MITIGATED ? mitigationFactor : 1)
      })
    return this.#modifiersByKey.getOrInsertComputed(key, () => ({
      zones: this.#zones,
      factors: factorsByKey.getOrInsertComputed(key, computeFactors),
    }))
  }

  /** Returns the fraction of its damage that a shot loses by missing. A splash weapon's miss still deals some. */
  #getMissLoss({ shooter }: Attack): number {
    const { combat } = this.#match.rules
    const { type, layer } = this.#target
    if (!combat.miss || layer === 'air' || combat.miss.exemptTypeNames.includes(shooter.name)) return 0
    const meanBoxExtent = (type.box[0] + type.box[1] + type.box[2] + type.box[3]) / 4
    return 1 - getSplashFactor(getSplashRings(combat, shooter, layer), combat.miss.shortfall - meanBoxExtent)
  }

  #getMitigationFactor({ weapon, isFlying }: Attack, missLoss: number): number {
    const mitigation = this.#mitigation
    if (mitigation?.kind === 'dodge') return 1 - missLoss * mitigation.missChance
    if (mitigation?.kind !== 'dampen') return 1
    const isDampened = mitigation.attackers === 'flying' ? isFlying : weapon.maxRange > MELEE_RANGE_PIXELS
    return isDampened ? mitigation.damageFactor : 1
  }
}
