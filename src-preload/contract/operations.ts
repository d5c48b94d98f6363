import { z } from 'zod'
import {
  OPERATIONS,
  type OperationName,
  type OperationRequest,
} from '../../src-main/analysis/model/requests/operations.ts'
import type { AnalysisJobs } from '../../src-main/operations/jobs.ts'
import { analysisKeySchema, taskIdSchema } from './common-schemas.ts'
import type { Method } from './method.ts'

/** Selects the open game. With a `task`, the call reports progress and can be cancelled. */
const callSchema = z.object({ analysisKey: analysisKeySchema, task: taskIdSchema.optional() })

/** An empty request schema infers an index signature, which would exclude the fields of `callSchema`. */
type CallArgument<Name extends OperationName> = z.infer<typeof callSchema> &
  (string extends keyof OperationRequest<Name> ? unknown : OperationRequest<Name>)

type OperationMethods = {
  [Name in OperationName]: Method<
    z.ZodType<CallArgument<Name>, CallArgument<Name>>,
    Awaited<ReturnType<AnalysisJobs[Name]>>
  >
}

/** One method for each operation. Its result type is that of the operation's function. */
export const operationMethods = Object.fromEntries(
  Object.entries(OPERATIONS).map(([name, { schema }]) => [
    name,
    { schema: (schema as z.ZodObject).extend(callSchema.shape) },
  ]),
) as unknown as OperationMethods
