import { hsl } from 'd3-color'
import type { Pixel } from '../../analysis/grid/coordinates.ts'
import type { UnitType } from '../../analysis/model/rules.ts'
import { getShortName } from '../../analysis/model/short-names.ts'
import { getCollisionBox, hasTrait, isArmy } from '../../analysis/model/unit-types.ts'
import { CLOAKED, COMPLETED, FLYING } from '../../analysis/tracking/unit-tracks.ts'
import { getTeamColor, lightenForDarkBackground, OUTLINE_COLOR } from '../display-list/colors.ts'
import {
  createHandle,
  createLine,
  createRectangle,
  createText,
  type AreaStyle,
  type Polyline,
  type ScreenShape,
  type Shape,
  type Sprite,
} from '../display-list/shapes.ts'
import { getScale, isOnScreen, type Viewport } from '../display-list/viewport.ts'
import { createIconShapes } from '../icons/unit-icons.ts'
import { formatText, formatName } from '../messages/format-message.ts'

export interface UnitMarker {
  readonly type: UnitType
  readonly position: Pixel
  readonly flags: number
  readonly color: string
  /** From 0 to 1: the estimate's confidence, or the weight of a remembered observation. */
  readonly certainty: number
  /** The distance from `position`, in map pixels, within which the unit is with probability 0.8. */
  readonly radius?: number
  /** Set for a remembered enemy, which is drawn at its last observed position. */
  readonly lastSeenFrame?: number
}

export const NEUTRAL_COLORS = { mineral: '#7fe3ff', geyser: '#55c46a', other: '#8d8a84' }
export const WHAT_IF_COLOR = '#ff5ad1'

/** The height at which flying units are drawn, in map pixels. */
const FLYER_ELEVATION_PIXELS = 64
/** A unit whose `radius` exceeds two tiles gets a dashed ring. */
const MAX_CERTAIN_RADIUS_PIXELS = 64
/** Each size is rasterized separately, so there are few. */
const ICON_SIZES_SCREEN_PIXELS = [14, 20, 26, 34, 44, 60]
/** Below this many screen pixels per map pixel, icons would hide each other, so units are dots. */
export const MIN_ICON_SCALE = 0.22
const MIN_NAMED_WIDTH_SCREEN_PIXELS = 52
const DOT_RADII_SCREEN_PIXELS = { army: 3, other: 2 }

export const isPositionUncertain = ({ radius = 0, lastSeenFrame }: UnitMarker): boolean =>
  radius > MAX_CERTAIN_RADIUS_PIXELS || lastSeenFrame !== undefined

export const getElevation = ({ flags }: UnitMarker): number => (flags & FLYING ? FLYER_ELEVATION_PIXELS : 0)

/** Returns the width at which a mobile unit is drawn, in map pixels. Small units are enlarged to be recognizable. */
export function getDisplaySize(type: UnitType): number {
  const boxSize = Math.max(16, (type.box[0] + type.box[1] + type.box[2] + type.box[3]) / 2)
  return isArmy(type) ? 22 + 0.72 * boxSize : 4 + boxSize
}

/** Returns the radius, in screen pixels, of a unit's icon or dot at `scale`. */
export function getMarkerRadius(type: UnitType, scale: number): number {
  const idealSize = Math.max(isArmy(type) ? 20 : 0, 1.2 * getDisplaySize(type) * scale)
  if (scale < (isArmy(type) ? 1 : 2) * MIN_ICON_SCALE) return DOT_RADII_SCREEN_PIXELS[isArmy(type) ? 'army' : 'other']
  return (ICON_SIZES_SCREEN_PIXELS.find((size) => size >= idealSize) ?? Math.max(...ICON_SIZES_SCREEN_PIXELS)) / 2
}

const createScreenDisc = (radius: number, style: AreaStyle): ScreenShape => ({
  kind: 'screenBox',
  box: { left: -radius, top: -radius, right: radius, bottom: radius },
  cornerRadius: radius,
  ...style,
})

export const createIconSprite = (type: UnitType, color: string, size: number): Sprite => ({
  key: `icon ${type.name}${color}${size}`,
  halfSize: size / 2 + 1,
  createShapes: () => createIconShapes(type, color, size),
})

const createDotSprite = (color: string, radius: number): Sprite => ({
  key: `dot ${color}${radius}`,
  halfSize: radius + 1,
  createShapes: () => [
    createScreenDisc(radius, {
      fill: getTeamColor(color),
      stroke: { color: OUTLINE_COLOR, width: 1, hasCasing: false },
    }),
  ],
})

/** An icon on a disc with a ring in the owner's color. */
const createBadgeSprite = (type: UnitType, color: string, radius: number, isDashed: boolean): Sprite => ({
  key: `badge ${type.name}${color}${radius}${isDashed}`,
  halfSize: radius + 2,
  createShapes: () => [
    createScreenDisc(radius - 1, {
      fill: hsl(color).copy({ l: 0.86 }).formatHex(),
      stroke: { color: getTeamColor(color), width: 2, dash: isDashed ? [1.5, 4] : undefined, hasCasing: false },
    }),
    ...createIconShapes(type, color, 1.8 * radius),
  ],
})

const getDrawOrder = ({ type, flags }: UnitMarker): number => (flags & FLYING ? 2 : isArmy(type) ? 1 : 0)

/** Sorts flyers above ground armies, and those above all other units. */
export const compareDrawOrder = (a: UnitMarker, b: UnitMarker): number => getDrawOrder(a) - getDrawOrder(b)

/** Units that are cloaked or burrowed, or have a low `certainty`, are translucent. */
export const getOpacity = ({ flags, certainty }: UnitMarker): number =>
  (flags & CLOAKED ? 0.6 : 1) * Math.min(1, 0.3 + certainty)

/** Marks each visible unit with its icon, or with a dot if the map is too small for icons. */
export function createUnitMarks(viewport: Viewport, units: readonly UnitMarker[], minScale = 0): Shape[] {
  const shapes: Shape[] = []
  for (const unit of units) {
    const { type, position, color } = unit
    const elevation = getElevation(unit)
    const point = viewport.projectPoint(position, elevation)
    if (!isOnScreen(viewport, point, 40)) continue
    const radius = getMarkerRadius(type, Math.max(minScale, point[2]))
    const sprite =
      radius > DOT_RADII_SCREEN_PIXELS.army
        ? createBadgeSprite(type, color, radius, isPositionUncertain(unit))
        : createDotSprite(color, radius)
    shapes.push({ kind: 'sprite', position, elevation, sprite, alpha: getOpacity(unit) })
  }
  return shapes
}

/** Marks enemies that the user placed, each with its name. */
export function createWhatIfMarks(
  viewport: Viewport,
  types: readonly UnitType[],
  enemies: readonly { type: number; position: Pixel }[],
): Shape[] {
  return enemies.flatMap(({ type: id, position }) => {
    const type = types[id]
    const flags = COMPLETED | (hasTrait(type, 'flyer') ? FLYING : 0)
    return [
      ...createUnitMarks(viewport, [{ type, position, flags, color: WHAT_IF_COLOR, certainty: 1 }], 2 * MIN_ICON_SCALE),
      createText(position, formatText('picture.whatIfUnit', { unit: formatName(type.label) }), {
        color: '#ffc2ee',
        offsetY: 20,
        size: 10,
      }),
    ]
  })
}

/** Marks the pixels that a unit of `type` blocks at `position`. */
export function createCollisionBoxMark(type: UnitType, position: Pixel, style: AreaStyle): Shape {
  const { left, top, right, bottom } = getCollisionBox(type, position)
  return createRectangle([left, top], [right + 1, bottom + 1], style)
}

/** Marks a building or a neutral unit from above, for a view without 3D solids. */
export const createFootprintMark = (type: UnitType, position: Pixel, fill: string): Shape =>
  createCollisionBoxMark(type, position, { fill, stroke: { color: OUTLINE_COLOR, width: 1, hasCasing: false } })

export const getNeutralColor = (type: UnitType): string =>
  NEUTRAL_COLORS[hasTrait(type, 'mineral') ? 'mineral' : hasTrait(type, 'geyser') ? 'geyser' : 'other']

/** Marks each building with its icon, for a view without 3D models. Omits grounded ones narrower than any icon. */
export const createBuildingIconMarks = (viewport: Viewport, buildings: readonly UnitMarker[]): Shape[] =>
  buildings.flatMap((building): Shape[] => {
    const { type, position, color, certainty } = building
    const elevation = getElevation(building)
    const width = (type.box[0] + type.box[2]) * getScale(viewport, position)
    const fittingSize = ICON_SIZES_SCREEN_PIXELS.findLast((iconSize) => iconSize <= width + 2)
    const size = fittingSize ?? (elevation > 0 ? ICON_SIZES_SCREEN_PIXELS[0] : 0)
    return size
      ? [
          {
            kind: 'sprite',
            position,
            elevation,
            sprite: createIconSprite(type, color, size),
            alpha: 0.4 + 0.6 * certainty,
          },
        ]
      : []
  })

/** Names each building that is large enough on screen, at its front edge. */
export function createBuildingNameMarks(viewport: Viewport, buildings: readonly UnitMarker[]): Shape[] {
  function isNamed({ type, position }: UnitMarker): boolean {
    const point = viewport.projectPoint(position)
    return (type.box[0] + type.box[2]) * point[2] >= MIN_NAMED_WIDTH_SCREEN_PIXELS && isOnScreen(viewport, point, 60)
  }
  return buildings.filter(isNamed).map((building) => {
    const { type, position, certainty } = building
    const style = { size: 10, elevation: getElevation(building), alpha: 0.3 + 0.55 * certainty }
    return createText([position[0], position[1] + type.box[3]], formatName(getShortName(type)), style)
  })
}

/** Circles the area that holds the unit with probability 0.8. */
export const createUncertaintyMarks = ({ position, radius = 0 }: UnitMarker): Shape[] =>
  radius > 0
    ? [
        {
          kind: 'circles',
          circles: [{ center: position, radius }],
          fill: '#ffffff14',
          stroke: { color: '#fff', width: 1, dash: [4, 5] },
        },
      ]
    : []

export function createSelectionMark(viewport: Viewport, unit: UnitMarker): Shape {
  const { type, position } = unit
  const elevation = getElevation(unit)
  const scale = viewport.projectPoint(position, elevation)[2]
  const radius = 5 + (hasTrait(type, 'building') ? 1.3 * type.box[0] * scale : getMarkerRadius(type, scale))
  return { kind: 'disc', position, elevation, radius, stroke: { color: '#fff', hasCasing: false } }
}

/** Marks where a unit has been, where it goes next, and the observed positions that its estimate is derived from. */
export function createTrajectoryMarks(
  playerColor: string,
  { past, future, observations }: Record<'past' | 'future' | 'observations', Polyline>,
): Shape[] {
  const color = lightenForDarkBackground(playerColor)
  return [
    createLine(past, { color, width: 2.5 }),
    createLine(future, { color, width: 1.5, dash: [1, 6] }),
    ...observations.map((position) => createHandle(position, 3, '#fff')),
  ]
}
