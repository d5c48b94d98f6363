import { expect, test } from 'vitest'
import { computeBuildDelays } from '../../src-renderer/game/build-delays.ts'

const createItem = (kind, id, frame) => ({ kind, id, frame })

test('returns the delay in frames against the benchmark item with the same kind, ID and occurrence, or undefined', () => {
  const build = [
    createItem('building', 1, 100),
    createItem('tech', 1, 150),
    createItem('building', 1, 300),
    createItem('building', 1, 400),
  ]
  const benchmark = [createItem('building', 1, 90), createItem('building', 2, 120), createItem('building', 1, 320)]
  expect(computeBuildDelays(build, benchmark)).toEqual([10, undefined, -20, undefined])
})
