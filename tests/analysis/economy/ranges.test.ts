import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { listSampleFrames } from '../../../src-main/analysis/economy/economy.ts'
import { findIdleProduction } from '../../../src-main/analysis/economy/idle-production.ts'
import { countRanges } from '../../../src-main/analysis/economy/range-sums.ts'
import { findSupplyBlocks } from '../../../src-main/analysis/economy/supply-blocks.ts'

const ranges = fc.array(
  fc.tuple(fc.nat(30), fc.nat(30)).map(([start, end]) => ({ frame: 10 * start, endFrame: 10 * end })),
)
const countContaining = (list, frame) => list.filter((range) => range.frame <= frame && frame < range.endFrame).length

test('countRanges equals counting at each sample', async () => {
  const property = fc.property(ranges, fc.uniqueArray(fc.nat(300)), (list, frames) => {
    const sampleFrames = Int32Array.from(frames).sort()
    expect([...countRanges(sampleFrames, list)]).toEqual([...sampleFrames].map((frame) => countContaining(list, frame)))
  })
  await fc.assert(property, { seed: 1 })
})

test('a building is idle at exactly the frames at which it stands and nothing is queued', async () => {
  const span = {
    unit: 3,
    type: { id: 111 },
    isCompleted: true,
    isFlying: false,
    position: [0, 0],
    frame: 50,
    endFrame: 250,
  }
  const sampleFrames = listSampleFrames(300, 5)
  const property = fc.property(ranges, (list) => {
    const busyRanges = list.filter(({ frame, endFrame }) => frame < endFrame)
    const production = busyRanges.map(({ frame, endFrame }) => ({ building: 3, queuedFrame: frame, endFrame }))
    const { series } = findIdleProduction(sampleFrames, [span], production, () => 'producer')
    expect([...series.idleProducers.values]).toEqual(
      [...sampleFrames].map((frame) => (countContaining(busyRanges, frame) ? 0 : countContaining([span], frame))),
    )
  })
  await fc.assert(property, { seed: 1 })
})

test.each([
  { used: 17.5, cap: 18, sampleCount: 10, blocks: [{ frame: 24, endFrame: 264, supplyCap: 18, probability: 1 }] },
  { used: 18, cap: 18, sampleCount: 9, blocks: [] },
  { used: 17, cap: 18, sampleCount: 20, blocks: [] },
  { used: 200, cap: 200, sampleCount: 20, blocks: [] },
])('$sampleCount samples at $used of $cap supply', ({ used, cap, sampleCount, blocks }) => {
  const supplyUsed = [0, ...Array(sampleCount).fill(used), 0]
  expect(
    findSupplyBlocks(
      listSampleFrames(24 * (sampleCount + 1)),
      supplyUsed,
      supplyUsed.map(() => cap),
    ),
  ).toEqual(blocks)
})
