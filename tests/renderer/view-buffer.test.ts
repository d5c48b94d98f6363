import { expect, test } from 'vitest'
import { createSnapshot } from '../../src-main/analysis/tracking/snapshot.ts'
import { ViewBuffer } from '../../src-renderer/map/view-buffer.ts'
import { createMatch, createUnit } from '../support/matches.ts'

const PIXELS_PER_FRAME = 4
const { tracks } = createMatch([
  createUnit(0, 'Terran_SCV', [9, 9], { death: 100 }),
  createUnit(0, 'Terran_Marine', [0, 0], { keyframes: [{ frame: 10_000, position: [10_000 * PIXELS_PER_FRAME, 0] }] }),
])
const createView = (frame) => ({ units: createSnapshot(tracks, frame), known: null })
const getMarineX = ({ interpolatedView }) => interpolatedView.units.x.at(-1)

test.each([0.5, 1, 4, 16])('at speed %d, a unit moves evenly although views arrive unevenly', (speed) => {
  const [buffer, frameRate, latencyTicks] = [new ViewBuffer(), 24 * speed, [1, 3, 2, 1, 4]]
  let [view, request, requestCount] = [createView(0), null, 0]
  const positions = Array.from({ length: 600 }, (_, tick) => {
    const exactFrame = (tick * frameRate) / 60
    if (request?.arrivalTick <= tick) [view, request] = [createView(request.frame), null]
    if (!request && Math.floor(exactFrame) !== view.units.frame)
      request = { frame: Math.floor(exactFrame), arrivalTick: tick + latencyTicks[requestCount++ % 5] }
    return getMarineX(buffer.update(view, { isPlaying: true, exactFrame, frameRate, captureFrame: null }))
  })
  const expectedMove = (PIXELS_PER_FRAME * frameRate) / 60
  // The first second measures the latency.
  for (let tick = 60; tick < positions.length; tick++)
    expect(Math.abs((positions[tick] - positions[tick - 1]) / expectedMove - 1)).toBeLessThan(0.75)
})

test('a pause, and a seek in either direction, show the latest view itself', () => {
  const buffer = new ViewBuffer()
  for (const [frame, isPlaying] of [
    [50, true],
    [2000, true],
    [30, true],
    [32, false],
  ]) {
    const view = createView(frame)
    const clock = { isPlaying, exactFrame: frame + 0.5, frameRate: 24, captureFrame: null }
    expect(buffer.update(view, clock).interpolatedView).toBe(view)
  }
})

test('a captured frame lies between the two views around it', () => {
  const buffer = new ViewBuffer()
  const clock = { isPlaying: false, exactFrame: 0, frameRate: 24 }
  buffer.update(createView(10), { ...clock, captureFrame: 10 })
  expect(getMarineX(buffer.update(createView(11), { ...clock, captureFrame: 10.75 }))).toBe(10.75 * PIXELS_PER_FRAME)
})
