import { z } from 'zod'
import { slotSchema } from './common.ts'

export const cameraQuerySchema = z.object({
  subject: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('director') }),
    z.object({ kind: z.literal('unit'), unit: z.int().min(0) }),
    z.object({ kind: z.enum(['army', 'actions', 'screen']), player: slotSchema }),
  ]),
  /** The playback speed. A faster path has fewer cuts per game minute, and a wider view. */
  speed: z.number().positive().max(64),
  /** Replaces every pan and zoom with a still view that cuts when the subject leaves it. */
  isMotionReduced: z.boolean(),
})

export type CameraQuery = z.infer<typeof cameraQuerySchema>
