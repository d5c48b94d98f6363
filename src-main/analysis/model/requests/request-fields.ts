import { z } from 'zod'
import { memoizeByObject } from '../../memoize-by-object.ts'

/** The JSON Schema of a value, with the metadata that common.ts declares. */
export type ValueSchema = z.core.JSONSchema.JSONSchema & Pick<z.GlobalMeta, 'valueKind' | 'flags'>

/** A request field that users can set by a command-line option or in a batch row. */
export interface RequestField {
  /** The key in the request, such as `doNotEnter`. */
  readonly key: string
  /** The flag's name in camel case, such as `keepOut`. */
  readonly optionName: string
  readonly flags: string
  readonly description: string
  readonly defaultValue: unknown
  readonly isList: boolean
  /** The schema of the value, or of each item if `isList`. */
  readonly valueSchema: ValueSchema
}

/** Lists the fields of `schema` that have `flags` metadata, in declaration order. */
export const listRequestFields = memoizeByObject((schema: z.ZodObject): readonly RequestField[] => {
  const properties = z.toJSONSchema(schema, { io: 'input' }).properties as Record<string, ValueSchema>
  return Object.entries(properties).flatMap(([key, property]) => {
    const { flags, description = '', default: defaultValue } = property
    if (!flags) return []
    const isList = property.type === 'array' && !property.valueKind
    const optionName = flags
      .split(' ')[0]
      .replace(/^--(no-)?/, '')
      .replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())
    const valueSchema = isList ? (property.items as ValueSchema) : property
    return { key, optionName, flags, description, defaultValue, isList, valueSchema }
  })
})
