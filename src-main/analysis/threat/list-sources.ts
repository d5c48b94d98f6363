// Turns what a viewpoint knows into the sources of damage, or of detection, against one target.
import type { ActiveCast } from '../casts/active-casts.ts'
import type { Pixel } from '../grid/coordinates.ts'
import type { SplashRings } from '../model/combat-rules.ts'
import type { UnitType, Weapon } from '../model/rules.ts'
import { findUnitType, hasTrait } from '../model/unit-types.ts'
import { findWeaponZone } from '../tracking/unit-tracks.ts'
import { listAttacks } from './attacks.ts'
import type { ThreatContext, Enemy } from './threat-context.ts'
import { DamageModifierFactory, type Target } from './damage-modifiers.ts'
import { computeDamagePerSecond, isActive } from '../combat/damage.ts'
import { createImpactFinder, type ImpactFinder } from './impact-finder.ts'
import { ENEMY, getSides } from '../model/sides.ts'
import { computeSplashMultiplier, getSplashRings } from './splash.ts'
import { createCastRegion, createRangeRegion, createZoneRegion, type RangeRegion } from '../combat/range-region.ts'
import { copySource, type ThreatSource } from './threat-source.ts'

export interface ThreatenedGroup extends Target {
  readonly isCloaked: boolean
  readonly size: number
}

function createEnemySource(
  { unit, stats, position, radius, remembered, weight }: Enemy,
  damagePerSecond: number,
  range: RangeRegion,
  detectorRanges: ThreatSource['detectorRanges'] = null,
  modifier?: ThreatSource['modifier'],
): ThreatSource {
  const type = stats.id
  return {
    unit,
    type,
    spell: undefined,
    position,
    radius,
    damagePerSecond: damagePerSecond * weight,
    remembered,
    range,
    detectorRanges,
    modifier,
    supersededBy: undefined,
  }
}

/** Lists the enemies' detectors and scans, each with a `damagePerSecond` of its memory weight. */
export function listDetectionSources(context: ThreatContext, { type, owner }: Omit<Target, 'layer'>): ThreatSource[] {
  const detectors = context.enemies
    .filter(({ stats, flags }) => stats.detection > 0 && isActive(flags))
    .map((enemy) => {
      const { stats, position } = enemy
      return createEnemySource(
        enemy,
        1,
        createRangeRegion(stats, position, type, { minRange: 0, maxRange: stats.detection }),
      )
    })
  const scans = context.casts
    .filter(({ cast }) => cast.spell.effect.kind === 'scan' && isEnemy(context, owner, cast.owner))
    .map((scan) => createCastSource(context, scan, type, 1))
  return [...detectors, ...scans]
}

/** Lists the weapons, splash and spells that can damage `target`. */
export function listDamageSources(context: ThreatContext, target: ThreatenedGroup): ThreatSource[] {
  const { match, enemies, casts } = context
  const { rules, tracks } = match
  const { type, layer } = target
  let detectorRanges: RangeRegion[] | undefined
  const getDetectorRanges = (): RangeRegion[] =>
    (detectorRanges ??= listDetectionSources(context, target).map(({ range }) => range))
  const modifiers = new DamageModifierFactory(match, target, casts, getDetectorRanges)
  let findImpact: ImpactFinder | undefined
  const effectsByWeapon = new Map<Weapon, { rings: SplashRings; damagePerSecond: number }>()
  const sources: ThreatSource[] = []
  for (const enemy of enemies) {
    const { unit, stats, position } = enemy
    // Mines acquire cloaked targets without detection.
    const requiredRanges = target.isCloaked && !hasTrait(stats, 'mine') ? getDetectorRanges() : null
    for (const attack of listAttacks(context, enemy, target)) {
      const { shooter, weapon } = attack
      let effect = effectsByWeapon.get(weapon)
      if (!effect) {
        const rings = getSplashRings(rules.combat, shooter, layer)
        const multiplier = computeSplashMultiplier(rings, type, target.size)
        effect = { rings, damagePerSecond: multiplier * computeDamagePerSecond(rules, shooter, weapon, type) }
        effectsByWeapon.set(weapon, effect)
      }
      const { rings, damagePerSecond } = effect
      const { zoneRadius } = weapon
      const zone = zoneRadius && findWeaponZone(tracks, unit, enemy.observedFrame)
      const range = zone
        ? createZoneRegion(zone.center, zoneRadius, type)
        : createRangeRegion(stats, position, type, weapon)
      const source = createEnemySource(enemy, damagePerSecond, range, requiredRanges, modifiers.getModifier(attack))
      if (requiredRanges?.length !== 0) sources.push(source)
      if (rings.length === 0 || enemy.remembered) continue
      const impact = (findImpact ??= createImpactFinder(context, target))(stats, attack)
      if (impact) sources.push(...createSplashSources(source, rings, impact, type))
    }
  }
  return [...sources, ...listSpellSources(context, target)]
}

const isEnemy = ({ match }: ThreatContext, viewer: number | null, slot: number): boolean =>
  viewer !== null && getSides(match, viewer)[slot] === ENEMY

/** Returns one source for each ring around `impact`. They apply only where `directSource` cannot hit the target. */
function createSplashSources(
  directSource: ThreatSource,
  rings: SplashRings,
  [x, y]: Pixel,
  target: UnitType,
): ThreatSource[] {
  const conditions = { detectorRanges: null, supersededBy: [directSource] }
  return rings.map(([radius, factor], index) =>
    copySource(
      directSource,
      directSource.damagePerSecond * (factor - (rings.at(index + 1)?.[1] ?? 0)),
      createZoneRegion({ left: x, top: y, right: x, bottom: y }, radius, target),
      conditions,
    ),
  )
}

function listSpellSources(context: ThreatContext, { type, owner, layer, size }: ThreatenedGroup): ThreatSource[] {
  const sources: ThreatSource[] = []
  if (hasTrait(type, 'building')) return sources
  for (const activeCast of context.casts) {
    const { id, effect, area } = activeCast.cast.spell
    if (effect.kind !== 'damage' || !area || (effect.isAirOnly && layer !== 'air')) continue
    if (effect.typeNames?.includes(type.name) === false) continue
    if (!effect.hitsFriends && !isEnemy(context, owner, activeCast.cast.owner)) continue
    const victimCount = computeSplashMultiplier([[area.halfWidth + area.radius, 1]], type, size)
    const damagePerSecond = effect.damagePerFrame * context.match.rules.framesPerSecond * victimCount
    const supersededBy = effect.stacks ? [] : sources.filter(({ spell }) => spell === id)
    sources.push(createCastSource(context, activeCast, type, damagePerSecond, supersededBy))
  }
  return sources
}

function createCastSource(
  { match }: ThreatContext,
  activeCast: ActiveCast,
  target: UnitType,
  damagePerSecond: number,
  supersededBy?: ThreatSource['supersededBy'],
): ThreatSource {
  const { id, casterName } = activeCast.cast.spell
  return {
    unit: null,
    type: findUnitType(match.rules, casterName).id,
    spell: id,
    position: activeCast.center as Pixel,
    radius: 0,
    damagePerSecond,
    remembered: false,
    range: createCastRegion(activeCast, target),
    detectorRanges: null,
    modifier: undefined,
    supersededBy,
  }
}
