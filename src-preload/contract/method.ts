import type { z } from 'zod'

/** One method of the contract: the schema of its argument and the type of its result. */
export interface Method<Schema extends z.ZodType = z.ZodType, Result = unknown> {
  readonly schema: Schema
  readonly result?: Result
}

export function defineMethod<Schema extends z.ZodType>(
  schema: Schema,
): { returns<Result = void>(): Method<Schema, Result> } {
  return { returns: () => ({ schema }) }
}

type MethodTable = Record<string, Method>
type MethodResult<M> = M extends Method<z.ZodType, infer Result> ? Result : never

/** The client-side signatures of the methods in `Table`. */
export type ClientMethods<Table extends MethodTable> = {
  [Name in keyof Table]: (argument: z.input<Table[Name]['schema']>) => Promise<MethodResult<Table[Name]>>
}

/** The service-side signatures of the methods in `Table`. Their arguments are already validated. */
export type Handlers<Table extends MethodTable> = {
  [Name in keyof Table]: (
    argument: z.output<Table[Name]['schema']>,
  ) => MethodResult<Table[Name]> | Promise<MethodResult<Table[Name]>>
}
