import type { GameRules, UnitType } from '../../model/rules.ts'
import { getBuildingCenter, getExactBox } from '../../model/unit-types.ts'
import { TILE_SIZE, type Box, type Pixel, type Tile } from '../../grid/coordinates.ts'
import { createRectangle } from '../../grid/rectangles.ts'
import type { Building } from '../wall.ts'

/** The size of a unit's collision box, in pixels. */
export type Size = readonly [width: number, height: number]

export const getBoxSize = (box: UnitType['box']): Size => [box[0] + box[2] + 1, box[1] + box[3] + 1]

export const getUnitSize = (type: UnitType): Size => getBoxSize(getExactBox(type))

export const getUnitArea = (type: UnitType): number => getUnitSize(type)[0] * getUnitSize(type)[1]

export const isBoxInside = (inner: Box, outer: Box): boolean =>
  inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom

export const getBoxCenter = (box: Box): Pixel => [(box.left + box.right + 1) / 2, (box.top + box.bottom + 1) / 2]

export const expandBox = (box: Box, marginX: number, marginY = marginX): Box => ({
  left: box.left - marginX,
  top: box.top - marginY,
  right: box.right + marginX,
  bottom: box.bottom + marginY,
})

export const translateBox = <Shape extends Box>(box: Shape, dx: number, dy: number): Shape => ({
  ...box,
  left: box.left + dx,
  top: box.top + dy,
  right: box.right + dx,
  bottom: box.bottom + dy,
})

/** Creates a box of `size` centered on (x, y), rounded to whole pixels. */
export const createCenteredBox = ([x, y]: Pixel, size: Size): Box =>
  createRectangle([Math.round(x - size[0] / 2), Math.round(y - size[1] / 2)], size)

export function getPointBounds(...points: readonly Pixel[]): Box {
  const [xs, ys] = [points.map(([x]) => Math.floor(x)), points.map(([, y]) => Math.floor(y))]
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) }
}

export const getBoundingBox = (boxes: readonly Box[]): Box =>
  boxes.reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }))

/**
 * Whether a unit collides with `box` while its box center moves in a straight line from (x0, y0) to (x1, y1). A
 * separating-axis test of the segment against `box` expanded by half the unit's size.
 */
export function hasSweepCollision([x0, y0]: Pixel, [x1, y1]: Pixel, [width, height]: Size, box: Box): boolean {
  const [left, right] = [box.left - width / 2, box.right + 1 + width / 2]
  const [top, bottom] = [box.top - height / 2, box.bottom + 1 + height / 2]
  if (Math.max(x0, x1) <= left || Math.min(x0, x1) >= right) return false
  if (Math.max(y0, y1) <= top || Math.min(y0, y1) >= bottom) return false
  const centerProjection = Math.abs((x1 - x0) * ((top + bottom) / 2 - y0) - (y1 - y0) * ((left + right) / 2 - x0))
  const projectedRadius = (Math.abs(x1 - x0) * (bottom - top) + Math.abs(y1 - y0) * (right - left)) / 2
  return projectedRadius === 0 || centerProjection < projectedRadius
}

export const createTileBox = ([x, y]: Tile, widthInTiles = 1, heightInTiles = 1): Box =>
  createRectangle([x * TILE_SIZE, y * TILE_SIZE], [widthInTiles * TILE_SIZE, heightInTiles * TILE_SIZE])

/** Returns the pixel box of the tiles that a building reserves. */
export const getFootprint = (rules: GameRules, { type, tile }: Building): Box =>
  createTileBox(tile, rules.units[type].tiles[0], rules.units[type].tiles[1])

export const getFootprintCenter = (rules: GameRules, { type, tile }: Building): Pixel =>
  getBuildingCenter(rules.units[type], tile)
