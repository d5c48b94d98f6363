import { computeCentroid } from '../../analysis/grid/centroid.ts'
import type { Box, Pixel } from '../../analysis/grid/coordinates.ts'
import { hasOverlap } from '../../analysis/grid/rectangles.ts'
import type { GameRules, UnitType } from '../../analysis/model/rules.ts'
import { getBoundingBox } from '../display-list/boxes.ts'
import { getTeamColor, LABEL_BACKGROUND_COLOR } from '../display-list/colors.ts'
import type { ScreenPosition, Shape } from '../display-list/shapes.ts'
import { isOnScreen, type Viewport } from '../display-list/viewport.ts'
import { clusterUnits, computeComposition, type CompositionEntry } from './army-groups.ts'
import { createCrossSprite } from './event-marks.ts'
import { createIconSprite, MIN_ICON_SCALE } from './unit-marks.ts'

/** A living army unit, or any unit or building that was just lost. */
export interface ArmyMember {
  readonly type: UnitType
  readonly position: Pixel
  readonly owner: number
  readonly color: string
  readonly ageSeconds?: number
}

interface MarkerRow {
  readonly entries: readonly CompositionEntry<ArmyMember>[]
  readonly value: number
  readonly isLoss: boolean
}

export interface Army {
  readonly color: string
  readonly center: Pixel
  readonly bounds: Box
  /** The living units, and then the recent losses. An empty row is left out. */
  readonly rows: readonly MarkerRow[]
  readonly value: number
}

interface ArmyMarkOptions {
  /** Screen pixels per map pixel. */
  readonly scale: number
  readonly isEstimated: boolean
  /** The other labels on the map, which the markers avoid. */
  readonly labelBoxes: readonly Box[]
}

const CLUSTER_CELL_PIXELS = 224
/** In minerals plus gas. A smaller group gets no marker. Icons show a small group well enough, and dots do not. */
const MIN_ARMY_VALUE = { withDots: 200, withIcons: 700 }
/** With dots, a group below this fraction of the largest army's value gets no marker either. */
const MIN_ARMY_VALUE_FRACTION = 0.25
const MAX_MARKER_COUNT = 10
/** Once the markers cover this fraction of the viewport, only a player who has none yet gets another. */
const MAX_COVERED_FRACTION = 0.06
/** In screen pixels, except `typeCount`. */
const LAYOUTS = {
  compact: { iconSize: 22, fontSize: 11, entryWidth: 40, valueWidth: 54, typeCount: 3 },
  full: { iconSize: 38, fontSize: 13, entryWidth: 60, valueWidth: 68, typeCount: 4 },
}
const PADDING_SCREEN_PIXELS = 4
/** The space that the hint takes at the top of the map, and the legend at the bottom. */
const VERTICAL_MARGIN_SCREEN_PIXELS = { top: 36, bottom: 50 }
/** The top right corner that the minimap and its button take once the map is zoomed in. */
const MINIMAP_SIZE_SCREEN_PIXELS = { width: 164, height: 192 }
const LOSS_BACKGROUND_COLOR = '#ff5b4d24'
const TEXT_COLORS = { alive: '#f2f6fa', lost: '#ff9a8c' }

/** Groups each player's `members` into armies, most valuable first. */
export function groupArmies(rules: GameRules, members: readonly ArmyMember[]): Army[] {
  const clusters = [...Map.groupBy(members, ({ owner }) => owner).values()].flatMap((units) =>
    clusterUnits(units, CLUSTER_CELL_PIXELS),
  )
  return clusters
    .map((units): Army => {
      const rows = [false, true].flatMap((isLoss) => {
        const entries = computeComposition(
          rules,
          units.filter(({ ageSeconds }) => (ageSeconds !== undefined) === isLoss),
        )
        return entries.length > 0 ? { entries, isLoss, value: entries.reduce((sum, { value }) => sum + value, 0) } : []
      })
      const positions = units.map(({ position }) => position)
      const value = rows.reduce((sum, row) => sum + row.value, 0)
      return {
        color: units[0].color,
        center: computeCentroid(positions),
        bounds: getBoundingBox(positions),
        rows,
        value,
      }
    })
    .sort((a, b) => b.value - a.value)
}

function projectBounds(viewport: Viewport, { left, top, right, bottom }: Box, margin: number): Box {
  const corners = [left, right].flatMap((x) => [top, bottom].map((y) => viewport.projectPoint([x, y])))
  return getBoundingBox(
    corners.map(([x, y]) => [x, y]),
    margin,
  )
}

const computeOverlapArea = (a: Box, b: Box): number =>
  hasOverlap(a, b)
    ? (Math.min(a.right, b.right) - Math.max(a.left, b.left)) * (Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top))
    : 0

/** Returns the box on one of the four sides of `armyBox` that covers least of `obstacles`. Ties go above. */
function placeMarker(
  viewport: Viewport,
  armyBox: Box,
  [x, y]: ScreenPosition,
  [width, height]: ScreenPosition,
  obstacles: readonly Box[],
): Box {
  const candidates = [
    [x - width / 2, armyBox.top - height],
    [x - width / 2, armyBox.bottom],
    [armyBox.left - width, y - height / 2],
    [armyBox.right, y - height / 2],
  ].map(([idealLeft, idealTop]): Box => {
    const left = Math.round(
      Math.max(PADDING_SCREEN_PIXELS, Math.min(viewport.width - width - PADDING_SCREEN_PIXELS, idealLeft)),
    )
    const top = Math.round(
      Math.max(
        VERTICAL_MARGIN_SCREEN_PIXELS.top,
        Math.min(viewport.height - height - VERTICAL_MARGIN_SCREEN_PIXELS.bottom, idealTop),
      ),
    )
    return { left, top, right: left + width, bottom: top + height }
  })
  const costs = candidates.map((box) => obstacles.reduce((sum, obstacle) => sum + computeOverlapArea(box, obstacle), 0))
  return candidates[costs.indexOf(Math.min(...costs))]
}

/** Weights `box`, because covering another marker or the minimap is worse than covering units. */
const repeatObstacle = (box: Box): Box[] => [box, box, box, box]

const formatValue = (value: number): string => String(10 * Math.round(value / 10))

/**
 * Marks each army with its main unit types, their counts and its value, and below them the same for its losses.
 * `armies` is sorted by descending value, and a marker that would cover an earlier one is omitted.
 */
export function createArmyMarks(
  viewport: Viewport,
  armies: readonly Army[],
  { scale, isEstimated, labelBoxes }: ArmyMarkOptions,
): Shape[] {
  const hasIcons = scale >= MIN_ICON_SCALE
  const { iconSize, fontSize, entryWidth, valueWidth, typeCount } =
    LAYOUTS[scale >= 2 * MIN_ICON_SCALE ? 'full' : 'compact']
  const minValue = hasIcons
    ? MIN_ARMY_VALUE.withIcons
    : Math.max(MIN_ARMY_VALUE.withDots, MIN_ARMY_VALUE_FRACTION * (armies.at(0)?.value ?? 0))
  const shownArmies = armies
    .filter(({ value, center }) => value >= minValue && isOnScreen(viewport, viewport.projectPoint(center), 0))
    .slice(0, MAX_MARKER_COUNT)
  const armyBoxes = shownArmies.map(({ bounds }) => projectBounds(viewport, bounds, 6 + 40 * scale))
  const minimapBox = {
    left: viewport.width - MINIMAP_SIZE_SCREEN_PIXELS.width,
    top: 0,
    right: viewport.width,
    bottom: MINIMAP_SIZE_SCREEN_PIXELS.height,
  }
  const obstacles = [
    ...armyBoxes,
    ...labelBoxes.flatMap(repeatObstacle),
    ...(hasIcons ? repeatObstacle(minimapBox) : []),
  ]
  const [leaders, markers]: Shape[][] = [[], []]
  const markerBoxes: Box[] = []
  const markedColors = new Set<string>()
  let remainingArea = MAX_COVERED_FRACTION * viewport.width * viewport.height
  shownArmies.forEach(({ color, center, rows }, armyIndex) => {
    const [x, y] = viewport.projectPoint(center)
    const columnCount = Math.min(typeCount, Math.max(...rows.map(({ entries }) => entries.length)))
    const size = [
      columnCount * entryWidth + valueWidth + 2 * PADDING_SCREEN_PIXELS,
      rows.length * iconSize + PADDING_SCREEN_PIXELS,
    ] as const
    if (size[0] * size[1] > remainingArea && markedColors.has(color)) return
    const box = placeMarker(viewport, armyBoxes[armyIndex], [x, y], size, obstacles)
    if (markerBoxes.some((markerBox) => hasOverlap(markerBox, box))) return
    markerBoxes.push(box)
    markedColors.add(color)
    remainingArea -= size[0] * size[1]
    obstacles.push(...repeatObstacle(box))
    const stroke = { color: getTeamColor(color), width: 1.5, hasCasing: false }
    const [edgeX, edgeY] = [Math.max(box.left, Math.min(box.right, x)), Math.max(box.top, Math.min(box.bottom, y))]
    leaders.push({ kind: 'screenSegments', segments: [[x, y, edgeX, edgeY]], ...stroke, dash: [1, 4] })
    markers.push({ kind: 'screenBox', box, cornerRadius: 6, fill: LABEL_BACKGROUND_COLOR, stroke })
    rows.forEach(({ entries, value, isLoss }, rowIndex) => {
      const rowY = box.top + PADDING_SCREEN_PIXELS / 2 + (rowIndex + 0.5) * iconSize
      const style = { kind: 'screenText', size: fontSize, color: TEXT_COLORS[isLoss ? 'lost' : 'alive'] } as const
      if (isLoss) {
        const rowBox = { left: box.left + 2, top: rowY - iconSize / 2, right: box.right - 2, bottom: box.bottom - 2 }
        const origin = [box.right - valueWidth + PADDING_SCREEN_PIXELS, rowY] as const
        markers.push(
          { kind: 'screenBox', box: rowBox, cornerRadius: 4, fill: LOSS_BACKGROUND_COLOR },
          { kind: 'screenSprite', origin, sprite: createCrossSprite(TEXT_COLORS.lost, 3), alpha: 1 },
        )
      }
      entries.slice(0, typeCount).forEach(({ type, units }, column) => {
        const left = box.left + PADDING_SCREEN_PIXELS + column * entryWidth
        markers.push(
          {
            kind: 'screenSprite',
            origin: [left + iconSize / 2, rowY],
            sprite: createIconSprite(type, color, iconSize - 2),
            alpha: 1,
          },
          { ...style, text: String(units.length), origin: [left + iconSize, rowY], align: 'left' },
        )
      })
      const text = `${isEstimated ? '≈' : ''}${formatValue(value)}`
      markers.push({ ...style, text, origin: [box.right - 2 * PADDING_SCREEN_PIXELS, rowY], align: 'right' })
    })
  })
  return [...leaders, ...markers]
}
