import { z } from 'zod'
import { RACES } from '../rules.ts'
import { createListSchema, frameSchema, pointSchema, slotSchema, tileSchema, unitTypeSchema } from './common.ts'
import { SEARCH_LIMITS } from './defaults.ts'

export const buildingSchema = z.object({ type: unitTypeSchema, tile: tileSchema }).meta({ valueKind: 'building' })
export const buildingsSchema = createListSchema(buildingSchema, 500)

/** A set of buildings and the start location that they protect. */
export const wallPlanSchema = z.object({
  start: tileSchema,
  /** The indexes of the neutral units that are mined out or destroyed. */
  gone: createListSchema(z.int().min(0), 10_000).optional(),
  /** The frame whose rubble, plates and enemy creep apply. Defaults to the start of the game. */
  mapFrame: frameSchema.optional(),
  buildings: buildingsSchema,
})

export const wallCheckQuerySchema = wallPlanSchema.extend({
  buildings: buildingsSchema.meta({
    flags: '--building <type@tx,ty...>',
    description: 'a building, by its top-left tile',
  }),
  against: unitTypeSchema.optional().meta({
    flags: '--against <type>',
    description: "the unit that plugs and fixes must stop (default: the enemy's first fighter, or the smallest unit)",
  }),
})

/** Declares the range as metadata only. The search enforces it, with a message written for players. */
const createLimitedSchema = (name: keyof typeof SEARCH_LIMITS): z.ZodOptional<z.ZodNumber> =>
  z.number().meta({ type: 'integer', minimum: SEARCH_LIMITS[name].min, maximum: SEARCH_LIMITS[name].max }).optional()

export const wallQuerySchema = z.object({
  start: tileSchema,
  /** The main or natural choke of `start`, or any map position. */
  place: z.union([z.enum(['main', 'natural']), pointSchema]),
  race: z.enum(RACES),
  against: unitTypeSchema.meta({ flags: '--against <type>', description: 'the unit to stop, such as zergling' }),
  /** Defaults to the race's first preset. */
  set: createListSchema(unitTypeSchema, 1000).optional().meta({
    flags: '--with <types>',
    description: 'the buildings to choose from, each as often as it may be used',
  }),
  /** If omitted, tries `closed`, `door` and `detour` in order until one yields a wall. */
  goal: z
    .enum(['closed', 'door', 'detour'])
    .optional()
    .meta({ flags: '--goal <goal>', description: 'only this kind of wall' }),
  /** Whether a closed wall without a gate may also block the player's own workers. Defaults to `goal === 'closed'`. */
  mayShutIn: z.boolean().optional(),
  /** The maximum door width, in pixels. */
  doorWidth: createLimitedSchema('doorWidth'),
  /** The extent of the search box from its center in each direction, in tiles. */
  reach: createLimitedSchema('reach').meta({
    flags: '--reach <tiles>',
    description: 'how far from the place to build',
  }),
  maxPieces: createLimitedSchema('maxPieces').meta({
    flags: '--max-pieces <count>',
    description: 'the most buildings in the line',
  }),
  count: createLimitedSchema('count').meta({
    flags: '--count <count>',
    description: 'how many walls to list',
    default: 5,
  }),
  /** In milliseconds. */
  timeLimit: createLimitedSchema('timeLimit'),
  /** If given, the search extends this player's buildings at this frame. */
  from: z.object({ player: slotSchema, frame: frameSchema }).optional(),
})

const textLineSchema = z.string().max(2000)
const gapSchema = z.object({ position: pointSchema, gap: z.number() })

export const wallDrawingSchema = wallPlanSchema.extend({
  title: textLineSchema,
  subtitle: textLineSchema,
  notes: createListSchema(textLineSchema, 200),
  /** The indexes of the buildings whose placement is illegal. */
  illegalIndexes: createListSchema(z.int().min(0), 500).optional(),
  leaks: createListSchema(gapSchema.extend({ way: createListSchema(pointSchema, 10_000) }), 200).optional(),
  door: gapSchema
    .extend({ plug: unitTypeSchema, stand: createListSchema(pointSchema, 100) })
    .nullable()
    .optional(),
})
