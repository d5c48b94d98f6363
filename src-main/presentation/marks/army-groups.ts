import type { Pixel } from '../../analysis/grid/coordinates.ts'
import { memoizeByObject } from '../../analysis/memoize-by-object.ts'
import type { GameRules, UnitType } from '../../analysis/model/rules.ts'
import { getBaseLabel } from '../../analysis/model/unit-types.ts'
import { getUnitValue } from '../../analysis/model/unit-value.ts'

interface TypedUnit {
  readonly type: UnitType
}

export interface CompositionEntry<Unit extends TypedUnit> extends TypedUnit {
  readonly units: readonly Unit[]
  /** In minerals plus gas. */
  readonly value: number
}

const getGroupLabel = memoizeByObject((type: UnitType) => getBaseLabel(type).replace(/^Tank$/, 'Siege Tank'))

/** Groups `units` by type, most valuable group first. The modes of a type, such as a sieged tank, count together. */
export function computeComposition<Unit extends TypedUnit>(
  rules: GameRules,
  units: readonly Unit[],
): CompositionEntry<Unit>[] {
  const groups = Map.groupBy(units, ({ type }) => getGroupLabel(type))
  return [...groups.values()]
    .map((groupUnits) => ({
      type: groupUnits.reduce((a, b) => (b.type.id < a.type.id ? b : a)).type,
      units: groupUnits,
      value: groupUnits.reduce((sum, { type }) => sum + getUnitValue({ rules }, type), 0),
    }))
    .sort((a, b) => b.value - a.value || a.type.id - b.type.id)
}

const GRID_STRIDE = 1024

/** Returns the connected components of `units` on a grid of `cellSize` pixels, where diagonal cells are adjacent. */
export function clusterUnits<Unit extends { readonly position: Pixel }>(
  units: readonly Unit[],
  cellSize: number,
): Unit[][] {
  const unitsByCell = Map.groupBy(
    units,
    ({ position: [x, y] }) => Math.floor(y / cellSize) * GRID_STRIDE + Math.floor(x / cellSize),
  )
  const clusters: Unit[][] = []
  for (const seedCell of unitsByCell.keys()) {
    const cluster: Unit[] = []
    const openCells = [seedCell]
    for (const cell of openCells) {
      const cellUnits = unitsByCell.get(cell)
      if (!cellUnits) continue
      unitsByCell.delete(cell)
      cluster.push(...cellUnits)
      for (let row = cell - GRID_STRIDE; row <= cell + GRID_STRIDE; row += GRID_STRIDE)
        openCells.push(row - 1, row, row + 1)
    }
    clusters.push(cluster)
  }
  return clusters
}
