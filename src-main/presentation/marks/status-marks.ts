import { hasTrait } from '../../analysis/model/unit-types.ts'
import { LABEL_BACKGROUND_COLOR } from '../display-list/colors.ts'
import { createText, type Bar, type Shape } from '../display-list/shapes.ts'
import { isOnScreen, type Viewport } from '../display-list/viewport.ts'
import { getElevation, getMarkerRadius, MIN_ICON_SCALE, type UnitMarker } from './unit-marks.ts'

export interface UnitStatus extends UnitMarker {
  /** The remaining fractions of hit points and of shields. Absent if unknown. */
  readonly health?: number
  readonly shields?: number
  /** The completed fraction. Absent for a completed unit. */
  readonly progress?: number
  /** The number of passengers. */
  readonly load?: number
}

const BAR_COLORS = { shields: '#6fb7ff', progress: '#f2f6fa', high: '#5ee06a', medium: '#f5d142', low: '#ff5b4d' }
/** A unit with more of its hit points and shields than this gets no bars. */
const MAX_DAMAGED_FRACTION = 0.9
const BAR_SPACING_SCREEN_PIXELS = 3

/**
 * Marks damaged units with health and shield bars, unfinished buildings with a progress bar, and transports with their
 * load. `getModelHeight` returns the height of a unit's 3D model in map pixels, or null if it is drawn as an icon.
 */
export function createStatusMarks<Unit extends UnitStatus>(
  viewport: Viewport,
  units: readonly Unit[],
  getModelHeight: (unit: Unit) => number | null,
): Shape[] {
  const bars: Bar[] = []
  const labels: Shape[] = []
  for (const unit of units) {
    const { type, position, health = 1, shields = 1, progress, load = 0 } = unit
    const isUnderConstruction = progress !== undefined && hasTrait(type, 'building')
    const isDamaged = progress === undefined && Math.min(health, shields) < MAX_DAMAGED_FRACTION
    if (!isDamaged && !isUnderConstruction && load === 0) continue
    const modelHeight = getModelHeight(unit)
    const elevation = getElevation(unit) + (modelHeight ?? 0)
    const point = viewport.projectPoint(position, elevation)
    const [x, anchorY, scale] = point
    if (scale < MIN_ICON_SCALE || !isOnScreen(viewport, point, 40)) continue
    const radius = hasTrait(type, 'building') ? Math.max(8, 0.7 * type.box[0] * scale) : getMarkerRadius(type, scale)
    const [y, width] = [anchorY - 5 - (modelHeight === null ? radius - 2 : 6 * scale), 1.3 * radius]
    if (isUnderConstruction) bars.push({ x, y, width, fraction: progress, color: BAR_COLORS.progress })
    if (isDamaged) {
      const color = BAR_COLORS[health > 2 / 3 ? 'high' : health > 1 / 3 ? 'medium' : 'low']
      bars.push({ x, y, width, fraction: health, color })
      if (type.shields > 0)
        bars.push({ x, y: y - BAR_SPACING_SCREEN_PIXELS, width, fraction: shields, color: BAR_COLORS.shields })
    }
    if (load > 0) {
      const style = { elevation, offsetY: y - anchorY - 12, size: 10, background: LABEL_BACKGROUND_COLOR }
      labels.push(createText(position, `▾${load}`, style))
    }
  }
  return [{ kind: 'screenBars', bars }, ...labels]
}
