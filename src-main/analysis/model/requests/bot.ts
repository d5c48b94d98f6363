// The requests of the bot interfaces, in users' terms: their coordinates, and unit types by name or by bot API id.
import { z } from 'zod'
import { frameSchema, tileSchema } from './common.ts'
import { DEFAULT_DECAY, DEFAULT_MOMENTUM, MAX_GROUP_SIZE } from './defaults.ts'
import { routeQuerySchema } from './routes.ts'
import { influenceQuerySchema, threatQuerySchema, viewpointSchema } from './threat.ts'
import { wallQuerySchema } from './walls.ts'

/** Above the 1,700 units of Brood War and the 3,400 of Remastered. */
export const MAX_STATE_UNITS = 5000
export const MAX_LIVE_SLOT = 31
const MAX_POINTS = 10_000

const nameSchema = z.union([z.string().max(100), z.int().min(0)]).transform(String)
const pointSchema = z.tuple([z.number(), z.number()], 'expected a position, [x, y]')
const liveSlotSchema = z.int().min(0).max(MAX_LIVE_SLOT)
const tagSchema = z.int().min(0)
const tagsSchema = z.array(tagSchema).max(MAX_STATE_UNITS).default([])
const lengthSchema = z.number().min(0)
const placedUnitSchema = z.strictObject({ type: nameSchema, position: pointSchema })
const layerSchema = z.enum(['ground', 'air'])

const stateShape = {
  frame: frameSchema.max(2 ** 31 - 2),
  /** The rows are validated while they are converted, which is several times faster. */
  units: z.custom<readonly unknown[]>(Array.isArray, 'expected an array of rows'),
  destroyed: tagsSchema,
  destroyedNeutrals: z.array(pointSchema).max(MAX_POINTS).default([]),
  upgrades: z
    .array(
      z.strictObject({
        upgrade: nameSchema,
        level: z.int().min(0).max(255).optional(),
        owner: liveSlotSchema.optional(),
      }),
    )
    .max(1000)
    .default([]),
  spells: z
    .array(
      z.strictObject({
        spell: z.string().max(100),
        owner: liveSlotSchema,
        position: pointSchema.optional(),
        tags: z.array(tagSchema).max(500).default([]),
      }),
    )
    .max(200)
    .optional(),
  dangers: z
    .array(
      z.strictObject({
        center: pointSchema,
        radius: lengthSchema.max(10_000),
        damagePerSecond: z.number().min(0).max(1000),
        layer: layerSchema.optional(),
      }),
    )
    .max(1000)
    .optional(),
  creep: z
    .string()
    .regex(/^[01]*$/, 'expected a string of 0 and 1')
    .optional(),
}

const momentShape = { at: nameSchema.optional(), player: nameSchema.optional() }
const viewShape = { ...momentShape, view: viewpointSchema.shape.view.default('everything') }
const viewpointShape = { ...viewShape, enemy: z.array(placedUnitSchema).max(1000).optional() }
const travelerShape = {
  ...viewpointShape,
  from: pointSchema,
  unit: nameSchema,
  count: routeQuerySchema.shape.count,
  group: z.array(nameSchema).max(MAX_GROUP_SIZE).optional(),
}
const pointsShape = { points: z.array(pointSchema).max(MAX_POINTS) }
const threatShape = {
  ...viewpointShape,
  layer: threatQuerySchema.shape.layer.optional(),
  unit: nameSchema.optional(),
  groupSize: threatQuerySchema.shape.groupSize,
}
const influenceShape = {
  ...viewShape,
  decay: influenceQuerySchema.shape.decay.default(DEFAULT_DECAY),
  momentum: influenceQuerySchema.shape.momentum.default(DEFAULT_MOMENTUM),
  layer: influenceQuerySchema.shape.layer.default('general'),
}

const penaltySchema = z.number().min(0).max(1000)
/** The extra cost of a second on a kind of ground, in seconds. */
const penaltiesSchema = z
  .strictObject({
    walkable: penaltySchema,
    creep: penaltySchema,
    offCreep: penaltySchema,
    enemySight: penaltySchema,
    enemyDetection: penaltySchema,
    areas: z.record(z.string().regex(/^\d+$/), penaltySchema),
  })
  .partial()

/** A route request also has the keys of a `route --queries` row. */
const routeExtrasShape = {
  stopWithin: lengthSchema.optional(),
  stable: z.boolean().optional(),
  penalties: penaltiesSchema.optional(),
}

const wallShape = {
  ...momentShape,
  start: pointSchema.transform(([x, y]): [number, number] => [Math.floor(x), Math.floor(y)]).optional(),
}

const pathSchema = z.union([z.string().min(1), z.instanceof(URL)], 'expected a path')

export const openOptionsSchema = z
  .strictObject({
    cells: z.boolean(),
    map: z.union([pathSchema, z.instanceof(Uint8Array)], 'expected a path or bytes'),
    record: pathSchema,
    force: z.boolean(),
  })
  .partial()

export const BOT_REQUESTS = {
  setState: z.strictObject({
    ...stateShape,
    player: liveSlotSchema,
    allies: z.array(liveSlotSchema).max(MAX_LIVE_SLOT).default([]),
  }),
  updateState: z.strictObject({ ...stateShape, units: stateShape.units.default([]), hidden: tagsSchema }),

  planRoute: z.object(routeExtrasShape),
  planTunnelRoute: z.object({
    ...routeExtrasShape,
    tunnels: z.array(z.array(pointSchema).max(16)).max(8),
  }),
  planRetreat: z.strictObject({ ...travelerShape, toward: pointSchema.optional(), margin: lengthSchema.optional() }),
  findSafePosition: z.strictObject({
    ...travelerShape,
    radius: lengthSchema.optional(),
    metric: z.enum(['path', 'straight']).default('path'),
  }),
  findAttackPosition: z.strictObject({ ...travelerShape, target: z.union([tagSchema, placedUnitSchema]) }),
  getFlowField: z.strictObject({
    ...viewpointShape,
    to: pointSchema,
    unit: nameSchema,
    caution: routeQuerySchema.shape.caution,
    penalties: penaltiesSchema.optional(),
  }),

  getThreat: z.strictObject({ ...threatShape, ...pointsShape }),
  getThreatGrid: z.strictObject(threatShape),
  getInfluence: z.strictObject({ ...influenceShape, ...pointsShape }),
  getInfluenceGrid: z.strictObject(influenceShape),

  getLocation: z.strictObject({ point: pointSchema }),
  getGroundDistance: z.strictObject({ from: pointSchema, to: pointSchema }),
  findAreaPaths: z.strictObject({
    from: z.int().min(1),
    to: z.int().min(1),
    notThrough: z.array(z.int()).max(1000).default([]),
    count: z.int().min(1).max(1000).default(100),
  }),

  checkWall: z.strictObject({
    ...wallShape,
    buildings: z
      .array(z.strictObject({ type: nameSchema, tile: tileSchema }))
      .max(500)
      .default([]),
    against: nameSchema.optional(),
    fixes: z.boolean().default(true),
  }),
  findWalls: z.strictObject({
    ...wallShape,
    ...wallQuerySchema.pick({ goal: true, reach: true, maxPieces: true, count: true }).shape,
    place: wallQuerySchema.shape.place.default('main'),
    race: wallQuerySchema.shape.race.optional(),
    against: nameSchema,
    with: z.array(nameSchema).max(1000).optional(),
    doorWidth: lengthSchema.optional(),
    timeLimit: z.number().min(0).max(3600).default(10),
  }),
}

export type BotMethod = keyof typeof BOT_REQUESTS
export type BotRequest<Method extends BotMethod> = z.output<(typeof BOT_REQUESTS)[Method]>
