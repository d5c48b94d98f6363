import { z } from 'zod'
import {
  createDocumentSchema,
  lengthSchema,
  createListSchema,
  pixelSchema,
  dataSourceSchema,
  tileSchema,
  typeNameSchema,
  unknownSchema,
  walkCellSchema,
} from './common.ts'

export const measuredPathSchema = z.object({
  waypoints: createListSchema(pixelSchema).describe("The unit's centre, from the start to the goal, both included"),
  walkWaypoints: createListSchema(walkCellSchema),
  tileWaypoints: createListSchema(tileSchema),
  length: lengthSchema,
  frames: z.number().describe("At the unit's top speed, waits included"),
  exposure: z.number().nullable().describe('The hit points that the unit is expected to lose. Null if unknown.'),
  chokes: createListSchema(z.int()).describe('Ids of the chokes passed, in order'),
})

const lossProbabilitySchema = z
  .number()
  .nullable()
  .describe('The chance that the trip kills a unit at full health. Null if unknown.')

export const routeResultSchema = z.object({
  status: z.enum(['complete', 'partial', 'none']),
  ...measuredPathSchema.shape,
  waypointFrames: createListSchema(z.int()).describe(
    'The game frame at which each waypoint is reached. A wait is a waypoint given twice.',
  ),
  unseenExposure: z.number().describe('The part of the exposure that a forecast expects from enemies out of sight'),
  lossProbability: lossProbabilitySchema,
  movedFrom: pixelSchema.nullable().describe('Where the start was put, if the point asked for could not be stood on'),
  movedTo: pixelSchema.nullable().describe('The same for the goal'),
  notes: createListSchema(z.string()),
  unknown: unknownSchema,
  enemies: createListSchema(
    z.object({
      type: typeNameSchema,
      position: pixelSchema,
      damage: z.number(),
      whatIf: z.boolean().describe('True if the user placed it, and it is not in the game'),
    }),
  ).describe('The most harmful first'),
})

export const whatIfSchema = createListSchema(z.object({ type: typeNameSchema, position: pixelSchema })).describe(
  'The enemies that the user placed, which are not in the game',
)

export const routeReportSchema = createDocumentSchema('route', {
  id: z.union([z.string(), z.number()]).optional().describe("The query's own, if it had one"),
  source: dataSourceSchema,
  map: z.string(),
  unit: typeNameSchema,
  planner: z.string(),
  from: pixelSchema,
  to: pixelSchema,
  frame: z.int().nullable(),
  player: z.int().nullable(),
  view: z.enum(['everything', 'known']).nullable(),
  via: createListSchema(pixelSchema).describe('The points to pass, in order'),
  keepOut: createListSchema(z.object({ center: pixelSchema, radius: lengthSchema })).describe(
    'The circles not to enter',
  ),
  whatIf: whatIfSchema,
  options: z
    .record(z.string(), z.unknown())
    .describe("The query's other settings, such as caution. One that is absent had its default."),
  ...routeResultSchema.shape,
  danger: createListSchema(z.number().nullable()).describe(
    'Damage a second at even steps from the start to the end. Null where it is unknown.',
  ),
  alternatives: createListSchema(routeResultSchema),
  departures: createListSchema(
    z.object({
      frame: z.int(),
      ...measuredPathSchema.pick({ frames: true, exposure: true }).shape,
      lossProbability: lossProbabilitySchema,
    }),
  )
    .optional()
    .describe('With --departures: the outcome of leaving at each time in the next minute and not stopping'),
  bestWindow: createListSchema(z.int())
    .nullable()
    .optional()
    .describe('With --departures: the first and last frame of the best time to leave. Null if unknown.'),
})

export type MeasuredPathReport = z.infer<typeof measuredPathSchema>
export type RouteResultReport = z.infer<typeof routeResultSchema>
export type RouteReport = z.infer<typeof routeReportSchema>
