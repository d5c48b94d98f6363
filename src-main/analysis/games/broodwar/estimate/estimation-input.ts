import type { Player } from '../../../model/replay-info.ts'
import type { Frame, Pixel } from '../../../grid/coordinates.ts'
import type { Terrain } from '../../../terrain/terrain.ts'
import type { NeutralTags } from './commands/neutral-tags.ts'
import type { CommandLog } from './commands/command-log.ts'
import type { Predictor } from './models/predictor.ts'

/** The input shared by every stage of the estimator. */
export interface EstimationInput extends CommandLog {
  readonly terrain: Terrain
  readonly frames: Frame
  /** The players whose units are estimated. */
  readonly players: readonly Player[]
  /** By slot, the frame at which the player left, or the last frame of the game. */
  readonly leaveFrames: readonly Frame[]
  readonly neutralTags: NeutralTags
  /** By slot, the allocation rank of the player's first unit, if known. */
  readonly startingRanks: readonly (number | undefined)[]
  readonly predictOutcome: Predictor
}

/** `slot` must belong to a tracked player, which always has a start location. */
export const getStartLocation = ({ players }: EstimationInput, slot: number): Pixel =>
  players.find((player) => player.slot === slot)?.start as Pixel
