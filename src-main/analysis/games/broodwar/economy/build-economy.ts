// Assembles a player's economy from the estimated series and the unit tracks.
import {
  ECONOMY_STEP_FRAMES,
  listSampleFrames,
  type BaseWorkers,
  type IdleWorkerInterval,
  type PlayerEconomy,
  type SeriesName,
} from '../../../economy/economy.ts'
import { findIdleProduction } from '../../../economy/idle-production.ts'
import { findSupplyBlocks, hasSupplyProviders } from '../../../economy/supply-blocks.ts'
import { createUnitLookup, listUnitSpans } from '../../../economy/unit-spans.ts'
import { sumArmyValue, sumValueLost } from '../../../economy/value-series.ts'
import type { Terrain } from '../../../terrain/terrain.ts'
import { compareByFrame } from '../../../tracking/timeline.ts'
import type { UnitTracks } from '../../../tracking/unit-tracks.ts'
import { BROOD_WAR } from '../rules.ts'
import { addInterval } from './calibrated-interval.ts'
import { computeMovingMean, computePrefixSums, delayColumn } from './columns.ts'
import type { EconomyModel } from './economy-model.ts'
import type { EstimatedSeries } from './estimate-series.ts'
import type { EconomyInput } from './economy-input.ts'
import { getProductionRole } from './production-roles.ts'
import { listActiveTasks } from './unit-counts.ts'

const SAMPLES_PER_MINUTE = (60 * BROOD_WAR.framesPerSecond) / ECONOMY_STEP_FRAMES
/** An income is the mean rate over this many samples before its own, so it shows nothing that is yet to be gathered. */
const INCOME_SAMPLE_COUNT = 15
/** A worker that is stationary for less than this is between two commands, not idle. */
const MIN_IDLE_WORKER_FRAMES = 120

export const computeIncome = (rates: Float32Array): Float32Array =>
  computeMovingMean(delayColumn(rates, 1), 1 - INCOME_SAMPLE_COUNT, 0).map((rate) =>
    Math.round(rate * SAMPLES_PER_MINUTE),
  )

/** Returns the values of the series that do not depend on the tracks. */
export function listSeriesValues({
  values: { mineralRate, gasRate, ...values },
}: EstimatedSeries): Record<Exclude<SeriesName, keyof TrackValues>, Float32Array> {
  const accumulate = (rates: Float32Array): Float32Array =>
    new Float32Array(computePrefixSums(rates).subarray(0, -1).map(Math.round))
  return {
    ...values,
    mineralsGathered: accumulate(mineralRate),
    gasGathered: accumulate(gasRate),
    mineralIncome: computeIncome(mineralRate),
    gasIncome: computeIncome(gasRate),
  }
}

export type TrackValues = Record<'armyValue' | 'valueLost', Float32Array>

export const computeTrackValues = (sampleFrames: Int32Array, tracks: UnitTracks, slot: number): TrackValues => ({
  armyValue: sumArmyValue(sampleFrames, listUnitSpans(tracks, BROOD_WAR, slot), BROOD_WAR),
  valueLost: sumValueLost(sampleFrames, tracks, BROOD_WAR, slot),
})

function listBaseWorkers({ sites }: EstimatedSeries, { bases }: Terrain): BaseWorkers[] {
  const getFirstSample = ({ workers }: (typeof sites)[number]): number => workers.findIndex((count) => count >= 1)
  const usedSites = sites
    .filter((site) => getFirstSample(site) >= 0)
    .sort((a, b) => getFirstSample(a) - getFirstSample(b))
  return [...Map.groupBy(usedSites, ({ site }) => site.resources[0].base)].map(([base, baseSites]) => {
    const [mineralWorkers, gasWorkers] = [false, true].map((isGeyser) => {
      const matchingSites = baseSites.filter(({ site }) => site.resources[0].isGeyser === isGeyser)
      return baseSites[0].workers.map((_, sample) =>
        Math.round(matchingSites.reduce((sum, { workers }) => sum + workers[sample], 0)),
      )
    })
    return { base, position: bases[base].position, mineralWorkers, gasWorkers }
  })
}

/** Lists only the idle periods that end in a command. After its last one, a worker may as well be dead. */
const listIdleWorkers = ({ units, frames }: EconomyInput): IdleWorkerInterval[] =>
  units
    .flatMap((unit) => listActiveTasks(unit).filter(({ endFrame }) => endFrame < Math.min(unit.deathFrame, frames)))
    .filter(({ kind, frame, endFrame }) => kind === 'idle' && endFrame - frame >= MIN_IDLE_WORKER_FRAMES)
    .map(({ frame, endFrame, position }) => ({ frame, endFrame, position }))
    .sort(compareByFrame)

export function buildPlayerEconomy(
  input: EconomyInput,
  estimate: EstimatedSeries,
  tracks: UnitTracks,
  terrain: Terrain,
  { intervals }: EconomyModel,
): PlayerEconomy {
  const { slot } = input
  const sampleFrames = listSampleFrames(input.frames)
  const spans = listUnitSpans(tracks, BROOD_WAR, slot)
  const findUnit = createUnitLookup(tracks)
  const production = estimate.production.map(({ kind, id, level, queuedFrame, frame, endFrame, buildingTag }) => ({
    kind,
    id,
    level,
    queuedFrame,
    frame,
    endFrame,
    building: findUnit(buildingTag, frame),
  }))
  const values = { ...listSeriesValues(estimate), ...computeTrackValues(sampleFrames, tracks, slot) }
  const series = Object.entries(values).map(([name, column]) => [
    name,
    addInterval(column, intervals[name as SeriesName]),
  ])
  return {
    slot,
    series: Object.fromEntries(series),
    recordedFrames: [],
    bases: listBaseWorkers(estimate, terrain),
    supplyBlocks: findSupplyBlocks(
      sampleFrames,
      values.supplyUsed,
      values.supplyCap,
      estimate.blockProbabilities,
    ).filter(hasSupplyProviders),
    production,
    idleIntervals: findIdleProduction(sampleFrames, spans, production, ({ type }) => getProductionRole(type))
      .idleIntervals,
    idleWorkerIntervals: listIdleWorkers(input),
    macroAbilities: [],
  }
}
