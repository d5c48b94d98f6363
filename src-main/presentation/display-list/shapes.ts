// The display list: the shapes that mark functions return and that `paintShapes` draws. Positions of type `Pixel` are
// on the map and follow its terrain. Every other length is in screen (CSS) pixels, unless its comment says otherwise.
import type { Box, Pixel } from '../../analysis/grid/coordinates.ts'
import { OUTLINE_COLOR } from './colors.ts'

export type Polyline = readonly Pixel[]
export type ScreenPosition = readonly [x: number, y: number]

export interface StrokeStyle {
  readonly color: string
  readonly width?: number
  readonly dash?: readonly number[]
  readonly alpha?: number
  /** Draws a dark outline under the line for contrast on any terrain. Defaults to true. */
  readonly hasCasing?: boolean
}

export interface AreaStyle {
  readonly fill?: string
  readonly stroke?: StrokeStyle
}

interface MapAnchor {
  readonly position: Pixel
  /** The height above the terrain, in map pixels. */
  readonly elevation?: number
}

interface LinesShape extends StrokeStyle {
  readonly kind: 'lines'
  readonly lines: readonly Polyline[]
}

/** Many groups of lines in one style. A group's projection is cached by its identity until the view changes. */
interface CachedLinesShape extends StrokeStyle {
  readonly kind: 'cachedLines'
  readonly groups: readonly (readonly Polyline[])[]
}

interface PolygonShape extends AreaStyle {
  readonly kind: 'polygon'
  readonly corners: Polyline
}

/** Circles on the ground, with radii in map pixels. They form one path, so overlaps are not blended twice. */
interface CirclesShape extends AreaStyle {
  readonly kind: 'circles'
  readonly circles: readonly { readonly center: Pixel; readonly radius: number }[]
}

/** A circle that faces the viewer and keeps its size at any zoom, with an optional `letter`. */
interface DiscShape extends MapAnchor, AreaStyle {
  readonly kind: 'disc'
  readonly radius: number
  readonly letter?: string
}

/** An arrowhead at `to` that points away from `from`. */
interface ArrowheadShape {
  readonly kind: 'arrowhead'
  readonly from: Pixel
  readonly to: Pixel
  readonly color: string
}

export interface TextStyle {
  readonly color?: string
  readonly size?: number
  /** The color of a rounded rectangle behind the text. If omitted, the text gets a dark outline. */
  readonly background?: string
  /** The downward offset from the anchor. */
  readonly offsetY?: number
  readonly alpha?: number
}

interface TextShape extends MapAnchor, TextStyle {
  readonly kind: 'text'
  readonly text: string
}

/** A small square image that is rasterized once for each `key`. */
export interface Sprite {
  readonly key: string
  readonly halfSize: number
  /** Returns the image's shapes, with the origin at its center. */
  createShapes(): readonly ScreenShape[]
}

/** An elevated sprite is connected to the ground by a thin line. */
interface SpriteShape extends MapAnchor {
  readonly kind: 'sprite'
  readonly sprite: Sprite
  readonly alpha: number
}

interface ScreenBoxShape extends AreaStyle {
  readonly kind: 'screenBox'
  readonly box: Box
  readonly cornerRadius?: number
}

/** SVG path data, rotated by `rotation` radians around its origin, which is placed at `origin`. */
interface ScreenPathShape extends AreaStyle {
  readonly kind: 'screenPath'
  readonly data: string
  readonly origin: ScreenPosition
  readonly rotation?: number
  /** Scales the path and its stroke. */
  readonly scale?: number
}

/** One line of text, vertically centered on `origin`. */
interface ScreenTextShape {
  readonly kind: 'screenText'
  readonly text: string
  readonly origin: ScreenPosition
  readonly size: number
  readonly color: string
  /** Defaults to `center`. */
  readonly align?: 'left' | 'center' | 'right'
  /** Scales the glyphs. Each new `size` takes about a millisecond to initialize, and a new scale takes no time. */
  readonly scale?: number
}

/** A sprite that is centered on `origin`. */
interface ScreenSpriteShape {
  readonly kind: 'screenSprite'
  readonly origin: ScreenPosition
  readonly sprite: Sprite
  readonly alpha: number
}

export type ScreenSegment = readonly [fromX: number, fromY: number, toX: number, toY: number]

/** Straight lines that ignore the terrain. They form one path. */
interface ScreenSegmentsShape extends StrokeStyle {
  readonly kind: 'screenSegments'
  readonly segments: readonly ScreenSegment[]
}

/** A thin gauge that is centered on `x` and filled from the left to `fraction`. */
export interface Bar {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly fraction: number
  readonly color: string
}

interface ScreenBarsShape {
  readonly kind: 'screenBars'
  readonly bars: readonly Bar[]
}

export type ScreenShape = ScreenSegmentsShape | ScreenBarsShape | ScreenBoxShape | ScreenPathShape | ScreenTextShape
export type Shape =
  | LinesShape
  | CachedLinesShape
  | PolygonShape
  | CirclesShape
  | DiscShape
  | ArrowheadShape
  | TextShape
  | SpriteShape
  | ScreenSpriteShape
  | ScreenShape

export const createLine = (line: Polyline, style: StrokeStyle): Shape => ({ kind: 'lines', lines: [line], ...style })

export const createText = (position: Pixel, text: string, style?: TextStyle & { elevation?: number }): Shape => ({
  kind: 'text',
  position,
  text,
  ...style,
})

export const createRectangle = ([left, top]: Pixel, [right, bottom]: Pixel, style: AreaStyle): Shape => ({
  kind: 'polygon',
  corners: [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ],
  ...style,
})

/** Creates an outlined disc, such as a drag handle. */
export const createHandle = (position: Pixel, radius: number, fill: string, letter?: string): Shape => ({
  kind: 'disc',
  position,
  radius,
  fill,
  letter,
  stroke: { color: OUTLINE_COLOR, width: 1.5, hasCasing: false },
})
