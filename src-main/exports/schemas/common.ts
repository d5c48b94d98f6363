// Export types are defined as zod schemas, so that the TypeScript types and the JSON Schemas have one source. Writers
// import only the types.
import { z } from 'zod'
import { FORMAT_VERSION } from '../conventions/format-version.ts'
import { MEASURE_REGISTRY } from '../conventions/convert-coordinates.ts'

export const createListSchema = <Item extends z.ZodType>(itemSchema: Item): z.ZodReadonly<z.ZodArray<Item>> =>
  z.array(itemSchema).readonly()

export const pixelSchema = z
  .tuple([z.number(), z.number()])
  .readonly()
  .register(MEASURE_REGISTRY, { measure: 'point' })
  .describe('[x, y], in the units of conventions.lengths')
export const walkCellSchema = z
  .tuple([z.int(), z.int()])
  .readonly()
  .register(MEASURE_REGISTRY, { measure: 'walkCell' })
  .describe('Walk cells, [x, y]')
export const tileSchema = z
  .tuple([z.int(), z.int()])
  .readonly()
  .register(MEASURE_REGISTRY, { measure: 'tile' })
  .describe('Tiles, [x, y]')
export const lengthSchema = z
  .number()
  .register(MEASURE_REGISTRY, { measure: 'length' })
  .describe('In the units of conventions.lengths')
export const typeNameSchema = z.string().describe("A unit type as the game's bot interface spells it")

export const bwapiPointSchema = z
  .object({ position: pixelSchema, walk: walkCellSchema, tile: tileSchema })
  .describe("One point as BWAPI's Position, WalkPosition and TilePosition")

export const dataSourceSchema = z
  .enum(['recorded', 'computed', 'estimated', 'exact', 'drawn'])
  .describe(
    'recorded: read from the file. computed: worked out from the map and what was asked. estimated: rests on units ' +
      "inferred from a replay's commands. exact: rests on a state file's units. drawn: made by a person.",
  )

export const unknownSchema = createListSchema(z.string()).describe(
  'Why some units are unknown, such as those of a computer player. Empty if the result is complete.',
)

const conventionsSchema = z
  .object({
    origin: z.string(),
    points: z.string().describe('The order of the numbers in a point'),
    grids: z.string().describe('The order of the indexes into a grid'),
    lengths: z.string(),
    times: z.string(),
    exposure: z.string(),
    pixelsPerWalkCell: z.int(),
    pixelsPerTile: z.int(),
    framesPerSecond: z.number(),
  })
  .register(MEASURE_REGISTRY, { measure: 'conventions' })

const headerSchema = z.object({ version: z.literal(FORMAT_VERSION), game: z.string(), conventions: conventionsSchema })

// eslint-disable-next-line @typescript-eslint/explicit-module-boundary-types -- zod's inferred type is the point
export const createDocumentSchema = <Name extends string, Shape extends z.ZodRawShape>(name: Name, shape: Shape) =>
  z.object({ format: z.literal(`highground.${name}` as const), ...headerSchema.shape, ...shape })

export type ExportHeader<Name extends string> = z.infer<typeof headerSchema> & { format: `highground.${Name}` }
export type BwapiPoint = z.infer<typeof bwapiPointSchema>
export type DataSource = z.infer<typeof dataSourceSchema>
