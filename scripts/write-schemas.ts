// Generates the JSON Schemas of the export formats from their zod schemas.
import { mkdirSync, writeFileSync } from 'node:fs'
import { FORMAT_NAMES, serializeJsonSchema } from '../src-main/exports/schemas/json-schemas.ts'

const outputDirectory = new URL('../resources/schemas/', import.meta.url)
mkdirSync(outputDirectory, { recursive: true })
for (const name of FORMAT_NAMES)
  writeFileSync(new URL(`${name}.schema.json`, outputDirectory), serializeJsonSchema(name))
