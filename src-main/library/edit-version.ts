import { randomUUID } from 'node:crypto'
import { computeSha256 } from '../analysis/digests.ts'
import type { SettingsStore } from './settings-store.ts'

/** The timestamps used to merge a note or a lesson from a lesson file. */
export interface EditVersion {
  readonly editedAt: number
  /** The `editedAt` of the last version imported from a lesson file; null if the item was created locally. */
  readonly receivedAt: number | null
}

export const VERSION_COLUMNS = 'edited_at AS editedAt, received_at AS receivedAt'

/**
 * Returns the version for a local edit. `editedAt` strictly increases, even if `previous` came from a machine whose
 * clock is ahead.
 */
export const createEditedVersion = (previous?: EditVersion): EditVersion => ({
  editedAt: Math.max(Date.now(), (previous?.editedAt ?? 0) + 1),
  receivedAt: previous?.receivedAt ?? null,
})

export const createImportedVersion = (editedAt: number): EditVersion => ({ editedAt, receivedAt: editedAt })

export const hasLocalEdits = ({ editedAt, receivedAt }: EditVersion): boolean => editedAt !== receivedAt

/**
 * Whether the incoming `editedAt` is later than the last imported version (or the local one, if none was imported) and
 * is not the stored version itself.
 */
export const isUnseenVersion = (editedAt: number, stored: EditVersion): boolean =>
  editedAt > (stored.receivedAt ?? stored.editedAt) && editedAt !== stored.editedAt

/** Must be called before an imported item is stored, so that exporting never writes to the library. */
export function initializeRevisionSalt(settings: SettingsStore): void {
  if (!settings.get('revisionSalt')) settings.set('revisionSalt', randomUUID())
}

/**
 * Returns the id under which this library exports its edit of the imported item `id`, so that the versions of a coach
 * and of each student never overwrite one another.
 */
export const computeRevisionId = (settings: SettingsStore, id: string): string =>
  computeSha256(`revision ${settings.get('revisionSalt')} of ${id}`)
