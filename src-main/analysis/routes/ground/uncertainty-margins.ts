import { resizeRegion } from '../../combat/range-region.ts'
import type { GameRules } from '../../model/rules.ts'
import { hasTrait } from '../../model/unit-types.ts'
import { copySource, type ThreatSource } from '../../threat/threat-source.ts'

/**
 * Pairs of [margin in pixels, weight]: how much nearer than estimated a mobile unit may be, and the weight of that
 * case.
 */
const WEIGHTED_MARGINS = [
  [0, 0.5],
  [64, 0.3],
  [160, 0.15],
  [320, 0.05],
]

/**
 * Returns `sources` with each mobile unit replaced by concentric weighted sources, so that its threat tapers off beyond
 * its range. A route along the boundary of an estimated range would otherwise be inside the true range about half of
 * the time.
 */
export const addUncertaintyMargins = (rules: GameRules, sources: readonly ThreatSource[]): ThreatSource[] =>
  sources.flatMap((source) => {
    const { unit, type, range, damagePerSecond, supersededBy } = source
    // Splash is around its victim, wherever the attacker stands.
    if (unit === null || supersededBy || hasTrait(rules.units[type], 'building')) return source
    return WEIGHTED_MARGINS.map(([margin, weight]) =>
      copySource(
        source,
        damagePerSecond * weight,
        resizeRegion(range, Math.max(0, range.minRange - margin), range.maxRange + margin),
      ),
    )
  })
