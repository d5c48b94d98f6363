import { Option } from 'commander'
import type { z } from 'zod'
import { listRequestFields, type RequestField } from '../../../analysis/model/requests/request-fields.ts'
import { packQuerySchema } from '../../../analysis/model/requests/pack.ts'
import { routeQuerySchema } from '../../../analysis/model/requests/routes.ts'
import { influenceQuerySchema, threatQuerySchema } from '../../../analysis/model/requests/threat.ts'
import { wallCheckQuerySchema, wallQuerySchema } from '../../../analysis/model/requests/walls.ts'
import { parseSchemaValue } from '../../../operations/requests/value-parsers.ts'
import { createChoiceOption, createListOption, createParsedOption, createRepeatedOption } from './options.ts'

const SCHEMA_BY_COMMAND: Record<string, z.ZodObject> = {
  export: packQuerySchema,
  route: routeQuerySchema,
  threat: threatQuerySchema,
  influence: influenceQuerySchema,
  check: wallCheckQuerySchema,
  find: wallQuerySchema,
}

function createFieldOption({ flags, description, isList, valueSchema }: RequestField): Option {
  const parseValue = (text: string): unknown => parseSchemaValue(text, valueSchema)
  if (valueSchema.type === 'boolean') return new Option(flags, description)
  // Positions contain commas, so only names and times can be given as a comma-separated list.
  if (isList)
    return (
      ['unitType', 'time', 'race'].includes(valueSchema.valueKind ?? '') ? createListOption : createRepeatedOption
    )(flags, description, parseValue)
  if (valueSchema.enum) return createChoiceOption(flags, description, valueSchema.enum as string[])
  return createParsedOption(flags, description, parseValue)
}

/** Creates an option for each field with `flags` in the request schema of the command `commandName`. */
export const createRequestOptions = (commandName: string): Option[] =>
  listRequestFields(SCHEMA_BY_COMMAND[commandName]).map((field) => createFieldOption(field).default(field.defaultValue))
