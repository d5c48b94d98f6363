// Reads the circular splash areas of one patch. Those that are lines or cones are in starcraft2/combat-rules.ts.
import { TILE_SIZE } from '../../src-main/analysis/grid/coordinates.ts'
import type { CombatRules } from '../../src-main/analysis/model/combat-rules.ts'
import { getArrayField, getNumber, type BalanceCatalogs } from './catalog.ts'

/** The effect whose `AreaArray` is each type's splash, and the layer if only one of the type's weapons splashes. */
const SPLASH_EFFECTS: Readonly<Record<string, { effectId: string; layer?: 'air' }>> = {
  SIEGETANKSIEGED: { effectId: 'CrucioShockCannonBlast' },
  PLANETARYFORTRESS: { effectId: 'TwinIbiksCannon' },
  WIDOWMINEBURROWED: { effectId: 'WidowMineExplodeSplashSearch' },
  THOR: { effectId: 'JavelinMissileLaunchersDamage', layer: 'air' },
  LIBERATOR: { effectId: 'LiberatorMissileDamage' },
  DISRUPTOR: { effectId: 'PurificationNovaTargettedSearch' },
  BANELING: { effectId: 'VolatileBurstU' },
}

/** Returns the splash by type name. A type whose effect the patch lacks has no rings. */
export function deriveSplash({ Effect }: BalanceCatalogs): CombatRules['splash'] {
  const getAmount = (effectId: string): number => getNumber(Effect.get(effectId) ?? [], 'Amount')
  const entries = Object.entries(SPLASH_EFFECTS).map(([name, { effectId, layer }]) => {
    // A Widow Mine's splash is a separate effect with its own damage.
    const scale =
      name === 'WIDOWMINEBURROWED' ? getAmount('WidowMineExplodeSplash') / getAmount('WidowMineExplodeDirect') : 1
    const rings = [...getArrayField(Effect.get(effectId) ?? [], 'AreaArray').values()].map(
      (area) => [getNumber(area, 'Radius') * TILE_SIZE, scale * getNumber(area, 'Fraction', 1)] as const,
    )
    return [name, { rings, layer }] as const
  })
  return Object.fromEntries(entries)
}
