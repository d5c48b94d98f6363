import { TILE_SIZE, toTile, type Pixel, type Tile } from '../../analysis/grid/coordinates.ts'
import { createCoordinateSystem } from '../../analysis/model/coordinate-system.ts'
import { createMessage } from '../../analysis/model/message.ts'
import { getBuildabilityGrid } from '../../analysis/walls/check/buildability-grid.ts'
import type { Building, WallContext } from '../../analysis/walls/wall.ts'
import { createBuildabilityTint } from '../color-scales/terrain-tints.ts'
import { LABEL_BACKGROUND_COLOR, OUTLINE_COLOR } from '../display-list/colors.ts'
import { createHandle, createText, type Shape } from '../display-list/shapes.ts'
import type { Viewport } from '../display-list/viewport.ts'
import type { Caption } from '../marks/picture-frame.ts'
import { createTileGridMark } from '../marks/terrain-marks.ts'
import {
  createDoorMarks,
  createLeakMarks,
  createWallLegend,
  createWallMarks,
  WALL_COLORS,
  type DrawableDoor,
  type DrawableLeak,
} from '../marks/wall-marks.ts'
import { formatText, formatName } from '../messages/format-message.ts'
import { renderMapPicture } from './map-picture.ts'
import type { TileRegion } from './tile-region.ts'

export interface WallDrawing extends Omit<Caption, 'legend'> {
  /** In build order. */
  readonly buildings: readonly Building[]
  /** The indexes of the buildings whose placement is illegal. If there are any, the picture's title says so. */
  readonly illegalIndexes?: readonly number[]
  readonly leaks?: readonly DrawableLeak[]
  readonly door?: DrawableDoor | null
  /** The picture's center if there are no buildings, leaks or door. */
  readonly centre?: Pixel
}

const PADDING_TILES = 5
const MIN_REGION_TILES = [22, 16]

function computeRegion(
  { map, rules, start }: WallContext,
  { buildings, leaks = [], door, centre }: WallDrawing,
): TileRegion {
  const tiles: Tile[] = [
    ...buildings.flatMap(({ type, tile }): Tile[] => [
      tile,
      [tile[0] + rules.units[type].tiles[0], tile[1] + rules.units[type].tiles[1]],
    ]),
    ...[...leaks, ...(door ? [door] : [])].map(({ position }) => toTile(position)),
  ]
  if (tiles.length === 0) tiles.push(centre ? toTile(centre) : start)
  const [[left, width], [top, height]] = [map.width, map.height].map((mapLength, axis) => {
    const [min, max] = [Math.min, Math.max].map((findExtreme) => findExtreme(...tiles.map((tile) => tile[axis])))
    const length = Math.min(mapLength, Math.max(MIN_REGION_TILES[axis], max - min + 2 * PADDING_TILES))
    return [Math.max(0, Math.min(mapLength - length, Math.round((min + max - length) / 2))), length]
  })
  return { topLeft: [left, top], size: [width, height] }
}

/** Marks `position` with `name`, or points towards it from the edge of a top-down viewport that does not contain it. */
function createLocationMarks({ visibleBounds, projectPoint }: Viewport, name: string, position: Pixel): Shape[] {
  const { left, top, right, bottom } = visibleBounds
  const [centerX, centerY] = [(left + right) / 2, (top + bottom) / 2]
  const [dx, dy] = [position[0] - centerX, position[1] - centerY]
  const inset = 52 / projectPoint(position)[2]
  const fraction = Math.min(1, (right - centerX - inset) / Math.abs(dx), (bottom - centerY - inset) / Math.abs(dy))
  const anchor: Pixel = [centerX + dx * fraction, centerY + dy * fraction]
  const [x, y] = projectPoint(anchor)
  const color = WALL_COLORS.fix
  const arrow: Shape = {
    kind: 'screenPath',
    data: 'M-16 -4h16v-8l18 12l-18 12v-8h-16z',
    origin: [x, y],
    rotation: Math.atan2(dy, dx),
    fill: color,
    stroke: { color: OUTLINE_COLOR, width: 1, hasCasing: false },
  }
  return [
    fraction < 1 ? arrow : createHandle(anchor, 8, color),
    createText(anchor, name, { color, size: 13, background: LABEL_BACKGROUND_COLOR, offsetY: 32 }),
  ]
}

/** Renders a PNG of a wall on a tile grid, for reproducing it in the game: numbered buildings, leaks and the door. */
export function renderWallPicture(setting: WallContext, drawing: WallDrawing): Uint8Array {
  const { map, rules, start, gone } = setting
  const { title, subtitle, buildings, illegalIndexes = [], leaks = [], door, notes = [] } = drawing
  const coordinates = createCoordinateSystem(rules, map)
  const buildability = getBuildabilityGrid(setting)
  const buildableMask = new Uint8Array(map.width * map.height).map((_, tile) => Number(buildability.isBuildable(tile)))
  const { tint, legend: tileLegend } = createBuildabilityTint(map, buildableMask)
  const startPosition: Pixel = map.starts.find(({ tile }) => `${tile}` === `${start}`)?.position ?? [
    start[0] * TILE_SIZE,
    start[1] * TILE_SIZE,
  ]

  const tileTexts = buildings.map(({ tile }) => `${coordinates.convertTile(tile)}`)
  const buildOrder = buildings.map(({ type }, index) =>
    formatText('picture.buildingTile', {
      number: index + 1,
      unit: formatName(rules.units[type].label),
      tile: tileTexts[index],
    }),
  )

  return renderMapPicture(map, rules, {
    title: illegalIndexes.length > 0 ? formatText('wallReport.illegalTitle', { count: illegalIndexes.length }) : title,
    subtitle,
    legend: [createWallLegend(rules, leaks, door, illegalIndexes.length > 0), tileLegend],
    notes:
      buildings.length > 0
        ? [
            formatText('picture.buildingTiles', { usesCells: coordinates.usesCells, buildings: buildOrder.join('; ') }),
            ...notes,
          ]
        : notes,
    region: computeRegion(setting, drawing),
    tint,
    removedNeutrals: gone,
    createMarks: (viewport) => [
      createTileGridMark(viewport, map, buildableMask),
      ...createWallMarks(viewport, rules, buildings, (index) => ({
        detail: tileTexts[index],
        placementError: illegalIndexes.includes(index) ? createMessage('wallReport.illegalLabel') : null,
      })),
      ...createLocationMarks(viewport, formatText('picture.yourStart'), startPosition),
      ...createLeakMarks(viewport, rules, leaks),
      ...(door ? createDoorMarks(viewport, rules, door) : []),
    ],
  })
}
