// The power and creep that buildings give each other.
import { CELLS_PER_TILE } from '../../grid/coordinates.ts'
import { isInPowerField } from '../../model/power-field.ts'
import { hasTrait } from '../../model/unit-types.ts'
import { getFootprintCenter } from '../geometry/boxes.ts'
import type { Building, WallContext } from '../wall.ts'
import { CreepCoverage } from './creep-coverage.ts'

/** Returns the terrain level at the center of a building's footprint. */
export function getTerrainLevel({ map, rules }: WallContext, { type, tile }: Building): number {
  const { tiles } = rules.units[type]
  const [x, y] = [(tile[0] + tiles[0] / 2) * CELLS_PER_TILE, (tile[1] + tiles[1] / 2) * CELLS_PER_TILE]
  return map.level[y * map.width * CELLS_PER_TILE + x]
}

/** Whether a power source in `otherBuildings` powers `building`. */
export function isPowered(context: WallContext, building: Building, otherBuildings: readonly Building[]): boolean {
  const { rules, wallRules } = context
  return otherBuildings.some(
    (source) =>
      source.type === wallRules.power.source &&
      isInPowerField(wallRules.power, getFootprintCenter(rules, source), getFootprintCenter(rules, building)) &&
      (wallRules.power.reachesHigherGround || getTerrainLevel(context, source) >= getTerrainLevel(context, building)),
  )
}

/** Whether `sources` give `building` the power or creep that it needs, if any. */
export function isSupported(context: WallContext, building: Building, sources: readonly Building[]): boolean {
  const type = context.rules.units[building.type]
  if (hasTrait(type, 'needsPower')) return isPowered(context, building, sources)
  return !hasTrait(type, 'needsCreep') || new CreepCoverage(context).isOnCreep(sources, building)
}

/**
 * Returns a minimal subset of `otherBuildings` that gives `buildings`, and each other, the power and creep that all of
 * `otherBuildings` would give.
 */
export function findSupports(
  context: WallContext,
  buildings: readonly Building[],
  otherBuildings: readonly Building[],
): Building[] {
  const { rules, wallRules, start } = context
  const startTownHall = { type: wallRules.races.Zerg.townHall, tile: start }
  const countUnsupported = (supports: readonly Building[], dependents = buildings): number =>
    dependents.filter(
      (dependent) =>
        !isSupported(
          context,
          dependent,
          [startTownHall, ...buildings, ...supports].filter((source) => source !== dependent),
        ),
    ).length
  const supports: Building[] = []
  let candidates = otherBuildings.filter(
    ({ type }) => hasTrait(rules.units[type], 'givesPower') || hasTrait(rules.units[type], 'spreadsCreep'),
  )
  for (let dependents = buildings; dependents.length; supports.push(...dependents)) {
    const minUnsupportedCount = countUnsupported([...supports, ...candidates], dependents)
    let required = candidates
    for (const candidate of candidates.toReversed()) {
      const remaining = required.filter((source) => source !== candidate)
      if (countUnsupported([...supports, ...remaining], dependents) === minUnsupportedCount) required = remaining
    }
    candidates = candidates.filter((source) => !required.includes(source))
    dependents = required
  }
  return supports.map(({ type, tile }) => ({ type, tile }))
}
