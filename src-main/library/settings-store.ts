import type { Database } from 'better-sqlite3'
import type { DisplaySettings } from '../analysis/model/notes/note-schemas.ts'
import type { Language } from '../analysis/model/language.ts'
import type { Message } from '../analysis/model/message.ts'
import { parseStoredJson } from './stored-json.ts'

interface WindowBounds {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
  readonly maximized: boolean
}

interface SettingValues {
  myNames: readonly string[]
  isNamePromptDismissed: boolean
  watchedFolders: readonly string[]
  declinedFolders: readonly string[]
  windowPlace: WindowBounds | null
  /** The replay and frame to restore at the next start. */
  lastOpened: { readonly id: string; readonly frame: number } | null
  /** The replay and player slot whose build order is the reference for timing comparisons. */
  benchmark: { readonly id: string; readonly slot: number } | null
  look: Partial<DisplaySettings>
  /** The names of the side panel's last used tabs, the most recent first. */
  recentPanels: readonly string[]
  /** Random salt that makes the exported id of a locally edited item unique to this library. It is never exported. */
  revisionSalt: string
  /** The name that the user last put on their replies. */
  replyAuthor: string
  areSummariesPaused: boolean
  /** Null until the user chooses a language. The system's applies until then. */
  language: Language | null
  /** The outcome of the recovery that built this database file. */
  lastRecovery: { readonly report: Message; readonly quarantinePath: string } | null
}

const DEFAULT_SETTINGS: SettingValues = {
  myNames: [],
  isNamePromptDismissed: false,
  watchedFolders: [],
  declinedFolders: [],
  windowPlace: null,
  lastOpened: null,
  benchmark: null,
  look: {},
  recentPanels: ['game'],
  revisionSalt: '',
  replyAuthor: '',
  areSummariesPaused: false,
  language: null,
  lastRecovery: null,
}

/** A typed key-value store of JSON settings. `get` returns the default for a key that is not set. */
export class SettingsStore {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  get<Key extends keyof SettingValues>(key: Key): SettingValues[Key] {
    const json = this.#db.prepare('SELECT value FROM settings WHERE key = ?').pluck().get(key) as string | undefined
    return json === undefined ? DEFAULT_SETTINGS[key] : (parseStoredJson(json) as SettingValues[Key])
  }

  set<Key extends keyof SettingValues>(key: Key, value: SettingValues[Key]): void {
    this.#db.prepare('INSERT OR REPLACE INTO settings VALUES (?, ?)').run(key, JSON.stringify(value))
  }
}
