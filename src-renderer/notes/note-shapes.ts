import type { Note, Pixel } from '../../src-preload/contract/index.ts'

export const isNoteVisible = ({ span }: Note, frame: number): boolean => !span || (span[0] <= frame && frame <= span[1])

/**
 * Returns a copy of `note` with new `points`. Clears a route's `snapped` polyline, which was derived from the old
 * points.
 */
export const replacePoints = (note: Note, points: readonly Pixel[]): Note =>
  note.kind === 'route' ? { ...note, points, snapped: null } : { ...note, points }

/** Translates `note` by `offset`, clamped so that all its points stay within `mapSize`. */
export function translateNote(note: Note, offset: Pixel, mapSize: Pixel): Note {
  const [dx, dy] = offset.map((requestedOffset, axis) => {
    const coordinates = note.points.map((point) => point[axis])
    return Math.min(mapSize[axis] - 1 - Math.max(...coordinates), Math.max(-Math.min(...coordinates), requestedOffset))
  })
  return replacePoints(
    note,
    note.points.map(([x, y]) => [x + dx, y + dy]),
  )
}
