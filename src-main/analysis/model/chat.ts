import type { Frame } from '../grid/coordinates.ts'

export interface ChatLine {
  readonly frame: Frame
  /** The sender's slot. Null if the sender cannot be matched to one. */
  readonly slot: number | null
  readonly text: string
}
