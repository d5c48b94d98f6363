import { z } from 'zod'
import { defineMethod } from './method.ts'
import { packQuerySchema } from '../../src-main/analysis/model/requests/pack.ts'
import { analysisKeySchema, taskIdSchema } from './common-schemas.ts'

export const packMethods = {
  /** Returns the output of `highground export` as a ZIP archive. */
  exportPack: defineMethod(
    z.object({ analysisKey: analysisKeySchema, query: packQuerySchema, task: taskIdSchema }),
  ).returns<Uint8Array<ArrayBuffer>>(),
}
