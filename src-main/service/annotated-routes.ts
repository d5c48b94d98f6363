import type { Note } from '../analysis/model/notes/note-schemas.ts'
import type { AnnotatedRoute } from '../operations/pack/pack-request.ts'

/** Converts the route notes in `notes` to the bot pack's format. */
export const toAnnotatedRoutes = (notes: readonly Note[]): AnnotatedRoute[] =>
  notes
    .filter((note) => note.kind === 'route')
    .map(({ text, unit, points, pointTexts, snapped, span }) => ({
      text,
      unit,
      waypoints: snapped ?? points,
      remarks: points.map((position, index) => ({ position, text: pointTexts[index] })).filter((remark) => remark.text),
      fromFrame: span?.[0] ?? null,
      toFrame: span?.[1] ?? null,
    }))
