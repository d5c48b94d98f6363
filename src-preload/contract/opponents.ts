import { z } from 'zod'
import type { Message } from '../../src-main/analysis/model/message.ts'
import type { Report } from '../../src-main/presentation/report-section.ts'
import { taskIdSchema } from './common-schemas.ts'
import { defineMethod } from './method.ts'

/** An omitted or unavailable choice falls back to its default. The starts are indexes into `startNames`. */
const scopeSchema = z
  .object({
    game: z.string().max(50),
    matchup: z.string().max(50),
    map: z.string().max(1000),
    opponentStart: z.int().min(0),
    ownStart: z.int().min(0),
  })
  .partial()

export type OpponentScope = Readonly<z.infer<typeof scopeSchema>>

export interface OpponentReport extends Report {
  /** The report as a self-contained HTML page. */
  readonly page: string
  /** The requested scope with its defaults applied, and the available choices. */
  readonly scope: OpponentScope
  readonly matchups: readonly { readonly game: string; readonly matchup: string; readonly gameCount: number }[]
  readonly maps: readonly { readonly name: string; readonly gameCount: number }[]
  readonly startNames: readonly Message[]
}

export const opponentMethods = {
  /** Returns null if the player has no one-on-one game. */
  getOpponentReport: defineMethod(
    z.object({ account: z.string().max(1000), scope: scopeSchema, task: taskIdSchema }),
  ).returns<OpponentReport | null>(),
}
