// What the Economy tab shows of a player's economy.
import type { FrameRange, IdleInterval, PlayerEconomy, SeriesName } from '../analysis/economy/economy.ts'
import type { Frame, Pixel } from '../analysis/grid/coordinates.ts'
import { createMessage, type Message } from '../analysis/model/message.ts'

export { findSampleIndex, type Economy, type PlayerEconomy } from '../analysis/economy/economy.ts'

/** A period that is shaded on a chart. A click on it goes to its start, and to its position if it has one. */
export interface MarkedRange extends FrameRange {
  readonly position?: Pixel
}

type ChartSeriesName = Exclude<SeriesName, 'idleWorkers'>

export interface EconomyChart {
  readonly title: Message
  readonly series: ChartSeriesName
  /** A dashed line that bounds `series`. */
  readonly limit?: ChartSeriesName
  /** Set if the series changes too often to be read beside the other players'. */
  readonly isSolo?: true
}

/** Shorter idle time is normal for any player. About 20 seconds in both games. */
const MIN_NOTABLE_IDLE_FRAMES = 460
const MAX_NOTABLE_IDLE_COUNT = 5
/** Later in a game, a player leaves buildings idle on purpose. */
const MAX_IDLE_SUPPLY = 180
const MAX_IDLE_WORKERS = 50

/**
 * Returns the longest idle intervals that start below the supply and worker limits, sorted by frame. An interval counts
 * only if a new production item ends it, which excludes the buildings that the player has stopped using.
 */
export function listNotableIdleIntervals(
  { idleIntervals, production, series }: PlayerEconomy,
  findIndex: (frame: Frame) => number,
): IdleInterval[] {
  const queuesByBuilding = Map.groupBy(production, ({ building }) => building)
  const isNotable = ({ frame, endFrame, role, building }: IdleInterval): boolean =>
    endFrame - frame >= MIN_NOTABLE_IDLE_FRAMES &&
    series.supplyUsed.values[findIndex(frame)] < MAX_IDLE_SUPPLY &&
    (role === 'producer' || series.workers.values[findIndex(frame)] < MAX_IDLE_WORKERS) &&
    (queuesByBuilding.get(building) ?? []).some(({ queuedFrame }) => queuedFrame === endFrame)
  return idleIntervals
    .filter(isNotable)
    .sort((a, b) => b.endFrame - b.frame - (a.endFrame - a.frame))
    .slice(0, MAX_NOTABLE_IDLE_COUNT)
    .sort((a, b) => a.frame - b.frame)
}

export const SUPPLY_CHART: EconomyChart = {
  title: createMessage('economy.supply'),
  series: 'supplyUsed',
  limit: 'supplyCap',
}
export const IDLE_CHART: EconomyChart = {
  title: createMessage('economy.idleProducers'),
  series: 'idleProducers',
  limit: 'producers',
  isSolo: true,
}
export const LARVA_CHART: EconomyChart = { title: createMessage('economy.larvae'), series: 'larvae', isSolo: true }
export const WORKER_CHART: EconomyChart = { title: createMessage('economy.workers'), series: 'workers' }
export const RESOURCE_CHARTS: readonly EconomyChart[] = [
  { title: createMessage('economy.minerals'), series: 'minerals' },
  { title: createMessage('economy.gas'), series: 'gas' },
  { title: createMessage('economy.mineralIncome'), series: 'mineralIncome' },
  { title: createMessage('economy.gasIncome'), series: 'gasIncome' },
]
export const ARMY_CHARTS: readonly EconomyChart[] = [
  { title: createMessage('economy.armyValue'), series: 'armyValue' },
  { title: createMessage('economy.valueLost'), series: 'valueLost' },
]
