import type { Box, Pixel } from '../../analysis/grid/coordinates.ts'
import { memoizeByObject } from '../../analysis/memoize-by-object.ts'

/** `scale` is in screen pixels per map pixel, and is 0 behind the camera. */
export type ProjectedPoint = readonly [x: number, y: number, scale: number]

/** Returns the width of `text` at font size `size`. A back end replaces the function when its fonts change. */
export type TextMeasurer = (text: string, size: number) => number

/** The projection of the map onto a screen: the window's camera, or the top-down view of a picture. */
export interface Viewport {
  readonly width: number
  readonly height: number
  /** Keeps its identity for as long as `projectPoint` returns the same results. */
  readonly projectionKey: object
  /** A conservative bounding box of the visible area, in map pixels. */
  readonly visibleBounds: Box
  readonly measureText: TextMeasurer
  /** Projects the point that is `elevation` map pixels above the terrain at `position`. */
  projectPoint(position: Pixel, elevation?: number): ProjectedPoint
}

/** Creates the view from above of the map rectangle at (left, top), at `scale` screen pixels per map pixel. */
export function createTopDownViewport(
  [left, top]: Pixel,
  [width, height]: Pixel,
  scale: number,
  measureText: TextMeasurer,
): Viewport {
  return {
    width: width * scale,
    height: height * scale,
    projectionKey: {},
    visibleBounds: { left, top, right: left + width, bottom: top + height },
    measureText,
    projectPoint: ([x, y]) => [(x - left) * scale, (y - top) * scale, scale],
  }
}

/** Returns the screen pixels per map pixel at `position`. */
export const getScale = (viewport: Viewport, position: Pixel): number => viewport.projectPoint(position)[2]

export const isOnScreen = ({ width, height }: Viewport, point: ProjectedPoint, margin: number): boolean =>
  point[2] > 0 && point[0] > -margin && point[1] > -margin && point[0] < width + margin && point[1] < height + margin

/** Creates a cache whose entries last until the viewport's projection changes or their key is collected. */
export function createProjectionCache<Key extends object, Value>(): (
  viewport: Viewport,
  key: Key,
  computeValue: (key: Key) => Value,
) => Value {
  const getEntries = memoizeByObject<object, WeakMap<Key, Value>>(() => new WeakMap())
  return ({ projectionKey }, key, computeValue) => getEntries(projectionKey).getOrInsertComputed(key, computeValue)
}
