// A finding's marks are drawn as notes, so the map and a lesson made from the review look the same.
import type { FindingMark, Note, Pixel } from '../../src-preload/contract/index.ts'
import { formatMessage, NOTE_LIMITS } from '../../src-preload/contract/shared-values.ts'

/** Orange and blue-green, which colour-blind players can tell apart. */
const COLOR_BY_ROLE: Readonly<Record<FindingMark['role'], string>> = { problem: '#ff9d5c', advice: '#4fe0c4' }

export function convertMarksToNotes(marks: readonly FindingMark[]): Note[] {
  const seenLabels = new Set<string>()
  return marks.flatMap((mark): Note[] => {
    const label = formatMessage(mark.label)
    // Equal marks, such as idle buildings, share the first one's label.
    const text = seenLabels.has(label) ? '' : label
    seenLabels.add(label)
    const note = {
      id: crypto.randomUUID(),
      belongsTo: 'replay',
      span: null,
      color: COLOR_BY_ROLE[mark.role],
      text,
    } as const
    if (mark.shape === 'circle') {
      const [x, y] = mark.center
      return [{ ...note, kind: 'circle', points: [mark.center, [x + mark.radius, y]] }]
    }
    const points = mark.waypoints.slice(0, NOTE_LIMITS.points)
    const tail = points.findLast(([x, y]) => x !== points[points.length - 1][0] || y !== points[points.length - 1][1])
    if (!tail) return []
    const arrowhead: Note = {
      ...note,
      id: crypto.randomUUID(),
      text: '',
      kind: 'arrow',
      points: [tail, points[points.length - 1]],
    }
    return [{ ...note, kind: 'stroke', points }, arrowhead]
  })
}

/** Returns the points that a camera must show for `marks`. */
export const listMarkPoints = (marks: readonly FindingMark[]): Pixel[] =>
  marks.flatMap((mark) => (mark.shape === 'circle' ? [mark.center] : mark.waypoints))
