// The persistent format of drills and their answers, in libraries and lesson files. A drill holds what happened in the
// game, so that it outlives the finding that it was made from.
import { z } from 'zod'
import { createListSchema, frameSchema, slotSchema } from '../requests/common.ts'
import { PRIORITY_CHOICES } from './drill-choices.ts'
import {
  itemIdSchema,
  namedBuildingSchema,
  pixelSchema,
  polylineSchema,
  tileSchema,
  timeSchema,
  titleSchema,
  unitNameSchema,
} from './field-schemas.ts'
import { NOTE_LIMITS } from './note-limits.ts'

const buildingsSchema = createListSchema(namedBuildingSchema, NOTE_LIMITS.drillBuildings)
/** In minerals plus gas. */
const valueSchema = z.number().min(0).max(1e7)

/** `id` is unique within a game. The game pauses at `frame`, seen by the player in slot `player`. */
const commonFields = { id: itemIdSchema, frame: frameSchema, player: slotSchema }

export const drillSchema = z.discriminatedUnion('kind', [
  /** `actual` is the army's path. The answer has the same endpoints. */
  z.object({ ...commonFields, kind: z.literal('route'), unit: unitNameSchema, actual: polylineSchema }),
  z.object({
    ...commonFields,
    kind: z.literal('wall'),
    start: tileSchema,
    position: pixelSchema,
    against: unitNameSchema,
    /** The buildings that the answer may use, each as often as it is listed. */
    available: createListSchema(unitNameSchema, NOTE_LIMITS.drillBuildings),
    actual: buildingsSchema,
    best: buildingsSchema,
  }),
  z.object({
    ...commonFields,
    kind: z.literal('fight'),
    /** The army's main type, its position and its value. */
    unit: unitNameSchema,
    from: pixelSchema,
    armyValue: valueSchema,
    /** The position of the battle, and the base to retreat to. */
    position: pixelSchema,
    home: pixelSchema,
    lostValue: valueSchema,
    killedValue: valueSchema,
  }),
  z.object({
    ...commonFields,
    kind: z.literal('priority'),
    /** The first is the remedy for the mistake, which lasted `seconds`. */
    rightChoices: z.array(z.enum(PRIORITY_CHOICES)).min(1).max(PRIORITY_CHOICES.length),
    seconds: z.int().min(0).max(1e6),
  }),
])

export const drillAnswerSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('route'), via: createListSchema(pixelSchema, NOTE_LIMITS.drillWaypoints) }),
  z.object({ kind: z.literal('wall'), buildings: buildingsSchema }),
  z.object({ kind: z.literal('fight'), choice: z.enum(['fight', 'retreat']) }),
  z.object({ kind: z.literal('priority'), choice: z.enum(PRIORITY_CHOICES) }),
])

export const drillAttemptSchema = z
  .object({
    id: itemIdSchema,
    drill: drillSchema,
    answer: drillAnswerSchema,
    answeredAt: timeSchema,
    score: z.number().min(0).max(1),
    /** Null for the library's own user. An attempt in a lesson file has its sender's name, which may be empty. */
    author: titleSchema.nullable(),
  })
  .refine(({ drill, answer }) => drill.kind === answer.kind, 'The answer is for another kind of drill')

export type NamedBuilding = Readonly<z.infer<typeof namedBuildingSchema>>
export type Drill = Readonly<z.infer<typeof drillSchema>>
export type DrillAnswer = Readonly<z.infer<typeof drillAnswerSchema>>
export type DrillAttempt = Readonly<z.infer<typeof drillAttemptSchema>>
export type DrillOfKind<Kind extends Drill['kind']> = Extract<Drill, { kind: Kind }>
