import type { Frame } from '../../../../grid/coordinates.ts'
import { countFramesBetween, toSortedFrames } from '../../../../tracking/timeline.ts'
import type { ResolvedCommand } from '../commands/command-log.ts'

/** The frames of one player's commands that cost resources, whether or not they succeeded. */
export class SpendingTimeline {
  readonly #frames: Int32Array

  constructor(commands: readonly ResolvedCommand[], slot: number) {
    const spendingKinds = new Set(['train', 'unitMorph', 'build', 'buildingMorph', 'tech', 'upgrade'])
    this.#frames = toSortedFrames(
      commands.filter((resolved) => resolved.slot === slot && spendingKinds.has(resolved.command.kind)),
      ({ frame }) => frame,
    )
  }

  countCommands(startFrame: Frame, endFrame: Frame): number {
    return countFramesBetween(this.#frames, startFrame, endFrame)
  }
}
