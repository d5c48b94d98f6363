// Fails the type check if a declared request differs from the schema that validates it, in a key, its type or whether
// it is optional. The error names the key. `createBotGame` checks the results, because it returns an `Api.Game`.
import type { z } from 'zod'
import type { BOT_REQUESTS, BotMethod } from '../../src-main/analysis/model/requests/bot.ts'
import type { routeQuerySchema } from '../../src-main/analysis/model/requests/routes.ts'
import type { LibraryFilter } from '../../src-main/library/library-entry.ts'
import type { filterSchema } from '../../src-preload/contract/library.ts'
import type * as Api from '../../types/index.d.ts'

/** Drops `readonly`, and makes optionality part of each value, so that mutual assignability means equality. */
type Normalized<Value> = Value extends readonly unknown[]
  ? { -readonly [Index in keyof Value]: Normalized<Value[Index]> }
  : Value extends object
    ? {
        -readonly [Key in keyof Value]-?: [
          isOptional: undefined extends Value[Key] ? true : false,
          Normalized<NonNullable<Value[Key]>>,
        ]
      }
    : Value

type IsEqual<A, B> = [A, B] extends [B, A] ? true : false
type Field<Value, Key> = Key extends keyof Normalized<Value> ? Normalized<Value>[Key] : 'absent'
type UnequalKeys<A, B, Key = keyof A | keyof B> = Key extends string
  ? IsEqual<Field<A, Key>, Field<B, Key>> extends true
    ? never
    : Key
  : never

type SchemaInput<Method extends BotMethod> = z.input<(typeof BOT_REQUESTS)[Method]>

/** The keys of a `route --queries` row: the fields of `routeQuerySchema` that have flags, in users' terms. */
type QueryRow = Omit<z.input<typeof routeQuerySchema>, 'viewpoint' | 'margin' | 'doNotEnter' | 'unit' | 'group'> &
  Pick<SchemaInput<'planRetreat'>, 'at' | 'player' | 'view' | 'enemy' | 'unit' | 'group'> &
  Pick<Api.RouteRequest, 'id' | 'keepOut'>

/** `resolveUnits` validates the rows of `units`, which the schema passes on. */
type WithUnitRows<Input> = { [Key in keyof Input]: Key extends 'units' ? readonly Api.UnitRow[] : Input[Key] }

type Accepted<Method extends BotMethod> = Method extends 'planRoute'
  ? SchemaInput<Method> & QueryRow
  : Method extends 'planTunnelRoute'
    ? SchemaInput<Method> & Omit<QueryRow, 'via'>
    : WithUnitRows<SchemaInput<Method>>

type Declared<Method extends keyof Api.Game> = NonNullable<Parameters<Api.Game[Method]>[0]>

type MethodWithRequest = {
  [Method in keyof Api.Game]: Parameters<Api.Game[Method]> extends [] ? never : Method
}[keyof Api.Game]

type UnequalParameters = {
  [Method in BotMethod]: `${Method}.${UnequalKeys<Declared<Method>, Accepted<Method>>}`
}[BotMethod]

type AssertNever<Unequal extends never> = Unequal

export type Checks = [
  AssertNever<Exclude<MethodWithRequest, BotMethod> | Exclude<BotMethod, MethodWithRequest>>,
  AssertNever<UnequalParameters>,
  AssertNever<UnequalKeys<LibraryFilter, z.input<typeof filterSchema>>>,
]
