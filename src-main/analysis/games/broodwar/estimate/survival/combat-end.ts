import type { Frame } from '../../../../grid/coordinates.ts'
import type { EstimationInput } from '../estimation-input.ts'
import { NEVER } from '../../../../tracking/unit-tracks.ts'

/** Units keep fighting for about this long after the last command. */
const LAST_FIGHT_FRAMES = 480

/**
 * Returns the frame after which no death of a unit of `slot` is estimated: when the player leaves, or when all stop
 * playing. A replay that an observer saved can go on long after that.
 */
export const getCombatEndFrame = ({ resolvedCommands, leaveFrames }: EstimationInput, slot: number): Frame =>
  Math.min(leaveFrames[slot], (resolvedCommands.at(-1)?.frame ?? NEVER) + LAST_FIGHT_FRAMES)
