import type { Frame } from '../grid/coordinates.ts'

/** From `frame` until the next entry of `slot`, the players in `viewerSlots` see what the units of `slot` see. */
export interface VisionShare {
  readonly frame: Frame
  readonly slot: number
  readonly viewerSlots: readonly number[]
}
