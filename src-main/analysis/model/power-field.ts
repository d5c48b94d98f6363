import { TILE_SIZE, type Pixel } from '../grid/coordinates.ts'
import type { CombatRules } from './combat-rules.ts'

/** Whether a power source at `sourceCenter` powers a building at `buildingCenter`. */
export function isInPowerField(field: CombatRules['powerField'], sourceCenter: Pixel, buildingCenter: Pixel): boolean {
  const [dx, dy] = [buildingCenter[0] - sourceCenter[0], buildingCenter[1] - sourceCenter[1]]
  if ('radius' in field) return Math.hypot(dx, dy) <= field.radius
  const { rows } = field
  if (Math.abs(dy) >= (rows.length * TILE_SIZE) / 2 || Math.abs(dx) >= (Math.max(...rows) * TILE_SIZE) / 2) return false
  const halfRowWidth = rows[Math.floor(dy / TILE_SIZE + rows.length / 2)] / 2
  const column = Math.floor(dx / TILE_SIZE)
  return column >= -halfRowWidth && column < halfRowWidth
}
