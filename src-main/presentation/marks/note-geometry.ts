import { getDistance, type Pixel } from '../../analysis/grid/coordinates.ts'
import { memoizeByObject } from '../../analysis/memoize-by-object.ts'
import { getBoundingBox } from '../display-list/boxes.ts'
import { interpolatePoints } from '../../analysis/grid/polylines.ts'
import type { Polyline } from '../display-list/shapes.ts'

/** The fields of a stored note that determine its appearance. */
export type DrawableNote = {
  readonly id: string
  readonly color: string
  readonly text: string
  readonly points: Polyline
  readonly reply?: { readonly author: string }
} & (
  | { readonly kind: 'text' | 'arrow' | 'circle' | 'stroke' }
  | { readonly kind: 'route'; readonly snapped: Polyline | null; readonly pointTexts: readonly string[] }
)

const CIRCLE_SEGMENT_COUNT = 40
/** Label anchor positions for each note kind, as fractions of the polyline's length, in order of preference. */
const ANCHOR_FRACTIONS = {
  text: [0],
  arrow: [0, 0.4],
  circle: [0, 0.5, 0.25, 0.75],
  stroke: [0, 1, 0.5],
  route: [0.5, 0.35, 0.65, 0.2, 0.8],
}

/** Returns the polyline of `note` in map pixels. Notes are immutable, so the result is memoized by identity. */
export const getNotePolyline = memoizeByObject((note: DrawableNote): readonly Pixel[] => {
  if (note.kind === 'route') return note.snapped ?? note.points
  if (note.kind !== 'circle') return note.points
  const [[x, y], radius] = [note.points[0], getDistance(note.points[0], note.points[1])]
  return Array.from({ length: CIRCLE_SEGMENT_COUNT + 1 }, (_, vertexIndex): Pixel => {
    const angle = (2 * Math.PI * vertexIndex) / CIRCLE_SEGMENT_COUNT
    return [x + radius * Math.sin(angle), y - radius * Math.cos(angle)]
  })
})

export const getNoteBounds = memoizeByObject((note: DrawableNote) => getBoundingBox(getNotePolyline(note)))

export const getLabelAnchors = memoizeByObject((note: DrawableNote) =>
  ANCHOR_FRACTIONS[note.kind].flatMap((fraction) => interpolatePoints(getNotePolyline(note), [fraction])),
)

/** Returns the points that can be dragged individually. */
export const getNoteHandles = ({ kind, points }: DrawableNote): Polyline =>
  kind === 'stroke' || kind === 'text' ? [] : points
