import { z } from 'zod'
import {
  createDocumentSchema,
  lengthSchema,
  createListSchema,
  pixelSchema,
  bwapiPointSchema,
  dataSourceSchema,
  tileSchema,
  typeNameSchema,
} from './common.ts'
import { measuredPathSchema, routeResultSchema, whatIfSchema } from './route.ts'
import { searchReportSchema } from './wall.ts'

const mapKeySchema = z.object({
  name: z.string(),
  width: z.int().describe('Tiles'),
  height: z.int(),
  starts: createListSchema(tileSchema).describe("The top-left tile of each start's town hall"),
  contentHash: z.string().describe("SHA-1 of the map's content (scenario.chk), which OpenBW's mapHash() can give"),
  fileHash: z.string().nullable().describe("SHA-1 of the map file: BWAPI's mapHash(). A replay does not hold it."),
})

const gridSchema = z.object({
  dtype: z.enum(['uint8', 'int16', 'int32', 'float32']),
  shape: createListSchema(z.int()),
  axes: createListSchema(z.string()),
  cellSize: z.int().describe('Pixels'),
  units: z.string().describe('What a value means'),
})

/** Which enemies a threat grid or a safest route counts. */
const enemiesShape = { view: z.enum(['everything', 'known']).optional(), whatIf: whatIfSchema.optional() }

const manifestEntrySchema = z.object({
  path: z.string(),
  holds: z.string(),
  source: dataSourceSchema,
  grid: gridSchema.optional(),
  unit: typeNameSchema.optional(),
  base: z.int().optional(),
  goal: pixelSchema.optional().describe('Where a field leads'),
  frame: z.int().optional(),
  player: z.int().optional(),
  layer: z.string().optional(),
  ...enemiesShape,
})

const manifestSchema = createDocumentSchema('manifest', {
  map: mapKeySchema,
  replay: z
    .object({
      frames: z.int(),
      players: createListSchema(z.object({ slot: z.int(), name: z.string(), race: z.string(), team: z.int() })),
    })
    .nullable(),
  warnings: createListSchema(z.string()),
  files: createListSchema(manifestEntrySchema),
})

const terrainSchema = createDocumentSchema('terrain', {
  source: dataSourceSchema,
  map: mapKeySchema,
  neutrals: createListSchema(
    z.object({ type: typeNameSchema, centre: bwapiPointSchema, tile: tileSchema, resources: z.int() }),
  ),
  areas: createListSchema(
    z.object({ id: z.int(), top: bwapiPointSchema, walkCells: z.int(), highestAltitude: lengthSchema, level: z.int() }),
  ),
  chokes: createListSchema(
    z.object({
      id: z.int(),
      areas: createListSchema(z.int()),
      centre: bwapiPointSchema,
      ends: createListSchema(bwapiPointSchema),
      width: lengthSchema,
      ramp: z.boolean(),
      blockedBy: createListSchema(z.int()).describe('Indexes into neutrals'),
    }),
  ),
  bases: createListSchema(
    z.object({
      id: z.int(),
      tile: tileSchema.describe("The town hall's top-left tile"),
      centre: bwapiPointSchema,
      area: z.int(),
      start: z.boolean(),
      minerals: createListSchema(z.int()).describe('Indexes into neutrals'),
      geysers: createListSchema(z.int()),
    }),
  ),
  starts: createListSchema(
    z.object({
      tile: tileSchema,
      main: z.int(),
      natural: z.int().nullable(),
      mainChoke: z.int().nullable(),
      naturalChoke: z.int().nullable(),
    }),
  ).describe('Ids of the bases and chokes of each start'),
})

const baseRouteSchema = z.object({
  unit: typeNameSchema,
  fromBase: z.int(),
  toBase: z.int(),
  ...routeResultSchema.shape,
})

const routesSchema = createDocumentSchema('routes', {
  source: dataSourceSchema,
  map: mapKeySchema,
  planner: z.string(),
  frame: z.int().nullable().describe('Null for routes over the bare map'),
  player: z.int().nullable(),
  ...enemiesShape,
  routes: createListSchema(baseRouteSchema),
})

const wallsSchema = createDocumentSchema('walls', {
  source: dataSourceSchema,
  map: mapKeySchema,
  searches: createListSchema(searchReportSchema),
})

const annotationsSchema = createDocumentSchema('annotations', {
  source: dataSourceSchema,
  map: mapKeySchema,
  routes: createListSchema(
    z.object({
      text: z.string(),
      unit: typeNameSchema,
      remarks: createListSchema(z.object({ position: pixelSchema, text: z.string() })).describe(
        'What is written at points along it',
      ),
      fromFrame: z.int().nullable().describe('When it is shown; null for always'),
      toFrame: z.int().nullable(),
      ...measuredPathSchema.omit({ exposure: true }).shape,
    }),
  ),
})

export const PACK_SCHEMAS = {
  manifest: manifestSchema,
  terrain: terrainSchema,
  routes: routesSchema,
  walls: wallsSchema,
  annotations: annotationsSchema,
}

export type PackDocuments = { [Name in keyof typeof PACK_SCHEMAS]: z.infer<(typeof PACK_SCHEMAS)[Name]> }
export type MapKey = z.infer<typeof mapKeySchema>
export type ManifestEntry = z.infer<typeof manifestEntrySchema>
export type BaseRoute = z.infer<typeof baseRouteSchema>
