// What a back end provides: the subset of the Canvas 2D API that both Chromium and Skia for Node.js implement.
/* eslint-disable @typescript-eslint/unified-signatures -- Canvas rejects an explicit undefined path. */
import type { TextMeasurer } from './viewport.ts'

export interface PathBuilder {
  moveTo(x: number, y: number): void
  lineTo(x: number, y: number): void
}

export interface DrawingContext extends PathBuilder {
  fillStyle: string | object
  strokeStyle: string | object
  lineWidth: number
  lineJoin: string
  lineCap: string
  globalAlpha: number
  font: string
  textAlign: string
  textBaseline: string
  save(): void
  restore(): void
  translate(x: number, y: number): void
  rotate(radians: number): void
  scale(x: number, y: number): void
  setLineDash(dash: number[]): void
  beginPath(): void
  closePath(): void
  arc(x: number, y: number, radius: number, startRadians: number, endRadians: number): void
  roundRect(x: number, y: number, width: number, height: number, radius: number): void
  fill(): void
  fill(path: PathBuilder): void
  stroke(): void
  stroke(path: PathBuilder): void
  fillRect(x: number, y: number, width: number, height: number): void
  fillText(text: string, x: number, y: number): void
  strokeText(text: string, x: number, y: number): void
  measureText(text: string): { readonly width: number }
  drawImage(image: object, x: number, y: number, width: number, height: number): void
}

interface Bitmap {
  readonly context: DrawingContext
  /** Returns what was drawn, for `drawImage`. `context` must not be used afterwards. */
  readonly takeImage: () => object
}

/** The platform's constructors. One instance is shared by all frames, because sprites are cached for each instance. */
export interface Backend {
  /** Device pixels per screen pixel. */
  readonly pixelRatio: number
  getFont(size: number): string
  /** Creates a path from SVG path data, or an empty one. */
  createPath(data?: string): PathBuilder
  /** Creates a transparent square with a side of `size` device pixels. */
  createBitmap(size: number): Bitmap
}

export interface Surface {
  /** Scaled to screen pixels. */
  readonly context: DrawingContext
  readonly backend: Backend
}

export function createTextMeasurer(backend: Backend): TextMeasurer {
  const { context } = backend.createBitmap(1)
  return (text, size) => {
    context.font = backend.getFont(size)
    return context.measureText(text).width
  }
}
