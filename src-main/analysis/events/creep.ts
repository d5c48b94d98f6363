import type { Pixel } from '../grid/coordinates.ts'
import { getBuildingTile, hasTrait } from '../model/unit-types.ts'
import { COMPLETED } from '../tracking/unit-tracks.ts'
import { CreepCoverage } from '../walls/check/creep-coverage.ts'
import type { WallContext } from '../walls/wall.ts'

/**
 * Returns 255 for each tile that the fully spread creep of `units` covers, and 0 for the others. Returns null if none
 * spreads creep.
 */
export function computeCreepMask(
  { map, rules, wallRules }: Pick<WallContext, 'map' | 'rules' | 'wallRules'>,
  units: readonly { readonly type: number; readonly position: Pixel; readonly flags: number }[],
): Uint8Array | null {
  const isSource = (type: number | null): boolean => type !== null && hasTrait(rules.units[type], 'spreadsCreep')
  // A building that morphs from another source keeps that creep meanwhile.
  const sources = units.filter(
    ({ type, flags }) => isSource(type) && (flags & COMPLETED || isSource(rules.units[type].builtBy)),
  )
  if (sources.length === 0) return null
  const coverage = new CreepCoverage({ map, rules, wallRules, start: [0, 0] })
  const mask = new Uint8Array(map.width * map.height)
  for (const { type, position } of sources)
    for (const tile of coverage.getCreepTiles({ type, tile: getBuildingTile(rules.units[type], position) }))
      mask[tile] = 255
  return mask
}
