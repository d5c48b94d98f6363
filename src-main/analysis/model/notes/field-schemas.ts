// The fields that the persistent formats of notes, lessons and drills share.
import { z } from 'zod'
import { NOTE_LIMITS } from './note-limits.ts'

export const itemIdSchema = z.string().regex(/^[\w-]{1,64}$/)
export const titleSchema = z.string().max(NOTE_LIMITS.title)
export const unitNameSchema = z.string().min(1).max(100)
const coordinateSchema = z.number().min(0).max(16_384)
export const pixelSchema = z.tuple([coordinateSchema, coordinateSchema]).readonly()
export const polylineSchema = z.array(pixelSchema).min(2).max(NOTE_LIMITS.points).readonly()
export const tileSchema = z.tuple([z.int().min(0).max(511), z.int().min(0).max(511)]).readonly()
export const namedBuildingSchema = z.object({ unit: unitNameSchema, tile: tileSchema })
/** In milliseconds since 1970. The maximum is far enough below 2⁵³ that increments remain exact. */
export const timeSchema = z.int().min(0).max(1e15)
