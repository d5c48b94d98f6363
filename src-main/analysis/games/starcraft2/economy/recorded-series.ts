// Fills the samples between a player's recorded statistics.
import type { Series } from '../../../economy/economy.ts'
import type { Frame } from '../../../grid/coordinates.ts'
import { countFramesUpTo } from '../../../tracking/timeline.ts'
import type { Replay } from '../replay/replay.ts'
import type { PlayerStatistics } from '../replay/tracker-events.ts'

export interface StatisticsRecord extends PlayerStatistics {
  readonly frame: Frame
}

/** Returns the statistics of the player in `slot`, sorted by frame. Of several in one loop, the first is kept. */
export function listStatistics({ tracker, loops }: Replay, slot: number): StatisticsRecord[] {
  const records: StatisticsRecord[] = []
  for (const event of tracker)
    if (event.kind === 'stats' && event.player === slot && event.loop <= loops && event.loop !== records.at(-1)?.frame)
      records.push({ ...event.statistics, frame: event.loop })
  return records
}

/**
 * Returns the series of `getValue`. Between two records it is linear or, given `guide`, changes as `guide` does while
 * staying between their values. `sampleFrames` must contain the frame of every record.
 */
export function interpolateRecords(
  sampleFrames: Int32Array,
  records: readonly StatisticsRecord[],
  getValue: (record: StatisticsRecord) => number,
  guide?: Float32Array,
): Series {
  const values = new Float32Array(sampleFrames.length).fill(getValue(records[0]))
  records.forEach((record, index) => {
    const next = records.at(index + 1)
    const start = countFramesUpTo(sampleFrames, record.frame) - 1
    const startValue = getValue(record)
    if (!next) return void values.fill(startValue, start)
    const change = getValue(next) - startValue
    for (let sample = start; sampleFrames[sample] < next.frame; sample++) {
      const offset = guide
        ? guide[sample] - guide[start]
        : Math.round((change * (sampleFrames[sample] - record.frame)) / (next.frame - record.frame))
      values[sample] = startValue + Math.max(Math.min(0, change), Math.min(Math.max(0, change), offset))
    }
  })
  return { source: 'recorded', values }
}

/** Integrates `incomes`, which are per `loopsPerMinute`, up to `lastFrame`. The replay does not record the total. */
export function integrateIncome(
  sampleFrames: Int32Array,
  incomes: Float32Array,
  loopsPerMinute: number,
  lastFrame: Frame,
): Series {
  let total = 0
  const values = incomes.map((income, sample) => {
    if (sample && sampleFrames[sample] <= lastFrame)
      total += (income * (sampleFrames[sample] - sampleFrames[sample - 1])) / loopsPerMinute
    return Math.round(total)
  })
  return { source: 'estimated', values }
}
