import {
  listSampleFrames,
  MAX_SUPPLY,
  type Economy,
  type PlayerEconomy,
  type ProductionItem,
  type Series,
} from '../../../economy/economy.ts'
import { findIdleProduction } from '../../../economy/idle-production.ts'
import { RangeSums } from '../../../economy/range-sums.ts'
import { findSupplyBlocks, hasSupplyProviders } from '../../../economy/supply-blocks.ts'
import { createUnitLookup, listUnitSpans, type UnitSpan } from '../../../economy/unit-spans.ts'
import { sumArmyValue, sumValueLost } from '../../../economy/value-series.ts'
import { hasTrait } from '../../../model/unit-types.ts'
import type { Terrain } from '../../../terrain/terrain.ts'
import type { Replay } from '../replay/replay.ts'
import type { Command } from '../tracking/commands.ts'
import type { UnitLifecycle } from '../tracking/lifecycles.ts'
import { countBaseWorkers } from './base-workers.ts'
import { listMacroAbilities } from './macro-abilities.ts'
import { getProductionRole, listProduction, type PlayerUnits } from './production.ts'
import { integrateIncome, interpolateRecords, listStatistics, type StatisticsRecord } from './recorded-series.ts'

/** The results of `trackGame` that the economy depends on. */
export interface TrackedGame extends Pick<PlayerUnits, 'rules' | 'tracks' | 'lifecycles' | 'producers'> {
  readonly slots: readonly number[]
  /** The commands that aim an ability at a unit. */
  readonly abilityCommands: readonly Command[]
}

/** Before Legacy of the Void, which starts with more workers, the game's minute was that of Normal speed. */
const LEGACY_STARTING_WORKERS = 6
const LOOPS_PER_MINUTE = { legacy: 960, current: 1344 }
/** Production that was under way when a building died or the game ended is not recorded, so this time is not idle. */
const UNRECORDED_PRODUCTION_FRAMES = { townHall: 272, producer: 720 }

/** Returns the length of the minute that the incomes in `records` refer to. */
export const getLoopsPerMinute = (records: readonly StatisticsRecord[]): number =>
  LOOPS_PER_MINUTE[records[0].workers <= LEGACY_STARTING_WORKERS ? 'legacy' : 'current']

function countLarvae(sampleFrames: Int32Array, lifecycles: readonly UnitLifecycle[]): Series {
  const sums = new RangeSums(sampleFrames)
  for (const { states, deathFrame } of lifecycles)
    states.forEach(
      ({ type, frame }, index) =>
        type.name === 'LARVA' && sums.addRange(frame, states.at(index + 1)?.frame ?? deathFrame),
    )
  return { source: 'recorded', values: sums.toValues() }
}

function listUnrecordedProduction({
  spans,
  tracks,
}: PlayerUnits): Pick<ProductionItem, 'building' | 'queuedFrame' | 'endFrame'>[] {
  return spans.flatMap((span) => {
    const role = span.endFrame >= Math.min(tracks.death[span.unit], tracks.frames) && getProductionRole(span)
    return role
      ? {
          building: span.unit,
          queuedFrame: span.endFrame - UNRECORDED_PRODUCTION_FRAMES[role],
          endFrame: span.endFrame,
        }
      : []
  })
}

/** Returns the supply in use by the tracks, counting a unit from the start of its production. */
function sumSupplyUsed(sampleFrames: Int32Array, { spans, tracks }: PlayerUnits): Float32Array {
  const sums = new RangeSums(sampleFrames)
  for (const { unit, frame, endFrame, type, isCompleted } of spans) {
    const isTrained = isCompleted && frame === tracks.keyFrame[tracks.firstKey[unit]]
    sums.addRange(isTrained ? frame - type.buildFrames : frame, endFrame, type.supply)
  }
  return sums.toValues()
}

function readPlayerEconomy(
  player: PlayerUnits,
  records: readonly StatisticsRecord[],
  sampleFrames: Int32Array,
  terrain: Terrain,
  abilityCommands: readonly Command[],
): PlayerEconomy {
  const { slot, rules, tracks, spans, lifecycles } = player
  const sumCompleted = (getWeight: (span: UnitSpan) => number): Float32Array => {
    const sums = new RangeSums(sampleFrames)
    for (const span of spans) if (span.isCompleted) sums.addRange(span.frame, span.endFrame, getWeight(span))
    return sums.toValues()
  }
  const readSeries = (name: keyof StatisticsRecord, guide?: Float32Array): Series =>
    interpolateRecords(sampleFrames, records, (record) => record[name], guide)
  const [mineralIncome, gasIncome] = [readSeries('mineralIncome'), readSeries('gasIncome')]
  const loopsPerMinute = getLoopsPerMinute(records)
  const lastFrame = records[records.length - 1].frame
  const supplyUsed = readSeries('supplyUsed', sumSupplyUsed(sampleFrames, player))
  const supplyCap = interpolateRecords(
    sampleFrames,
    records,
    ({ supplyProvided }) => Math.min(MAX_SUPPLY, supplyProvided),
    sumCompleted(({ type }) => type.supplyProvided),
  )
  const production = listProduction(player)
  const idle = findIdleProduction(
    sampleFrames,
    spans,
    [...production, ...listUnrecordedProduction(player)],
    getProductionRole,
  )
  return {
    slot,
    series: {
      minerals: readSeries('minerals'),
      gas: readSeries('gas'),
      mineralsGathered: integrateIncome(sampleFrames, mineralIncome.values, loopsPerMinute, lastFrame),
      gasGathered: integrateIncome(sampleFrames, gasIncome.values, loopsPerMinute, lastFrame),
      mineralIncome,
      gasIncome,
      supplyUsed,
      supplyCap,
      workers: readSeries(
        'workers',
        sumCompleted(({ type }) => +hasTrait(type, 'worker')),
      ),
      armyValue: readSeries('armyValue', sumArmyValue(sampleFrames, spans, rules)),
      valueLost: readSeries('valueLost', sumValueLost(sampleFrames, tracks, rules, slot)),
      ...idle.series,
      larvae: countLarvae(sampleFrames, lifecycles),
    },
    recordedFrames: records.map(({ frame }) => frame),
    bases: countBaseWorkers(player, terrain.bases, sampleFrames, (sample) => gasIncome.values[sample] / loopsPerMinute),
    supplyBlocks: findSupplyBlocks(
      sampleFrames.filter((frame) => frame <= lastFrame),
      supplyUsed.values,
      supplyCap.values,
    ).filter(hasSupplyProviders),
    production,
    idleIntervals: idle.idleIntervals,
    idleWorkerIntervals: [],
    macroAbilities: listMacroAbilities(player, abilityCommands),
  }
}

/** Returns the economy of each of `game.slots` for which the replay has statistics. */
export function readEconomy(replay: Replay, terrain: Terrain, game: TrackedGame): Economy {
  const { slots, rules, tracks, abilityCommands } = game
  const recordsBySlot = slots
    .map((slot) => [slot, listStatistics(replay, slot)] as const)
    .filter(([, records]) => records.length)
  const recordedFrames = recordsBySlot.flatMap(([, records]) => records.map(({ frame }) => frame))
  const sampleFrames = Int32Array.from(new Set([...listSampleFrames(replay.loops), ...recordedFrames])).sort()
  const findUnit = createUnitLookup(tracks)
  const players = recordsBySlot.map(([slot, records]) => {
    const lifecycles = game.lifecycles.filter(({ owners }) => owners[0].slot === slot)
    const player = { ...game, slot, lifecycles, findUnit, spans: listUnitSpans(tracks, rules, slot) }
    return readPlayerEconomy(player, records, sampleFrames, terrain, abilityCommands)
  })
  return { sampleFrames, players }
}
