import { readFileSync } from 'node:fs'
import { Ajv2020 } from 'ajv/dist/2020.js'

const ajv = new Ajv2020({ strict: false })

/**
 * Validates `document` against the committed JSON Schema named by its `format` field. Returns the errors, or an empty
 * array.
 */
export function getSchemaErrors(document) {
  const name = document.format.replace('highground.', '')
  const schemaUrl = new URL(`../../resources/schemas/${name}.schema.json`, import.meta.url)
  if (!ajv.getSchema(name)) ajv.addSchema(JSON.parse(readFileSync(schemaUrl, 'utf8')), name)
  return ajv.validate(name, document) ? [] : ajv.errors
}
