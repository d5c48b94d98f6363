// An edit is the pair of an item's `base` and its `edited` version. Another window may have changed the item since.
import { dequal } from 'dequal'
import { NOTE_LIMITS } from './note-limits.ts'
import type { Lesson, Note } from './note-schemas.ts'

const DERIVED_NOTE_FIELDS = { snapped: null, reply: null, editedAt: null }

const convertToJsonValue = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null))

/** The library stores JSON, so a property that is undefined in the window's version is absent from the stored one. */
const isEqualAsJson = (a: unknown, b: unknown): boolean =>
  dequal(a, b) || dequal(convertToJsonValue(a), convertToJsonValue(b))

/** Compares what the user drew and wrote, ignoring the fields that the application fills in. */
export const isSameNote = (a: Note | null, b: Note | null): boolean =>
  a === b || isEqualAsJson({ ...a, ...DERIVED_NOTE_FIELDS }, { ...b, ...DERIVED_NOTE_FIELDS })

/** Returns the versions that survive a three-way merge: none if the value is deleted, and both on a conflict. */
function mergeValue<Value>(base?: Value, edited?: Value, current?: Value): Value[] {
  const isUnopposed = isEqualAsJson(base, current) || isEqualAsJson(edited, current)
  const versions = isEqualAsJson(base, edited) ? [current] : isUnopposed ? [edited] : [edited, current]
  return versions.filter((version) => version !== undefined)
}

/** Returns `primaryIds`, with each id that only `secondaryIds` has inserted after its predecessor there. */
function mergeOrder(primaryIds: readonly string[], secondaryIds: readonly string[]): string[] {
  const ids = [...primaryIds]
  for (const [index, id] of secondaryIds.entries())
    if (!ids.includes(id)) ids.splice(ids.indexOf(secondaryIds[index - 1]) + 1, 0, id)
  return ids
}

/**
 * Applies the change from `base` to `edited` to the `current` lesson. Null means that the lesson does not exist. A step
 * that both sides changed is retained in both versions, and a deletion yields to the other side's change.
 */
export function mergeLessonEdit(base: Lesson | null, edited: Lesson | null, current: Lesson | null): Lesson | null {
  if (isEqualAsJson(base, current)) return edited
  const versions = [base, edited, current]
  const [baseIds, editedIds, currentIds] = versions.map((lesson) => lesson?.steps.map(({ id }) => id) ?? [])
  const isReordered = !isEqualAsJson(
    baseIds.filter((id) => editedIds.includes(id)),
    editedIds.filter((id) => baseIds.includes(id)),
  )
  const steps = (isReordered ? mergeOrder(editedIds, currentIds) : mergeOrder(currentIds, editedIds)).flatMap((id) =>
    mergeValue(...versions.map((lesson) => lesson?.steps.find((step) => step.id === id))).map((step, index) =>
      index === 0 ? step : { ...step, id: crypto.randomUUID() },
    ),
  )
  const lesson = edited ?? (steps.length > 0 ? current : null)
  if (!lesson) return null
  const title = mergeValue(...versions.map((version) => (version ?? base)?.title))
    .filter(Boolean)
    .join(' / ')
  return { id: lesson.id, title: title.slice(0, NOTE_LIMITS.title), steps }
}
