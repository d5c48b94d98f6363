import { findSampleIndex, type Economy, type PlayerEconomy, type ProductionItem } from '../../economy/economy.ts'
import type { Frame } from '../../grid/coordinates.ts'
import { findIndexAfter } from '../../tracking/timeline.ts'

/** What the model knows about one side at one frame, summed over its players. Values are minerals plus gas. */
export interface SideState {
  readonly supply: number
  readonly workers: number
  readonly armyValue: number
  readonly bank: number
  /** Per minute. */
  readonly income: number
  readonly gathered: number
  readonly valueLost: number
  /** The part of `valueLost` from the last `RECENT_FRAMES`. */
  readonly recentLoss: number
  /** The number of finished upgrades and techs. */
  readonly upgrades: number
  /** Means over the game so far. They show how well the side has been spending. */
  readonly meanSupply: number
  readonly meanMinerals: number
}

/**
 * Amounts to add to a `SideState`. Unless they are given, `supply` follows `workers` and `armyValue`, `income` follows
 * `workers`, and `recentLoss` follows `valueLost`. Pass 0 to keep one of them unchanged.
 */
export type StateChange = Partial<SideState>

type StateSeriesName =
  | 'supplyUsed'
  | 'workers'
  | 'armyValue'
  | 'minerals'
  | 'gas'
  | 'mineralIncome'
  | 'gasIncome'
  | 'mineralsGathered'
  | 'gasGathered'
  | 'valueLost'

/** The parts of an `Economy` that a state is read from. */
export interface StateSource extends Pick<Economy, 'sampleFrames'> {
  readonly players: readonly (Pick<PlayerEconomy, 'slot' | 'recordedFrames'> & {
    readonly series: Pick<PlayerEconomy['series'], StateSeriesName>
    readonly production: readonly Pick<ProductionItem, 'kind' | 'endFrame'>[]
  })[]
}

/** About a minute and a half in both games. */
const RECENT_FRAMES = 1920
/** Typical of both games. */
const ARMY_VALUE_PER_SUPPLY = 65
const INCOME_PER_WORKER = 50

export function mapState(state: SideState, getValue: (value: number, field: keyof SideState) => number): SideState {
  const result = { ...state }
  for (const field of Object.keys(state) as (keyof SideState)[]) result[field] = getValue(state[field], field)
  return result
}

function computeRunningMeans(sampleFrames: Int32Array, values: Float32Array): Float32Array {
  let integral = 0
  return values.map((value, sample) => {
    if (sample === 0) return value
    integral += value * (sampleFrames[sample] - sampleFrames[sample - 1])
    return integral / sampleFrames[sample]
  })
}

function createPlayerReader(source: StateSource, player: StateSource['players'][number]): (frame: Frame) => SideState {
  const { series, recordedFrames, production } = player
  const meanSupplies = computeRunningMeans(source.sampleFrames, series.supplyUsed.values)
  const meanMinerals = computeRunningMeans(source.sampleFrames, series.minerals.values)
  const research = production.filter(({ kind }) => kind === 'upgrade' || kind === 'tech')
  const records = Array.from(recordedFrames, (frame) => ({ frame }))
  // Between two recorded frames a series is interpolated towards the later one, which would reveal the future.
  const findSample = (frame: Frame): number =>
    findSampleIndex(source, records[findIndexAfter(records, frame) - 1]?.frame ?? frame)
  return (frame) => {
    const sample = findSample(frame)
    // StarCraft II records a negative loss after some cancellations.
    const read = (name: StateSeriesName, index = sample): number => Math.max(0, series[name].values[index])
    return {
      supply: read('supplyUsed'),
      workers: read('workers'),
      armyValue: read('armyValue'),
      bank: read('minerals') + read('gas'),
      income: read('mineralIncome') + read('gasIncome'),
      gathered: read('mineralsGathered') + read('gasGathered'),
      valueLost: read('valueLost'),
      recentLoss: Math.max(0, read('valueLost') - read('valueLost', findSample(frame - RECENT_FRAMES))),
      upgrades: research.filter(({ endFrame }) => endFrame <= frame).length,
      meanSupply: meanSupplies[sample],
      meanMinerals: Math.max(0, meanMinerals[sample]),
    }
  }
}

/** Returns a function that reads the state of the players in `slots`, of whom `source` must have at least one. */
export function createSideReader(source: StateSource, slots: readonly number[]): (frame: Frame) => SideState {
  const readers = source.players
    .filter(({ slot }) => slots.includes(slot))
    .map((player) => createPlayerReader(source, player))
  const stateByFrame = new Map<Frame, SideState>()
  const sumStates = (frame: Frame): SideState =>
    readers.map((read) => read(frame)).reduce((sum, state) => mapState(sum, (value, field) => value + state[field]))
  return (frame) => stateByFrame.getOrInsertComputed(frame, sumStates)
}

/** Returns `state` plus `change`, with no field below 0. */
export function applyChange(state: SideState, change: StateChange): SideState {
  const workers = Math.max(-state.workers, change.workers ?? 0)
  const armyValue = Math.max(-state.armyValue, change.armyValue ?? 0)
  const impliedChange: StateChange = {
    supply: workers + armyValue / ARMY_VALUE_PER_SUPPLY,
    income: workers * INCOME_PER_WORKER,
    recentLoss: change.valueLost,
  }
  return mapState(state, (value, field) => Math.max(0, value + (change[field] ?? impliedChange[field] ?? 0)))
}
