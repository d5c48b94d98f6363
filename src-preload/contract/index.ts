// The RPC contract between the renderer and the service: all methods and events. The renderer imports only types from
// this module.
import { z } from 'zod'
import { libraryMethods } from './library.ts'
import { defineMethod, type ClientMethods } from './method.ts'
import { noteMethods } from './notes.ts'
import { operationMethods } from './operations.ts'
import { packMethods } from './pack.ts'
import { profileMethods } from './profiles.ts'
import { analysisMethods } from './analysis.ts'
import { taskIdSchema } from './common-schemas.ts'
import { wallMethods } from './walls.ts'
import { drillMethods } from './drills.ts'
import { opponentMethods } from './opponents.ts'

export const METHODS = {
  /**
   * Subscribes the window to events. Returns the last opened game and frame, or null if there is none or a file is
   * about to be opened.
   */
  registerWindow: defineMethod(z.void()).returns<{ readonly id: string; readonly frame: number } | null>(),
  cancelTask: defineMethod(z.object({ task: taskIdSchema })).returns(),
  ...operationMethods,
  ...libraryMethods,
  ...analysisMethods,
  ...packMethods,
  ...wallMethods,
  ...noteMethods,
  ...drillMethods,
  ...opponentMethods,
  ...profileMethods,
}

export type ServiceCalls = ClientMethods<typeof METHODS>

export type * from './drills.ts'
export type * from './events.ts'
export type * from './library.ts'
export type * from './model.ts'
export type * from '../../src-main/analysis/model/notes/note-schemas.ts'
export type * from './notes.ts'
export type * from './opponents.ts'
export type * from './analysis.ts'
export type * from './profiles.ts'
export type * from './walls.ts'
