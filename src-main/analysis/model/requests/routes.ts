import { z } from 'zod'
import { createListSchema, pointSchema, unitTypeSchema } from './common.ts'
import { PLANNERS, INFLUENCE_MODES, MAX_VIA_POINTS, MAX_ALTERNATIVES, MAX_GROUP_SIZE } from './defaults.ts'
import { influenceSpreadSchema, viewpointSchema } from './threat.ts'

/** A circular zone, in pixels. */
export const zoneSchema = z.object({ center: pointSchema, radius: z.number().positive() }).meta({ valueKind: 'zone' })

/** How a trip is timed and measured, whether it is planned or drawn. */
const tripOptionsSchema = z.object({
  count: z
    .int()
    .min(1)
    .max(MAX_GROUP_SIZE)
    .optional()
    .meta({ flags: '--count <units>', description: 'how many of --unit travel together' }),
  group: createListSchema(unitTypeSchema, MAX_GROUP_SIZE)
    .optional()
    .meta({ flags: '--group <types>', description: 'the other units that travel with --unit, one name for each' }),
  frozen: z
    .boolean()
    .optional()
    .meta({ flags: '--frozen', description: 'keep the enemies where they are at --at, with no forecast and no waits' }),
})

export const routeQuerySchema = z.object({
  from: pointSchema.meta({ flags: '--from <x,y>', description: 'the start, in pixels' }),
  to: pointSchema.meta({ flags: '--to <x,y>', description: 'the goal, in pixels' }),
  unit: unitTypeSchema.meta({ flags: '--unit <type>', description: 'the unit that travels, such as marine' }),
  /** If omitted, there is no threat and only the map's neutrals are blockers. */
  viewpoint: viewpointSchema.optional(),
  planner: z
    .enum(PLANNERS)
    .optional()
    .meta({ flags: '--planner <name>', description: 'how to choose the way', default: 'safest' }),
  via: createListSchema(pointSchema, MAX_VIA_POINTS)
    .optional()
    .meta({ flags: '--via <x,y>', description: 'a point to pass on the way' }),
  doNotEnter: createListSchema(zoneSchema, 2000)
    .optional()
    .meta({ flags: '--keep-out <x,y,radius>', description: 'a circle not to enter' }),
  goalToFriendly: z
    .boolean()
    .optional()
    .meta({ flags: '--goal-to-friendly', description: 'move the goal to the strongest friendly ground near it' }),
  ...influenceSpreadSchema.shape,
  ...tripOptionsSchema.shape,
  departures: z
    .boolean()
    .optional()
    .meta({ flags: '--departures', description: 'also give the loss for each departure in the next minute' }),

  // The remaining fields apply only to the `safest` planner.
  caution: z
    .number()
    .min(0)
    .optional()
    .meta({ flags: '--caution <seconds>', description: 'the seconds of travel that one hit point is worth' }),
  /** Whether to keep a margin from mobile enemies with estimated positions. Defaults to true. */
  margin: z.boolean().optional(),
  /** `prefer` lowers the relative cost of friendly tiles, and `forbid` excludes enemy-controlled tiles. */
  influence: z
    .enum(INFLUENCE_MODES)
    .optional()
    .meta({ flags: '--influence <mode>', description: "prefer friendly ground, or forbid the enemy's" }),
  alternatives: z
    .int()
    .min(0)
    .max(MAX_ALTERNATIVES)
    .optional()
    .meta({ flags: '--alternatives <count>', description: 'also offer up to 3 really different routes' }),
})

export const polylineQuerySchema = z.object({
  waypoints: z.array(pointSchema).min(1).max(5000).readonly(),
  unit: unitTypeSchema,
  viewpoint: viewpointSchema.optional(),
  ...tripOptionsSchema.shape,
  /** The frame at which each waypoint is reached. Without it, the unit leaves at the viewpoint's frame at top speed. */
  waypointFrames: z.array(z.number().min(0)).max(5000).readonly().optional(),
  /** Whether to snap the polyline to walkable ground before measuring it. */
  snap: z.boolean().optional(),
})
