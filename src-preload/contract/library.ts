import { z } from 'zod'
import type { Message } from '../../src-main/analysis/model/message.ts'
import type { LibraryEntry, LibraryPage, SavedSearch, SearchHit } from '../../src-main/library/library-entry.ts'
import type { ImportReport } from './import-report.ts'
import { defineMethod } from './method.ts'
import { LANGUAGES, type Language } from '../../src-main/analysis/model/language.ts'
import { displaySettingsSchema } from '../../src-main/analysis/model/notes/note-schemas.ts'
import { replayIdSchema } from '../../src-main/analysis/model/requests/common.ts'
import { taskIdSchema, userFileSchema } from './common-schemas.ts'

const textSchema = z.string().max(200)
const playerNamesSchema = z.array(textSchema).max(500)
const pathSchema = z.string().max(4096)

export const filterSchema = z.object({
  text: textSchema.optional(),
  kind: z.enum(['replay', 'map']).optional(),
  player: textSchema.optional(),
  race: z.enum(['Terran', 'Protoss', 'Zerg']).optional(),
  opener: textSchema.optional(),
  outcome: z.object({ result: z.enum(['won', 'lost']), players: playerNamesSchema.min(1).readonly() }).optional(),
  matchup: textSchema.optional(),
  map: textSchema.optional(),
  tag: textSchema.optional(),
  playedFrom: z.number().optional(),
  playedUntil: z.number().optional(),
  minSeconds: z.number().optional(),
  maxSeconds: z.number().optional(),
  strategy: textSchema.optional(),
  opponentStrategy: textSchema.optional(),
  finding: textSchema.optional(),
  unit: textSchema.optional(),
  unitBeforeSeconds: z.number().optional(),
  chat: textSchema.optional(),
})

export interface LibraryOverview {
  readonly count: number
  readonly maps: readonly string[]
  readonly tags: readonly string[]
  readonly myNames: readonly string[]
  /** Whether the user answered that they are none of a game's players. */
  readonly isNamePromptDismissed: boolean
  /** The names of the side panel's last used tabs, the most recent first. */
  readonly recentPanels: readonly string[]
  readonly savedSearches: readonly SavedSearch[]
  readonly watchedDirectories: readonly string[]
  /** Replay directories detected on this machine that the user has neither accepted nor declined. */
  readonly suggestedDirectories: readonly string[]
  /** The extensions of the replays and maps of every game, without the dot. */
  readonly fileExtensions: readonly string[]
  /** Whether the host has a directory dialog. */
  readonly canChooseDirectory: boolean
  /** User-facing messages about the library's state, such as that it is read-only. */
  readonly notices: readonly Message[]
  /** The watched directories and files that currently cannot be read. */
  readonly watchFailures: Readonly<ImportReport['failures']>
}

export const libraryMethods = {
  getLibraryOverview: defineMethod(z.void()).returns<LibraryOverview>(),
  searchLibrary: defineMethod(
    z.object({ filter: filterSchema, offset: z.int().min(0), limit: z.int().min(1).max(500) }),
  ).returns<LibraryPage>(),
  /** Returns the note or lesson step through which an entry matches `text`, if it does not match by itself. */
  findSearchHit: defineMethod(z.object({ id: replayIdSchema, text: textSchema })).returns<SearchHit | null>(),
  /** Returns the key with which the entry would open now. It changes when a map file for it is imported. */
  resolveAnalysisKey: defineMethod(z.object({ id: replayIdSchema })).returns<string>(),
  addFile: defineMethod(userFileSchema).returns<LibraryEntry>(),
  addSample: defineMethod(z.void()).returns<LibraryEntry>(),
  removeReplay: defineMethod(z.object({ id: replayIdSchema })).returns(),
  getEntry: defineMethod(z.object({ id: replayIdSchema })).returns<LibraryEntry>(),
  /** `base` is the list that the window edited. Changes by other windows since are preserved. */
  setTags: defineMethod(
    z.object({
      id: replayIdSchema,
      tags: z.array(textSchema.min(1)).max(100),
      base: z.array(textSchema).readonly().optional(),
    }),
  ).returns<LibraryEntry>(),
  /** Overrides the winning team. A `team` of null restores the inferred winner. */
  setWinner: defineMethod(z.object({ id: replayIdSchema, team: z.int().nullable() })).returns<LibraryEntry>(),
  setMyNames: defineMethod(z.object({ names: playerNamesSchema })).returns(),
  dismissNamePrompt: defineMethod(z.void()).returns(),
  saveRecentPanels: defineMethod(z.object({ names: z.array(textSchema).max(10) })).returns(),
  saveDisplaySettings: defineMethod(displaySettingsSchema).returns(),
  /** Returns the saved language, or else that of `systemLocale`, and makes the service format its text in it. */
  resolveLanguage: defineMethod(z.object({ systemLocale: z.string().max(100) })).returns<Language>(),
  saveLanguage: defineMethod(z.object({ language: z.enum(LANGUAGES) })).returns(),

  chooseDirectory: defineMethod(z.void()).returns<string | null>(),
  /** Converts a typed path to the absolute one, or explains why it cannot be imported. */
  resolveImportPath: defineMethod(z.object({ path: pathSchema })).returns<string>(),
  importArchive: defineMethod(userFileSchema.extend({ task: taskIdSchema })).returns<ImportReport>(),
  importDirectory: defineMethod(
    z.object({ path: pathSchema, watch: z.boolean(), task: taskIdSchema }),
  ).returns<ImportReport>(),
  /** Stops watching a directory, or declines a suggested one. */
  declineDirectory: defineMethod(z.object({ path: pathSchema })).returns(),
}
