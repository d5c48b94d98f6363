import { ECONOMY_STEP_FRAMES, MAX_SUPPLY, type SupplyBlock } from './economy.ts'

export const MIN_SUPPLY_BLOCK_FRAMES = 240

export const isSupplyBlocked = (supplyUsed: number, supplyCap: number): boolean =>
  supplyCap < MAX_SUPPLY && supplyCap - supplyUsed < 1

/** Returns the runs of blocked samples that last at least `MIN_SUPPLY_BLOCK_FRAMES`. `probabilities` is per sample. */
export function findSupplyBlocks(
  sampleFrames: Int32Array,
  supplyUsed: ArrayLike<number>,
  supplyCap: ArrayLike<number>,
  probabilities?: Float32Array,
): SupplyBlock[] {
  const blocks: SupplyBlock[] = []
  for (let start = 0, index = 0; index <= sampleFrames.length; index++) {
    if (index < sampleFrames.length && isSupplyBlocked(supplyUsed[index], supplyCap[index])) continue
    const endFrame = index < sampleFrames.length ? sampleFrames[index] : sampleFrames[index - 1] + ECONOMY_STEP_FRAMES
    if (index > start && endFrame - sampleFrames[start] >= MIN_SUPPLY_BLOCK_FRAMES) {
      const probability = probabilities
        ? probabilities.subarray(start, index).reduce((sum, value) => sum + value) / (index - start)
        : 1
      blocks.push({ frame: sampleFrames[start], endFrame, supplyCap: supplyCap[start], probability })
    }
    start = index + 1
  }
  return blocks
}

/** A player with a cap of 0 has left or lost, and is not blocked. */
export const hasSupplyProviders = ({ supplyCap }: SupplyBlock): boolean => supplyCap > 0
