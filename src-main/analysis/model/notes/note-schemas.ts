// The persistent format of notes and lessons, in libraries and lesson files. To keep it stable, it does not depend on
// the analysis types, units are stored by name, no field changes its meaning, and a new field needs a default and a
// migration.
import { z } from 'zod'
import { NOTE_LIMITS } from './note-limits.ts'
import { createListSchema, frameSchema, replayIdSchema } from '../requests/common.ts'
import { drillSchema } from './drill-schemas.ts'
import {
  itemIdSchema,
  namedBuildingSchema,
  pixelSchema,
  polylineSchema,
  tileSchema,
  titleSchema,
  unitNameSchema,
} from './field-schemas.ts'

const textSchema = z.string().max(NOTE_LIMITS.text)
/** The frame at which each point of a line is reached, which includes the waits. */
const pointFramesSchema = createListSchema(z.number().min(0), NOTE_LIMITS.points).optional()

const hasFramePerPoint = (points: readonly unknown[], frames?: readonly number[]): boolean =>
  !frames || (frames.length === points.length && frames.every((frame, index) => frame >= (frames[index - 1] ?? 0)))
const FRAME_PER_POINT_MESSAGE = 'It needs one frame for each point, in ascending order'

const commonNoteFields = {
  id: itemIdSchema,
  /** A note that belongs to the map is visible in every game on that map. */
  belongsTo: z.enum(['replay', 'map']),
  /** The first and last frame at which the note is visible, or null if it is always visible. */
  span: z
    .tuple([frameSchema, frameSchema])
    .readonly()
    .refine(([first, last]) => first <= last, 'It ends before it starts')
    .nullable(),
  color: z.string().regex(/^#[0-9a-f]{6}$/),
  text: textSchema,
  /** Set by a lesson file on a note that answers its receiver. `revisionOf` is the id of the note that it edits. */
  reply: z.object({ author: titleSchema, revisionOf: itemIdSchema.nullable() }).optional(),
  /** The note that this one answers. `author` is null unless that note is a reply itself. */
  replyTo: z.object({ id: itemIdSchema, author: titleSchema.nullable() }).optional(),
}

export const noteSchema = z.discriminatedUnion('kind', [
  z.object({ ...commonNoteFields, kind: z.literal('text'), points: z.array(pixelSchema).length(1).readonly() }),
  /** `points` are an arrow's tail and head, or a circle's center and a point on its circumference. */
  z.object({
    ...commonNoteFields,
    kind: z.enum(['arrow', 'circle']),
    points: z.array(pixelSchema).length(2).readonly(),
  }),
  z.object({ ...commonNoteFields, kind: z.literal('stroke'), points: polylineSchema }),
  z
    .object({
      ...commonNoteFields,
      kind: z.literal('route'),
      points: polylineSchema,
      /** One text per point, which may be empty. */
      pointTexts: createListSchema(titleSchema, NOTE_LIMITS.points),
      unit: unitNameSchema,
      snap: z.boolean(),
      /** The walkable path through `points`. It is stored so that a newer planner does not change the drawing. */
      snapped: polylineSchema.nullable(),
      /** Only on a computed route that was saved as a note. The frames count from the unit's departure. */
      elapsedFrames: pointFramesSchema,
    })
    .refine(
      ({ points, snapped, elapsedFrames }) => hasFramePerPoint(snapped ?? points, elapsedFrames),
      FRAME_PER_POINT_MESSAGE,
    )
    .refine(({ points, pointTexts }) => points.length === pointTexts.length, 'It needs one text for each point'),
])

const layersSchema = z.object({
  overlay: z.enum(['none', 'threat', 'influence']),
  threatLayer: z.enum(['ground', 'air', 'detection']),
  influenceLayer: z.enum(['general', 'ground', 'air']),
  decay: z.number().gt(0).lt(1),
  momentum: z.number().min(0).lt(1),
  frontLine: z.boolean(),
  known: z.boolean(),
  activeThreat: z.boolean(),
  threatMemory: z.boolean(),
  memoryHalfLife: z.number().positive(),
  terrain: z.enum(['natural', 'altitude', 'level', 'walkable', 'buildable', 'areas']),
  relief: z.enum(['both', 'level', 'altitude']),
  flat: z.boolean(),
  units: z.boolean(),
  chokes: z.boolean(),
  bases: z.boolean(),
  fog: z.boolean().optional(),
})

const cameraSchema = z.object({
  target: pixelSchema,
  distance: z.number().min(1).max(200_000),
  turn: z.number().min(-7).max(7),
  tilt: z.number().min(0).max(1.6),
  /** The viewport's width divided by its height. In a narrower window, the camera zooms out to show the same area. */
  aspect: z.number().min(0.05).max(50),
})

/** The query in the Route panel. */
const planningSchema = z.object({
  unit: unitNameSchema,
  /** The other units that travel with `unit`. */
  group: createListSchema(unitNameSchema, 400).optional(),
  from: pixelSchema.nullable(),
  to: pixelSchema.nullable(),
  via: createListSchema(pixelSchema, 100),
  zones: createListSchema(z.object({ center: pixelSchema, radius: z.number().positive().max(16_384) }), 2000),
  whatIf: createListSchema(z.object({ unit: unitNameSchema, position: pixelSchema }), 1000),
  planner: z.enum(['safest', 'avoid', 'detour']),
  caution: z.number().min(0).max(1000),
  influence: z.enum(['ignore', 'prefer', 'forbid']),
  goalToFriendly: z.boolean(),
  alternatives: z.boolean(),
})

const wallSchema = z.object({
  against: unitNameSchema,
  /** A planned wall, or null for the wall that the step's player built. */
  plan: z
    .object({
      start: tileSchema,
      buildings: createListSchema(namedBuildingSchema, 500),
      /** Whether the wall's gap is an intended door instead of a leak. */
      hasDoor: z.boolean().optional(),
    })
    .nullable(),
})

const attachedFileFields = { attachment: itemIdSchema, fileName: z.string().max(1000) }

/** `attachment` is the id of a JSON grid, in row-major order from the top left. */
const heatmapSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('imported'), ...attachedFileFields }),
  /** A player's habits, which depend on the other games in the author's library. */
  z.object({
    kind: z.enum(['army', 'fights']),
    attachment: itemIdSchema,
    gameCount: z.int().min(0),
    start: pixelSchema.nullable(),
  }),
])

const stepSchema = z.object({
  id: itemIdSchema,
  replay: replayIdSchema,
  frame: frameSchema,
  /** The slot of the player whose viewpoint the step uses. */
  player: z.int().min(0).max(255).nullable(),
  camera: cameraSchema.nullable(),
  layers: layersSchema,
  planning: planningSchema,
  /**
   * An army's actual path and the suggested one. Both are stored, because a newer analysis might not detect the same
   * move.
   */
  move: z
    .object({
      unit: unitNameSchema,
      went: polylineSchema,
      wentFrames: pointFramesSchema,
      suggested: polylineSchema,
      suggestedFrames: pointFramesSchema,
    })
    .refine(
      (move) => hasFramePerPoint(move.went, move.wentFrames) && hasFramePerPoint(move.suggested, move.suggestedFrames),
      FRAME_PER_POINT_MESSAGE,
    )
    .nullable(),
  wall: wallSchema.nullable().default(null),
  /** The position of the selected moment, such as a fight. */
  marker: pixelSchema.nullable().default(null),
  /** The planned route beside the selected route note. */
  computedRoute: z
    .object({
      unit: unitNameSchema,
      points: polylineSchema,
      waypointFrames: pointFramesSchema,
      isPartial: z.boolean(),
    })
    .refine(({ points, waypointFrames }) => hasFramePerPoint(points, waypointFrames), FRAME_PER_POINT_MESSAGE)
    .nullable()
    .default(null),
  /** Copies of the notes that the step shows, so that later edits of the notes do not change the step. */
  notes: createListSchema(noteSchema, NOTE_LIMITS.notesPerGame),
  caption: textSchema,
  /** The drill that the student is to answer at this step. */
  drill: drillSchema.optional(),
  heatmap: heatmapSchema.optional(),
  /** The state file that replaces the estimated units. */
  stateFile: z.object(attachedFileFields).optional(),
  /** The bot's recording that is shown over the game. */
  recording: z.object(attachedFileFields).optional(),
})

const createLessonSchema = <StepSchema extends z.ZodType<{ id: string }>>(schema: StepSchema) =>
  z.object({
    id: itemIdSchema,
    title: titleSchema,
    steps: createListSchema(schema, NOTE_LIMITS.steps).refine(
      (steps) => new Set(steps.map(({ id }) => id)).size === steps.length,
      'Two steps have the same id',
    ),
  })

export const lessonSchema = createLessonSchema(stepSchema)

/** In a lesson file, a step lists note ids, and holds a copy only of the notes that differ from the game's. */
export const fileLessonSchema = createLessonSchema(
  stepSchema.extend({
    notes: createListSchema(itemIdSchema, NOTE_LIMITS.notesPerGame),
    savedNotes: createListSchema(noteSchema, NOTE_LIMITS.notesPerGame).default([]),
  }),
)

export type Note = Readonly<z.infer<typeof noteSchema>>
export type RouteNote = Extract<Note, { kind: 'route' }>
export type Step = Readonly<z.infer<typeof stepSchema>>
export type Lesson = Readonly<z.infer<typeof lessonSchema>>
export type FileLesson = z.infer<typeof fileLessonSchema>

/** An item with the time of its last edit, in milliseconds since the Unix epoch, which identifies its version. */
export type Timestamped<Item> = Item & { readonly editedAt: number }

/** The layer settings that are user preferences, and so persist across games. */
export const displaySettingsSchema = layersSchema.pick({
  overlay: true,
  decay: true,
  momentum: true,
  frontLine: true,
  memoryHalfLife: true,
  relief: true,
  flat: true,
})
export type DisplaySettings = z.infer<typeof displaySettingsSchema>
