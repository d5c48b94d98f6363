import { z } from 'zod'
import {
  createDocumentSchema,
  lengthSchema,
  createListSchema,
  pixelSchema,
  dataSourceSchema,
  tileSchema,
  typeNameSchema,
  walkCellSchema,
} from './common.ts'

const buildingSchema = z.object({
  type: typeNameSchema,
  tile: tileSchema.describe('Its top-left tile, where a bot orders it built'),
  walk: walkCellSchema.describe('Its top-left walk cell'),
  position: pixelSchema.describe('Its centre'),
})

const passabilityShape = {
  blocks: createListSchema(typeNameSchema).describe('The ground units that cannot walk to the start from any other'),
  passes: createListSchema(typeNameSchema).describe('The ground units that can walk there'),
  mayClimb: createListSchema(typeNameSchema).describe(
    'The ground units that have no way on the ground, but cross cliffs',
  ),
  reliesOn: createListSchema(typeNameSchema).describe(
    'The neutrals that open the wall when they are mined out or destroyed',
  ),
}

const gapSchema = z.object({
  position: pixelSchema,
  ends: z.tuple([pixelSchema, pixelSchema]).readonly().describe('The nearest points of the obstacles on either side'),
  gap: lengthSchema.describe('The free room along the axis'),
  axis: z.enum(['x', 'y']),
  between: createListSchema(typeNameSchema.nullable()).describe('What stands at each end; null for terrain'),
  admits: createListSchema(typeNameSchema),
})

const timingSchema = z.object({
  source: dataSourceSchema,
  from: z.number().describe('The frame at which the build order starts'),
  buildOrder: createListSchema(
    z.object({
      type: typeNameSchema,
      tile: tileSchema.nullable(),
      isPlug: z.boolean().describe('Whether it trains a unit that plugs the door'),
      begins: z.number(),
      ends: z.number(),
    }),
  ),
  placed: z.number().describe("The frame from which the wall blocks, with a door's plugs in place"),
  completed: z.number(),
  rushes: createListSchema(
    z.object({
      from: tileSchema,
      distance: lengthSchema,
      arrives: z.number(),
      inTime: z.boolean(),
      allIn: z.number().describe('When it arrives if the enemy makes no workers'),
    }),
  ),
})

const wallSchema = z.object({
  kind: z.enum(['closed', 'door', 'detour']),
  buildings: createListSchema(
    buildingSchema.extend({ role: z.enum(['piece', 'gate', 'hall', 'power']), standing: z.boolean() }),
  ).describe('In the order to build them'),
  ...passabilityShape,
  centre: pixelSchema,
  door: gapSchema
    .extend({
      plug: typeNameSchema,
      stand: createListSchema(pixelSchema).describe('Where each unit stands to plug it'),
    })
    .nullable(),
  detour: lengthSchema.nullable().describe("What it adds to the attacker's walk"),
  cost: z.object({ minerals: z.number(), gas: z.number() }),
  side: z.enum(['inside', 'outside']).describe('Of the choke'),
  onTop: z.boolean(),
  exposedTiles: z.number().describe('Tiles outside from which a ranged attacker can hit it'),
  spawn: z.enum(['inside', 'outside']).nullable().describe('Where the units that it trains appear'),
  timing: timingSchema,
})

export const searchReportSchema = z.object({
  start: tileSchema,
  place: z.union([z.enum(['main', 'natural']), pixelSchema]),
  race: z.string(),
  against: typeNameSchema,
  status: z.enum(['found', 'none', 'timeout']),
  complete: z.boolean().describe('False if the time limit cut the search short'),
  text: z.string(),
  walls: createListSchema(wallSchema).describe('Best first'),
})

const metadataShape = {
  source: dataSourceSchema,
  map: z.string(),
  frame: z.int().nullable(),
  player: z.int().nullable(),
}

export const wallSearchReportSchema = createDocumentSchema('wall-search', {
  ...metadataShape,
  ...searchReportSchema.shape,
  lateness: z.string().nullable(),
})

export const wallCheckReportSchema = createDocumentSchema('wall-check', {
  ...metadataShape,
  start: tileSchema,
  buildings: createListSchema(buildingSchema),
  ...passabilityShape,
  blockedAnyway: createListSchema(typeNameSchema).describe(
    'The part of blocks that cannot come even with no buildings',
  ),
  leaks: createListSchema(
    gapSchema.extend({
      way: createListSchema(pixelSchema),
      text: z.string(),
      seal: z.string().nullable().describe('The fix with the fewest changes'),
    }),
  ),
  problems: createListSchema(z.string()).describe('Why the game would refuse a building where it is'),
})

export type BuildingReport = z.infer<typeof buildingSchema>
export type GapReport = z.infer<typeof gapSchema>
export type SearchReport = z.infer<typeof searchReportSchema>
export type WallSearchReport = z.infer<typeof wallSearchReportSchema>
export type WallCheckReport = z.infer<typeof wallCheckReportSchema>
