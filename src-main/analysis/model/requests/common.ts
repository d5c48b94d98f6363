import { z } from 'zod'

declare module 'zod' {
  interface GlobalMeta {
    /** Marks a value that users give in their own terms: a position in their coordinate system, or a type's name. */
    valueKind?: 'point' | 'zone' | 'unitType' | 'building' | 'time' | 'player' | 'race'
    /** The field's command-line flags, such as `--caution <seconds>`. The flag's name is also its batch row key. */
    flags?: string
  }
}

export const slotSchema = z.int().min(0).max(255)
export const frameSchema = z.int().min(0)
export const unitTypeSchema = z.int().min(0).max(0xffff).meta({ valueKind: 'unitType' })
export const pointSchema = z.tuple([z.number(), z.number()]).readonly().meta({ valueKind: 'point' })
export const tileSchema = z.tuple([z.int(), z.int()]).readonly()

/** The SHA-256 of a replay or map file. */
export const replayIdSchema = z.string().regex(/^[0-9a-f]{64}$/)

export const createListSchema = <Item extends z.ZodType>(
  itemSchema: Item,
  maxLength: number,
): z.ZodReadonly<z.ZodArray<Item>> => z.array(itemSchema).max(maxLength).readonly()
