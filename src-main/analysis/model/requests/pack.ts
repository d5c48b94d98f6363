import { z } from 'zod'
import { RACES } from '../rules.ts'
import { createListSchema, frameSchema, slotSchema, unitTypeSchema } from './common.ts'
import { influenceSpreadSchema, viewpointSchema } from './threat.ts'

/** The window's current viewpoint and unit, which a pack includes in addition to its defaults. */
const screenSchema = z.object({ viewpoint: viewpointSchema, unit: unitTypeSchema })

export const packQuerySchema = z.object({
  units: createListSchema(unitTypeSchema, 1000)
    .optional()
    .meta({ flags: '--unit <types>', description: 'the units to route (default: a worker and a large unit)' }),
  frames: createListSchema(frameSchema.meta({ valueKind: 'time' }), 10_000)
    .optional()
    .meta({ flags: '--at <times>', description: "the moments of a replay (default: the game's middle)" }),
  player: slotSchema.optional().meta({
    valueKind: 'player',
    flags: '--player <player>',
    description: "only this player's moments: a name or a slot",
  }),
  view: viewpointSchema.shape.view.meta({
    flags: '--view <view>',
    description: 'all enemies, or only what the player had seen',
    default: 'everything',
  }),
  ...influenceSpreadSchema.shape,
  races: createListSchema(z.enum(RACES).meta({ valueKind: 'race' }), 3)
    .optional()
    .meta({ flags: '--race <races>', description: 'whose walls (default: all)' }),
  against: createListSchema(unitTypeSchema, 1000)
    .optional()
    .meta({ flags: '--against <types>', description: 'what the walls stop (default: zergling,zealot)' }),
  walls: z
    .boolean()
    .optional()
    .meta({ flags: '--no-walls', description: 'skip the wall searches, which take most of the time' }),
  screen: screenSchema.optional(),
})

export type PackQuery = Readonly<z.infer<typeof packQuerySchema>>
