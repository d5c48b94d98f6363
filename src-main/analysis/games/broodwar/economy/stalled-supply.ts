// The unit estimate starts each queued unit on time, but the game holds it back until its supply is free.
import { ECONOMY_STEP_FRAMES } from '../../../economy/economy.ts'
import type { Frame } from '../../../grid/coordinates.ts'
import { compareByFrame } from '../../../tracking/timeline.ts'

/** A unit that reaches the head of its queue at `frame`. */
export interface QueuedStart {
  readonly frame: Frame
  readonly supply: number
}

/** Returns, per sample, the supply of the `starts` that still wait. `freeSupply` counts all of them as started. */
export function computeStalledSupply(freeSupply: Float32Array, starts: readonly QueuedStart[]): Float32Array {
  const sortedStarts = starts.toSorted(compareByFrame)
  const stalledSupply = new Float32Array(freeSupply.length)
  const waiting: number[] = []
  for (let sample = 0, next = 0, total = 0; sample < freeSupply.length; sample++) {
    for (; next < sortedStarts.length && sortedStarts[next].frame <= sample * ECONOMY_STEP_FRAMES; next++) {
      waiting.push(sortedStarts[next].supply)
      total += sortedStarts[next].supply
    }
    for (let index = 0; index < waiting.length && freeSupply[sample] + total > 0;)
      if (waiting[index] <= freeSupply[sample] + total) total -= waiting.splice(index, 1)[0]
      else index++
    stalledSupply[sample] = total
  }
  return stalledSupply
}
