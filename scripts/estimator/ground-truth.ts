import { COMPLETED } from '../../src-main/analysis/tracking/unit-tracks.ts'

/** One unit's ground truth from the engine, sampled every `TRUTH_STEP_FRAMES` from frame `first` to frame `last`. */
export interface TrueUnit {
  readonly tag: number
  readonly owner: number
  readonly first: number
  readonly last: number
  /** `SAMPLE_LENGTH` values per sample: type, x, y, flags, hit points and shields. */
  readonly samples: Uint16Array
}

export interface GroundTruth {
  readonly validUntil: number
  readonly units: readonly TrueUnit[]
}

export interface TrueState {
  readonly type: number
  readonly x: number
  readonly y: number
  readonly flags: number
  readonly hp: number
  readonly shields: number
}

export const TRUTH_STEP_FRAMES = 48
const SAMPLE_LENGTH = 6

export function parseGroundTruth(text: string): GroundTruth {
  const [header, ...lines] = text.trim().split('\n')
  const { validUntil } = JSON.parse(header)
  const units: { tag: number; owner: number; first: number; last: number; samples: number[] }[] = []
  const latestByTag = new Map<number, (typeof units)[number]>()
  for (const line of lines) {
    const { frame, units: rows } = JSON.parse(line)
    if (frame > validUntil) break
    for (const [tag, owner, type, x, y, hp, shields, flags] of rows) {
      let unit = latestByTag.get(tag)
      if (!unit || unit.last !== frame - TRUTH_STEP_FRAMES || unit.owner !== owner) {
        units.push((unit = { tag, owner, first: frame, last: frame, samples: [] }))
        latestByTag.set(tag, unit)
      }
      unit.last = frame
      unit.samples.push(type, x, y, flags, hp, shields)
    }
  }
  return { validUntil, units: units.map((unit) => ({ ...unit, samples: Uint16Array.from(unit.samples) })) }
}

/** Returns the sample nearest to `frame`. */
export function getTrueState({ first, last, samples }: TrueUnit, frame: number): TrueState {
  const offset = SAMPLE_LENGTH * Math.round((Math.min(Math.max(frame, first), last) - first) / TRUTH_STEP_FRAMES)
  return {
    type: samples[offset],
    x: samples[offset + 1],
    y: samples[offset + 2],
    flags: samples[offset + 3],
    hp: samples[offset + 4],
    shields: samples[offset + 5],
  }
}

export function findTrueCompletionFrame(unit: TrueUnit): number {
  for (let frame = unit.first; frame <= unit.last; frame += TRUTH_STEP_FRAMES)
    if (getTrueState(unit, frame).flags & COMPLETED) return frame
  return Infinity
}

/** Returns a function that finds the holder of `tag` at approximately `frame`. Tags repeat in long games. */
export function createTagLookup({ units }: GroundTruth): (tag: number, frame: number) => TrueUnit | undefined {
  const holdersByTag = Map.groupBy(units, (unit) => unit.tag)
  return (tag, frame) => holdersByTag.get(tag)?.findLast((unit) => unit.first <= frame + TRUTH_STEP_FRAMES)
}
