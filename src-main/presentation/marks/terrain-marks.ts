import { getCellCenter, TILE_SIZE, toTile, type Pixel } from '../../analysis/grid/coordinates.ts'
import type { GameRules } from '../../analysis/model/rules.ts'
import type { Terrain } from '../../analysis/terrain/terrain.ts'
import type { LegendEntry } from '../color-scales/legend.ts'
import { LABEL_BACKGROUND_COLOR } from '../display-list/colors.ts'
import { createLine, createRectangle, createText, type Polyline, type Shape } from '../display-list/shapes.ts'
import { getScale, type Viewport } from '../display-list/viewport.ts'
import { formatLength } from '../messages/format-length.ts'
import { formatText } from '../messages/format-message.ts'

const CHOKE_COLORS = { ramp: '#ffd84d', flat: '#ffffff', blocked: '#ff8a7a' }
export const createChokeLegend = (): LegendEntry => ({
  title: formatText('label.chokes'),
  kinds: Object.entries(CHOKE_COLORS).map(([kind, color]) => [
    color,
    formatText('picture.chokeKind', { kind }),
    kind === 'blocked' ? 'dashed' : 'line',
  ]),
})

/** Below this scale, the widths of neighboring chokes would overlap. */
const MIN_CHOKE_WIDTH_LABEL_SCALE = 0.3

/** `hasIds` labels each item with the ID that it has in the command line's output. */
interface LabelOptions {
  readonly hasIds?: boolean
}

export function createChokeMarks(
  viewport: Viewport,
  { chokes }: Pick<Terrain, 'chokes'>,
  rules: GameRules,
  { hasIds = false }: LabelOptions = {},
): Shape[] {
  const [lines, labels]: Shape[][] = [[], []]
  for (const { id, center, ends, width, ramp, blockedBy } of chokes) {
    const isBlocked = blockedBy.length > 0
    const kind = isBlocked ? 'blocked' : ramp ? 'ramp' : 'flat'
    const color = CHOKE_COLORS[kind]
    const line = [ends[0], center, ends[1]].map(getCellCenter)
    lines.push(createLine(line, { color, width: 2.5, dash: isBlocked ? [2, 6] : undefined }))
    if (!hasIds && getScale(viewport, line[1]) < MIN_CHOKE_WIDTH_LABEL_SCALE) continue
    const text = hasIds ? `C${id}` : formatText('picture.chokeWidth', { kind, width: formatLength(rules, width) })
    // An ID is short enough to sit on a long choke, where it cannot cover the label of a neighboring area.
    const offsetY = hasIds && width * getScale(viewport, line[1]) > 50 ? 0 : -16
    labels.push(createText(line[1], text, { color, background: LABEL_BACKGROUND_COLOR, offsetY, size: 10 }))
  }
  return [...lines, ...labels]
}

/** Marks each base's town hall footprint and names its role. */
export function createBaseMarks(
  { bases, starts }: Pick<Terrain, 'bases' | 'starts'>,
  { hasIds = false }: LabelOptions = {},
): Shape[] {
  return bases.flatMap(({ id, tile, position, start, geysers }) => {
    const [left, top] = [tile[0] * TILE_SIZE, tile[1] * TILE_SIZE]
    const isNatural = starts.some(({ natural }) => natural === id)
    const expansionCode = geysers.length > 0 ? 'picture.base' : 'picture.mineralsOnly'
    const role = formatText(start ? 'label.main' : isNatural ? 'label.natural' : expansionCode)
    return [
      createRectangle([left, top], [2 * position[0] - left, 2 * position[1] - top], {
        fill: '#ffffff22',
        stroke: { color: '#fff', width: 1.5 },
      }),
      createText([position[0], top], role, { background: LABEL_BACKGROUND_COLOR, offsetY: -12, size: 10 }),
      ...(hasIds ? [createText(position, String(id), { size: 13 })] : []),
    ]
  })
}

/** Labels each area with its ID at its most open point, or below the base that covers that point. */
export function createAreaMarks({ areas, bases }: Pick<Terrain, 'areas' | 'bases'>): Shape[] {
  return areas.map(({ id, top }) => {
    const [x, y] = getCellCenter(top)
    const base = bases.find(
      ({ position }) => Math.max(Math.abs(position[0] - x), Math.abs(position[1] - y)) < 5 * TILE_SIZE,
    )
    return base
      ? createText([base.position[0], 2 * base.position[1] - base.tile[1] * TILE_SIZE], `A${id}`, {
          size: 13,
          offsetY: 12,
        })
      : createText([x, y], `A${id}`, { size: 13 })
  })
}

/** `segments` holds x1, y1, x2, y2 for each segment, in map pixels. */
export function createFrontLineMark(segments: ArrayLike<number>): Shape {
  const lines: Polyline[] = []
  for (let offset = 0; offset < segments.length; offset += 4)
    lines.push([
      [segments[offset], segments[offset + 1]],
      [segments[offset + 2], segments[offset + 3]],
    ])
  return { kind: 'lines', lines, color: '#fff', width: 1.5, alpha: 0.85, hasCasing: false }
}

/** Marks the edges of the visible tiles whose entry in `buildableMask` is not 0. Collinear edges are merged. */
export function createTileGridMark(
  { visibleBounds: { left, top, right, bottom } }: Viewport,
  { width, height }: { width: number; height: number },
  buildableMask: Uint8Array,
): Shape {
  const first = toTile([left, top]).map((tile) => Math.max(0, tile))
  const last = toTile([right, bottom]).map((tile, axis) => Math.min(axis ? height : width, tile + 1))
  const lines: Polyline[] = []
  for (const axis of [0, 1]) {
    const getCorner = (along: number, across: number): Pixel =>
      axis ? [across * TILE_SIZE, along * TILE_SIZE] : [along * TILE_SIZE, across * TILE_SIZE]
    const [alongStride, acrossStride, acrossCount] = axis ? [width, 1, width] : [1, width, height]
    for (let across = first[1 - axis]; across <= last[1 - axis]; across++) {
      // The tiles on both sides of the line. At the map's edge, both are the same.
      const before = Math.max(0, across - 1) * acrossStride
      const after = Math.min(acrossCount - 1, across) * acrossStride
      for (let along = first[axis]; along < last[axis]; along++) {
        const runStart = along
        while (
          along < last[axis] &&
          buildableMask[before + along * alongStride] | buildableMask[after + along * alongStride]
        )
          along++
        if (along > runStart) lines.push([getCorner(runStart, across), getCorner(along, across)])
      }
    }
  }
  return { kind: 'lines', lines, color: '#fff', width: 1, alpha: 0.2, hasCasing: false }
}
