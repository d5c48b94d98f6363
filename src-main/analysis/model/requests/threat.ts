import { z } from 'zod'
import { createListSchema, frameSchema, pointSchema, slotSchema, unitTypeSchema } from './common.ts'
import { DEFAULT_DECAY, DEFAULT_MOMENTUM, MAX_GROUP_SIZE } from './defaults.ts'

/** A hypothetical enemy unit placed by the user. */
export const whatIfUnitSchema = z.object({ type: unitTypeSchema, position: pointSchema })

/** Selects the player whose enemies count, the frame, and how much of the game state is known. */
export const viewpointSchema = z.object({
  frame: frameSchema,
  /** Slot of the threatened player. If null, only what-if units are threats. */
  player: slotSchema.nullable(),
  /** Defaults to `everything`. `known` is limited to what the player and their allies have observed. */
  view: z.enum(['everything', 'known']).optional(),
  /**
   * In the `known` view, `active` includes visible enemies and `memory` includes enemies at their last observed
   * positions. Both default to true.
   */
  active: z.boolean().optional(),
  memory: z.boolean().optional(),
  /** Half-life, in seconds, of the weight of a remembered mobile unit. */
  memoryHalfLife: z.number().positive().optional(),
  whatIf: createListSchema(whatIfUnitSchema, 1000).optional(),
})

export const threatQuerySchema = viewpointSchema.extend({
  layer: z.enum(['ground', 'air', 'detection']).meta({
    flags: '--layer <layer>',
    description: "what is threatened (default: the unit's own layer, or ground)",
  }),
  /** The threatened unit type's box, armor and size determine the damage. */
  unit: unitTypeSchema.optional().meta({
    flags: '--unit <type>',
    description: "the threatened unit (default: a typical one of the player's race)",
  }),
  groupSize: z.int().min(1).max(MAX_GROUP_SIZE).optional().meta({
    flags: '--group-size <count>',
    description: 'how many such units stand together, so that splash and spells hit several',
    default: 1,
  }),
})

export const influenceSpreadSchema = z.object({
  decay: z.number().gt(0).lt(1).optional().meta({
    flags: '--decay <share>',
    description: 'the share of influence lost over each tile',
    default: DEFAULT_DECAY,
  }),
  momentum: z.number().min(0).lt(1).optional().meta({
    flags: '--momentum <share>',
    description: 'the share of influence kept from one second to the next',
    default: DEFAULT_MOMENTUM,
  }),
})

export const influenceQuerySchema = viewpointSchema.omit({ whatIf: true }).extend({
  player: slotSchema,
  layer: z
    .enum(['ground', 'air', 'general'])
    .meta({ flags: '--layer <layer>', description: 'strength against what', default: 'general' }),
  ...influenceSpreadSchema.shape,
})

export const viewQuerySchema = z.object({
  viewpoint: viewpointSchema,
  /** Adds the player's fog of war in any view. The `known` view always has it. */
  fog: z.boolean().optional(),
  overlay: z
    .discriminatedUnion('kind', [
      threatQuerySchema.pick({ layer: true, unit: true }).extend({ kind: z.literal('threat') }),
      influenceQuerySchema.pick({ layer: true, decay: true, momentum: true }).extend({ kind: z.literal('influence') }),
    ])
    .nullable(),
})
