// The lines of a bot's recording, as far as the window reads them. Positions are in pixels, whatever the bot used.
import type { Frame, Pixel } from '../grid/coordinates.ts'

export const RECORDING_FORMAT = 'highground.recording'

export interface RecordingHeader {
  readonly format: typeof RECORDING_FORMAT
  readonly version: number
  readonly game: string
  readonly map: { readonly name: string; readonly width: number; readonly height: number }
}

/** The number of values of each enemy in `RecordedCall.enemies`. */
export const ENEMY_COLUMN_COUNT = 4

export interface RecordedCall {
  /** The frame of the live state when the call was answered; 0 before the first state. */
  readonly frame: Frame
  readonly method: string
  readonly milliseconds: number
  readonly error?: { readonly message: string }
  /** After a state: for each known enemy, its type, x, y and the frames since it was seen, in one flat list. */
  readonly enemies?: readonly number[]
  /** The waypoints of each route in the result. */
  readonly paths?: readonly (readonly Pixel[])[]
}
