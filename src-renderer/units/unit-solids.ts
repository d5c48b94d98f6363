import { getTeamColor } from '../../src-main/presentation/display-list/colors.ts'
import { getUnitModel, MODEL_SIZE } from '../../src-main/presentation/icons/unit-models.ts'
import { DEATH_MARK_SECONDS, type EventMarker } from '../../src-main/presentation/marks/event-marks.ts'
import {
  getDisplaySize,
  getElevation,
  getNeutralColor,
  getOpacity,
  isPositionUncertain,
} from '../../src-main/presentation/marks/unit-marks.ts'
import type { Neutral, Pixel, UnitType } from '../../src-preload/contract/index.ts'
import { CLOAKED, hasTrait } from '../../src-preload/contract/shared-values.ts'
import type { Solid } from '../scene/solid.ts'
import type { VisibleUnit } from './visible-units.ts'

const SOUTH_RADIANS = Math.PI / 2
/** A taller building would hide the units behind it. */
const MAX_BUILDING_HEIGHT_SCALE = 4.2
/** A wider haze is too faint to see. The selected unit shows its whole radius. */
const MAX_HAZE_RADIUS_PIXELS = 160
/** The height scale of a burrowed unit, a lowered depot or a wreck, relative to the standing one. */
const FLATTENED_HEIGHT_FRACTION = 0.3
/** A building's slowly changing values are rounded to this many steps, so that few frames need a 3D render. */
const BUILDING_STEP_COUNT = 10

const quantizeFraction = (fraction: number): number => Math.round(fraction * BUILDING_STEP_COUNT) / BUILDING_STEP_COUNT

/** A building fills its collision box, so that the rendered gaps between buildings match the game's. */
function createSolid(type: UnitType, [x, y]: Pixel, color: string): { -readonly [Key in keyof Solid]: Solid[Key] } {
  const [left, up, right, down] = type.box
  const isBuilding = hasTrait(type, 'building')
  const widthScale = (isBuilding ? left + right + 1 : getDisplaySize(type)) / MODEL_SIZE
  const lengthScale = isBuilding ? (up + down + 1) / MODEL_SIZE : widthScale
  return {
    model: getUnitModel(type),
    x: isBuilding ? x + (right + 1 - left) / 2 : x,
    y: isBuilding ? y + (down + 1 - up) / 2 : y,
    elevation: 0,
    facing: SOUTH_RADIANS,
    lengthScale,
    heightScale: Math.min(MAX_BUILDING_HEIGHT_SCALE, (widthScale + lengthScale) / 2),
    widthScale,
    color,
    saturation: 1,
    opacity: 1,
    progress: 1,
    ring: 'none',
    hazeRadius: 0,
  }
}

function createUnitSolid(unit: VisibleUnit): Solid {
  const { type, flags } = unit
  const solid = createSolid(type, unit.position, getTeamColor(unit.color))
  const isBurrowed = flags & CLOAKED && (hasTrait(type, 'canBurrow') || type.label.endsWith('(burrowed)'))
  if (isBurrowed || hasTrait(type, 'underfoot')) solid.heightScale *= FLATTENED_HEIGHT_FRACTION
  solid.elevation = getElevation(unit)
  solid.opacity = quantizeFraction(getOpacity(unit))
  if (unit.lastSeenFrame !== undefined) solid.saturation = 0.55
  if (hasTrait(type, 'building')) solid.progress = quantizeFraction(unit.progress ?? 1)
  else if (!hasTrait(type, 'egg')) {
    solid.facing = unit.facing
    solid.ring = isPositionUncertain(unit) ? 'dashed' : 'solid'
    solid.hazeRadius = Math.min(MAX_HAZE_RADIUS_PIXELS, unit.radius ?? 0)
  }
  return solid
}

/** Without `hasUnitModels`, omits every unit that can move, including flying buildings, so movement needs no render. */
export const createUnitSolids = (units: readonly VisibleUnit[], hasUnitModels: boolean): Solid[] =>
  units.filter((unit) => hasUnitModels || (hasTrait(unit.type, 'building') && !getElevation(unit))).map(createUnitSolid)

export function createWreckSolid({ type, position, color, ageSeconds }: EventMarker): Solid {
  const solid = createSolid(type, position, getTeamColor(color))
  solid.heightScale *= FLATTENED_HEIGHT_FRACTION
  if (!hasTrait(type, 'building')) solid.facing = position[0] + position[1]
  solid.saturation = 0.15
  solid.opacity = Math.min(0.8, 2 * (1 - ageSeconds / DEATH_MARK_SECONDS))
  return solid
}

export const createNeutralSolid = (type: UnitType, { position }: Neutral): Solid =>
  createSolid(type, position, getNeutralColor(type))

/** Returns the height of the top of the unit's model above its base, in map pixels. */
export function getModelHeight(unit: VisibleUnit): number {
  const { model, heightScale } = createUnitSolid(unit)
  return model.height * heightScale
}
