import { getDistance, TILE_SIZE, type Pixel } from '../../analysis/grid/coordinates.ts'
import type { GameRules } from '../../analysis/model/rules.ts'
import { getShortName } from '../../analysis/model/short-names.ts'
import { getBuildingCenter } from '../../analysis/model/unit-types.ts'
import { isObstacleType } from '../../analysis/walls/piece-types.ts'
import type { Building, BuildingChange, Door, Leak } from '../../analysis/walls/wall.ts'
import type { LegendEntry, LegendKind } from '../color-scales/legend.ts'
import { LABEL_BACKGROUND_COLOR, OUTLINE_COLOR } from '../display-list/colors.ts'
import { createLine, createRectangle, createText, type Shape, type StrokeStyle } from '../display-list/shapes.ts'
import { getScale, type Viewport } from '../display-list/viewport.ts'
import type { Message } from '../../analysis/model/message.ts'
import { formatLength } from '../messages/format-length.ts'
import { formatMessage, formatText, formatName } from '../messages/format-message.ts'
import { createCollisionBoxMark } from './unit-marks.ts'

export const WALL_COLORS = { piece: '#2f6fb8', leak: '#ff5d73', fix: '#4fe0c4', plug: '#f5c451', inactive: '#c5cfdb' }

/** Below this tile size on screen, labels would cover the wall and grid lines would blur together. */
const MIN_DETAILED_TILE_SCREEN_PIXELS = 14

export const isTileDetailVisible = (viewport: Viewport, position: Pixel): boolean =>
  getScale(viewport, position) * TILE_SIZE >= MIN_DETAILED_TILE_SCREEN_PIXELS

export interface BuildingStyle {
  /** The fill color of the collision box. */
  readonly fill?: string
  /** The stroke of the tile footprint. */
  readonly outline: StrokeStyle
  readonly label?: string
  /** A second line below `label`. */
  readonly detail?: string
  readonly placementError?: Message | null
}

type DrawableGap = Pick<Leak, 'position' | 'gap'> & Partial<Pick<Leak, 'ends'>>
export type DrawableLeak = DrawableGap & Pick<Leak, 'way'> & Partial<Pick<Leak, 'plug'>>
export type DrawableDoor = DrawableGap & Pick<Door, 'plug' | 'stand'>

export function createBuildingMarks(
  viewport: Viewport,
  rules: GameRules,
  { type: typeId, tile }: Building,
  { fill, outline, label, detail, placementError }: BuildingStyle,
): Shape[] {
  const type = rules.units[typeId]
  const center = getBuildingCenter(type, tile)
  const [left, top] = tile.map((coordinate) => coordinate * TILE_SIZE)
  const [right, bottom] = [2 * center[0] - left, 2 * center[1] - top]
  const shapes = [
    createCollisionBoxMark(type, center, {
      fill: placementError ? `${WALL_COLORS.leak}99` : isObstacleType(type) ? fill : undefined,
    }),
    createRectangle([left, top], [right, bottom], { stroke: { width: 1.2, hasCasing: false, ...outline } }),
  ]
  if (label && isTileDetailVisible(viewport, center)) {
    shapes.push(createText(center, label, { size: 12, offsetY: detail ? -8 : 0 }))
    if (detail) shapes.push(createText(center, detail, { size: 12, offsetY: 9, color: '#cfe3f7' }))
  }
  if (placementError) {
    const style = { background: LABEL_BACKGROUND_COLOR, color: '#ffb3bd', offsetY: 14 }
    shapes.push(createText([center[0], bottom], formatMessage(placementError), style))
  }
  return shapes
}

/** Marks a wall's buildings, numbered in build order. `getStyle` overrides the style of the building at an index. */
export const createWallMarks = (
  viewport: Viewport,
  rules: GameRules,
  buildings: readonly Building[],
  getStyle?: (index: number) => Partial<BuildingStyle>,
): Shape[] =>
  buildings.flatMap((building, index) =>
    createBuildingMarks(viewport, rules, building, {
      fill: `${WALL_COLORS.piece}d9`,
      outline: { color: '#fff' },
      label: `${index + 1} ${formatName(getShortName(rules.units[building.type]))}`,
      ...getStyle?.(index),
    }),
  )

/** Marks a saved wall faintly, with `name` above it. `buildings` must not be empty. */
export function createSavedWallMarks(
  viewport: Viewport,
  rules: GameRules,
  { buildings, name }: { buildings: readonly Building[]; name: string },
): Shape[] {
  const style = { fill: `${WALL_COLORS.piece}66`, outline: { color: '#fff', dash: [3, 4] }, label: '' }
  const [x, y] = buildings.reduce((a, b) => (b.tile[1] < a.tile[1] ? b : a)).tile
  return [
    ...createWallMarks(viewport, rules, buildings, () => style),
    createText([(x + 1.5) * TILE_SIZE, y * TILE_SIZE], name, { background: LABEL_BACKGROUND_COLOR, offsetY: -14 }),
  ]
}

/** Marks the building of one change of a fix. */
export const createFixMarks = (viewport: Viewport, rules: GameRules, { building, replaced }: BuildingChange): Shape[] =>
  createBuildingMarks(viewport, rules, building, {
    fill: `${WALL_COLORS.fix}55`,
    outline: { color: WALL_COLORS.fix, width: 2, dash: [5, 5], hasCasing: true },
    label: formatText('picture.wallFix', {
      action: !replaced ? 'add' : `${replaced.tile}` === `${building.tile}` ? 'raise' : 'move',
      name: formatName(getShortName(rules.units[building.type])),
    }),
  })

function createGapMarks(
  viewport: Viewport,
  { position, gap, ends }: DrawableGap,
  text: string,
  color: string,
): Shape[] {
  const radius = Math.max(
    14 / (getScale(viewport, position) || 1),
    (ends ? getDistance(ends[0], ends[1]) : gap) / 2 + 10,
  )
  const labelStyle = { background: color, color: OUTLINE_COLOR, size: 12, offsetY: -13 }
  return [
    { kind: 'circles', circles: [{ center: position, radius }], stroke: { color, width: 2.5 } },
    createLine(ends ?? [], { color, width: 2, hasCasing: false }),
    createText([position[0], position[1] - radius], text, labelStyle),
  ]
}

const createPlugMarks = (rules: GameRules, typeId: number, positions: readonly Pixel[]): Shape[] =>
  positions.map((position) =>
    createCollisionBoxMark(rules.units[typeId], position, {
      fill: `${WALL_COLORS.plug}99`,
      stroke: { color: WALL_COLORS.plug, width: 1.5, hasCasing: false },
    }),
  )

/** Marks each open leak with its path, plug and gap width, and each of `blockingGaps` with its gap width alone. */
export function createLeakMarks(
  viewport: Viewport,
  rules: GameRules,
  openLeaks: readonly DrawableLeak[],
  blockingGaps: readonly DrawableGap[] = [],
): Shape[] {
  const { leak: color, inactive } = WALL_COLORS
  const shapes: Shape[] = []
  for (const { way, plug } of openLeaks) {
    shapes.push(createLine(way, { color, width: 2.5, dash: [7, 7] }))
    if (way.length > 1) shapes.push({ kind: 'arrowhead', from: way[way.length - 2], to: way[way.length - 1], color })
    if (plug) shapes.push(...createPlugMarks(rules, plug.type, plug.stand))
  }
  return [
    ...shapes,
    ...blockingGaps.flatMap((leak) =>
      createGapMarks(viewport, leak, formatText('picture.gapHolds', { gap: formatLength(rules, leak.gap) }), inactive),
    ),
    ...openLeaks.flatMap((leak) => createGapMarks(viewport, leak, formatLength(rules, leak.gap), color)),
  ]
}

export const createDoorMarks = (viewport: Viewport, rules: GameRules, door: DrawableDoor): Shape[] => [
  ...createPlugMarks(rules, door.plug, door.stand),
  ...createGapMarks(
    viewport,
    door,
    formatText('picture.doorGap', { gap: formatLength(rules, door.gap) }),
    WALL_COLORS.plug,
  ),
]

export function createWallLegend(
  rules: GameRules,
  leaks: readonly DrawableLeak[],
  door?: DrawableDoor | null,
  hasIllegalBuilding = false,
): LegendEntry {
  const kinds: LegendKind[] = [[WALL_COLORS.piece, formatText('picture.blockingArea')]]
  if (hasIllegalBuilding) kinds.push([WALL_COLORS.leak, formatText('wallReport.illegalLegend')])
  if (leaks.length > 0) kinds.push([WALL_COLORS.leak, formatText('picture.leakGap'), 'dashed'])
  if (door)
    kinds.push([
      WALL_COLORS.plug,
      formatText('picture.standCountUnitHere', {
        count: door.stand.length,
        unit: formatName(rules.units[door.plug].label),
      }),
    ])
  else if (leaks.some(({ plug }) => plug)) kinds.push([WALL_COLORS.plug, formatText('picture.unitHerePlugs')])
  return { title: formatText('label.wall'), kinds }
}
