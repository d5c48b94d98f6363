import type { Match } from '../model/match.ts'
import type { Frame, Pixel } from '../grid/coordinates.ts'
import { memoizeByObject } from '../memoize-by-object.ts'
import { createSnapshot, type Snapshot } from '../tracking/snapshot.ts'

/** The interval at which moment detection and army moves sample the tracks. */
export const SAMPLE_INTERVAL_SECONDS = 2

export const secondsToFrames = ({ rules }: Match, seconds: number): Frame => Math.round(seconds * rules.framesPerSecond)

const getSampleCache = memoizeByObject((match: Match) => {
  const stepFrames = secondsToFrames(match, SAMPLE_INTERVAL_SECONDS)
  return { stepFrames, samples: new Array<Snapshot | undefined>(Math.floor(match.tracks.frames / stepFrames) + 1) }
})

/** Returns the last sample strictly before `frame`, or the first sample if there is none. Each is created on first use. */
export function getSampleBefore(match: Match, frame: Frame): Snapshot {
  const { stepFrames, samples } = getSampleCache(match)
  const index = Math.max(0, Math.min(samples.length, Math.ceil(frame / stepFrames)) - 1)
  return (samples[index] ??= createSnapshot(match.tracks, index * stepFrames))
}

/** Yields a snapshot at each multiple of `SAMPLE_INTERVAL_SECONDS` from `startFrame` to `endFrame`, inclusive. */
export function* iterateSamples(match: Match, startFrame = 0, endFrame = Infinity): Generator<Snapshot> {
  const { stepFrames } = getSampleCache(match)
  const lastFrame = Math.min(endFrame, match.tracks.frames)
  for (let frame = Math.ceil(startFrame / stepFrames) * stepFrames; frame <= lastFrame; frame += stepFrames)
    yield getSampleBefore(match, frame + 1)
}

/** Returns the rows of `sample` that are within `radius` pixels of `point`. */
export function listRowsNear({ count, x, y }: Snapshot, [pointX, pointY]: Pixel, radius: number): number[] {
  const rows: number[] = []
  for (let row = 0; row < count; row++)
    if ((x[row] - pointX) ** 2 + (y[row] - pointY) ** 2 <= radius ** 2) rows.push(row)
  return rows
}
