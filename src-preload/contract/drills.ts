import { z } from 'zod'
import type { DrillResult } from '../../src-main/analysis/drills/drill-result.ts'
import { drillAnswerSchema, drillSchema, type DrillAttempt } from '../../src-main/analysis/model/notes/drill-schemas.ts'
import { itemIdSchema } from '../../src-main/analysis/model/notes/field-schemas.ts'
import { replayIdSchema } from '../../src-main/analysis/model/requests/common.ts'
import type { ScheduledDrill } from '../../src-main/library/drill-store.ts'
import type { LibraryEntry } from '../../src-main/library/library-entry.ts'
import { analysisKeySchema } from './common-schemas.ts'
import { defineMethod } from './method.ts'

export type { Drill, DrillAnswer, DrillAttempt } from '../../src-main/analysis/model/notes/drill-schemas.ts'
export type { DrillResult }
export type { GameDrill } from '../../src-main/operations/drills.ts'

export interface ScheduleEntry extends ScheduledDrill {
  readonly entry: LibraryEntry
  /** The game time at which the drill pauses. */
  readonly seconds: number
}

export interface AttemptResult extends DrillResult {
  /** When the drill comes back, or null if it does not. */
  readonly dueAt: number | null
}

const drillKeySchema = z.object({ replay: replayIdSchema, drillId: itemIdSchema })

export const drillMethods = {
  /** Scores the answer, and stores it as an attempt. */
  answerDrill: defineMethod(
    z.object({ analysisKey: analysisKeySchema, drill: drillSchema, answer: drillAnswerSchema }),
  ).returns<AttemptResult>(),
  listDrillAttempts: defineMethod(drillKeySchema).returns<DrillAttempt[]>(),
  listScheduledDrills: defineMethod(z.void()).returns<ScheduleEntry[]>(),
  removeDrillAttempts: defineMethod(drillKeySchema).returns(),
}
