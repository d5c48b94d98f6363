import { z } from 'zod'
import type { GameOverview } from '../../src-main/operations/overview.ts'
import type { LibraryEntry } from '../../src-main/library/library-entry.ts'
import type { DisplaySettings } from '../../src-main/analysis/model/notes/note-schemas.ts'
import type { TerrainTextures } from '../../src-main/presentation/terrain-mesh/terrain-textures.ts'
import { defineMethod } from './method.ts'
import { frameSchema, replayIdSchema, slotSchema } from '../../src-main/analysis/model/requests/common.ts'
import { taskIdSchema, userFileSchema } from './common-schemas.ts'

export interface OpenedGame extends GameOverview {
  /** Identifies this game in later calls. */
  readonly analysisKey: string
  readonly entry: LibraryEntry
  /** The settings that the user last saved. */
  readonly displaySettings: Partial<DisplaySettings>
}

export interface Benchmark extends Pick<GameOverview, 'buildOrder'> {
  readonly entry: LibraryEntry
  readonly slot: number
}

export const analysisMethods = {
  /** If `stateFile` is given, that state file replaces the estimated unit tracks. */
  openGame: defineMethod(
    z.object({ id: replayIdSchema, stateFile: userFileSchema.optional(), task: taskIdSchema }),
  ).returns<OpenedGame>(),
  /**
   * Returns a game's terrain, to show while `openGame` reconstructs the units. Returns null if they are cached. Must be
   * called before `openGame`, because the worker answers in order.
   */
  getMapPreview: defineMethod(z.object({ id: replayIdSchema })).returns<TerrainTextures | null>(),
  /** Saves the current game and frame, to restore them at the next launch. */
  saveLastOpened: defineMethod(z.object({ id: replayIdSchema, frame: frameSchema }).nullable()).returns(),
  /** Selects the reference build order that others are compared with. */
  setBenchmark: defineMethod(z.object({ id: replayIdSchema, slot: slotSchema }).nullable()).returns(),
  getBenchmark: defineMethod(z.void()).returns<Benchmark | null>(),
  /** Copies a replay into its game's replay directory, and returns the path of the copy. */
  stageReplay: defineMethod(z.object({ id: replayIdSchema })).returns<string>(),
  getReplayFile: defineMethod(z.object({ id: replayIdSchema })).returns<Uint8Array<ArrayBuffer>>(),
}
