import { z } from 'zod'
import { PACK_SCHEMAS } from './pack.ts'
import { routeReportSchema } from './route.ts'
import { wallCheckReportSchema, wallSearchReportSchema } from './wall.ts'

const DOCUMENT_SCHEMAS = {
  ...PACK_SCHEMAS,
  route: routeReportSchema,
  'wall-check': wallCheckReportSchema,
  'wall-search': wallSearchReportSchema,
}

export type FormatName = keyof typeof DOCUMENT_SCHEMAS
export const FORMAT_NAMES = Object.keys(DOCUMENT_SCHEMAS) as FormatName[]

/**
 * Returns the JSON Schema of a format as text. It allows additional properties, so that a bot's copy stays valid when a
 * field is added.
 */
export function serializeJsonSchema(name: FormatName): string {
  const schema = z.toJSONSchema(DOCUMENT_SCHEMAS[name], {
    io: 'input',
    override: ({ jsonSchema }) => delete jsonSchema.readOnly,
  })
  return `${JSON.stringify({ title: `highground.${name}`, ...schema }, null, 2)}\n`
}
