import { createCanvas, PngFilter, type Canvas } from '@napi-rs/canvas'
import { TILE_SIZE } from '../../analysis/grid/coordinates.ts'
import { createCoordinateSystem, type CoordinateSystem } from '../../analysis/model/coordinate-system.ts'
import type { MapData } from '../../analysis/model/map-data.ts'
import type { GameRules } from '../../analysis/model/rules.ts'
import type { Tint } from '../color-scales/tint.ts'
import { paintScreenShapes } from '../display-list/paint-screen-shapes.ts'
import { paintShapes } from '../display-list/paint-shapes.ts'
import type { ScreenShape, Shape } from '../display-list/shapes.ts'
import { createTopDownViewport, type Viewport } from '../display-list/viewport.ts'
import { FRAME_COLORS, layOutPictureFrame, type Caption } from '../marks/picture-frame.ts'
import { createFootprintMark, getNeutralColor } from '../marks/unit-marks.ts'
import { renderTerrainImage, renderTintImage } from './map-images.ts'
import { measureText, nodeBackend } from './node-backend.ts'
import { cropMapGrids, expandRegion, type TileRegion } from './tile-region.ts'

interface MapPicture extends Caption {
  /** Defaults to the whole map. */
  readonly region?: TileRegion
  readonly tint?: Tint
  /** The indexes of the map's neutral units that no longer exist. */
  readonly removedNeutrals?: readonly number[]
  createMarks(viewport: Viewport): readonly Shape[]
}

const MAX_MAP_SIDE_PIXELS = 1024
const MAX_TILE_PIXELS = 48
/** Terrain this far outside the picture can still cast a shadow into it, or be blurred into it. */
const TERRAIN_MARGIN_TILES = 8
const RULER_SIZE_PIXELS = 26

/** Labels tile columns above the map and tile rows left of it, in the game's own coordinates. */
function createRulers({ topLeft, size }: TileRegion, tilePixels: number, coordinates: CoordinateSystem): ScreenShape[] {
  const step = [1, 2, 4, 8, 16].find((count) => count * tilePixels >= 28) ?? 32
  const shapes: ScreenShape[] = []
  for (const axis of [0, 1]) {
    for (let index = 0; index < size[axis]; index++) {
      const tile = topLeft[axis] + index
      const coordinate = coordinates.convertTile([tile, tile])[axis]
      if (coordinate % (step > 2 ? 2 * step : step) !== 0) continue
      const offset = (index + 0.5) * tilePixels
      const style = { kind: 'screenText', text: String(coordinate), size: 12, color: FRAME_COLORS.mutedText } as const
      shapes.push(axis === 0 ? { ...style, origin: [offset, -11] } : { ...style, origin: [-7, offset], align: 'right' })
    }
  }
  return shapes
}

/** Renders a top-down PNG of `map` with its neutral units, rulers in tiles and a caption. */
export function renderMapPicture(map: MapData, rules: GameRules, picture: MapPicture): Uint8Array {
  const wholeMap: TileRegion = { topLeft: [0, 0], size: [map.width, map.height] }
  const { region = wholeMap, tint, removedNeutrals = [] } = picture
  const tilePixels = Math.min(MAX_TILE_PIXELS, Math.floor(MAX_MAP_SIDE_PIXELS / Math.max(...region.size)))
  const scale = tilePixels / TILE_SIZE
  const [origin, extent] = [region.topLeft, region.size].map(([x, y]) => [x * TILE_SIZE, y * TILE_SIZE] as const)
  const viewport = createTopDownViewport(origin, extent, scale, measureText)
  const { width, height } = viewport
  const coordinates = createCoordinateSystem(rules, map)
  const frame = layOutPictureFrame(
    { width, height, scale, isPerspective: false, usesCells: coordinates.usesCells, rulerSize: RULER_SIZE_PIXELS },
    picture,
    measureText,
  )

  const canvas = createCanvas(frame.width, frame.height)
  const context = canvas.getContext('2d')
  const surface = { context, backend: nodeBackend }
  paintScreenShapes(surface, frame.shapes)
  context.translate(...frame.mapOrigin)
  paintScreenShapes(surface, createRulers(region, tilePixels, coordinates))
  context.beginPath()
  context.rect(0, 0, width, height)
  context.clip()

  function drawRegionImage(image: Canvas, { topLeft, size }: TileRegion, isSmoothed: boolean): void {
    const [x, y] = viewport.projectPoint([topLeft[0] * TILE_SIZE, topLeft[1] * TILE_SIZE])
    context.imageSmoothingEnabled = isSmoothed
    context.drawImage(image, x, y, size[0] * tilePixels, size[1] * tilePixels)
  }
  const terrainRegion = expandRegion(region, TERRAIN_MARGIN_TILES, map)
  drawRegionImage(renderTerrainImage(cropMapGrids(map, terrainRegion)), terrainRegion, false)
  if (tint) drawRegionImage(renderTintImage(tint), wholeMap, tint.style !== 'flat')
  context.imageSmoothingEnabled = true

  const neutralMarks = map.neutrals
    .filter((_, index) => !removedNeutrals.includes(index))
    .map(({ type, position }) => createFootprintMark(rules.units[type], position, getNeutralColor(rules.units[type])))
  paintShapes(surface, viewport, [...neutralMarks, ...picture.createMarks(viewport)])
  // A map's pixels repeat exactly, so row filters gain little, and the default settings take five times as long.
  return canvas.encodeSync('png', { compressionLevel: 3, filters: PngFilter.None })
}
