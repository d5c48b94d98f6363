// The feature columns that are derived from the units and accepted orders of an `EconomyInput`.
import { ECONOMY_STEP_FRAMES, MAX_SUPPLY, type IdleInterval } from '../../../economy/economy.ts'
import { RangeSums } from '../../../economy/range-sums.ts'
import { hasTrait } from '../../../model/unit-types.ts'
import { COMPLETED, FLYING } from '../../../tracking/unit-tracks.ts'
import { UNIT, UNIT_TYPES } from '../estimate/ids.ts'
import { computeDifferences, computeMovingMean, measureGaps, subtractColumns, sumEvents } from './columns.ts'
import type { EconomyInput, EconomyUnitForm } from './economy-input.ts'
import type { ScheduledOrder } from './production-items.ts'
import { getProductionRole } from './production-roles.ts'
import { addExpectedRange, isOperational, listActiveTasks, sumUnits } from './unit-counts.ts'

const LARVA_SPAWN_FRAMES = 342
const MAX_LARVAE_PER_HALL = 3
/** A worker that has had no task for longer is more likely to be dead, or not a worker. */
const LONG_IDLE_FRAMES = 1440

export type SupplyColumns = Record<
  'likelySupply' | 'expectedSupply' | 'supplyCap' | 'expectedCap' | 'freeSupply' | 'untilCapRises' | 'sinceCapRose',
  Float32Array
>

export function computeSupplyColumns(input: EconomyInput, sampleFrames: Int32Array): SupplyColumns {
  const used = sumUnits(
    input,
    sampleFrames,
    (type, { isEgg }) => type.supply * (isEgg && hasTrait(type, 'twoPerEgg') ? 2 : 1),
  )
  const provided = sumUnits(input, sampleFrames, (type, form) =>
    type.race === input.race && isOperational(form) ? type.supplyProvided : 0,
  )
  const [supplyCap, expectedCap] = [provided.likely, provided.expected].map((values) =>
    values.map((value) => Math.min(MAX_SUPPLY, value)),
  )
  const [sinceCapRose, untilCapRises] = measureGaps(computeDifferences(supplyCap), 0)
  return {
    likelySupply: used.likely,
    expectedSupply: used.expected,
    supplyCap,
    expectedCap,
    freeSupply: subtractColumns(supplyCap, used.likely),
    untilCapRises,
    sinceCapRose,
  }
}

export type WorkerColumns = Record<
  | 'workers'
  | 'workerDoubt'
  | 'workerTrend'
  | 'transferring'
  | 'building'
  | 'moving'
  | 'idleWorkers'
  | 'longIdle'
  | 'neverOrdered'
  | 'gatherOrders',
  Float32Array
>

export function computeWorkerColumns(input: EconomyInput, sampleFrames: Int32Array): WorkerColumns {
  const createSums = (): RangeSums => new RangeSums(sampleFrames)
  const sumsByKind = {
    gather: createSums(),
    transfer: createSums(),
    build: createSums(),
    move: createSums(),
    idle: createSums(),
  }
  const [longIdle, neverOrdered, variance] = [createSums(), createSums(), createSums()]
  const gatherStarts: { frame: number }[] = []
  for (const unit of input.units) {
    for (const task of listActiveTasks(unit)) {
      const isLongIdle = task.kind === 'idle' && task.endFrame - task.frame > LONG_IDLE_FRAMES
      addExpectedRange(
        isLongIdle ? (unit.tasks.length === 1 ? neverOrdered : longIdle) : sumsByKind[task.kind],
        unit,
        task,
      )
      if (task.kind !== 'gather') continue
      gatherStarts.push(task)
      for (const { frame, endFrame, probability } of unit.existence)
        variance.addRange(
          Math.max(frame, task.frame),
          Math.min(endFrame, task.endFrame),
          probability * (1 - probability),
        )
    }
  }
  const workers = sumUnits(input, sampleFrames, (type, { flags }) =>
    flags & COMPLETED && hasTrait(type, 'worker') ? 1 : 0,
  ).expected
  return {
    workers,
    workerDoubt: variance.toValues(),
    workerTrend: subtractColumns(computeMovingMean(workers, 0, 30), computeMovingMean(workers, -30, 0)),
    transferring: sumsByKind.transfer.toValues(),
    building: sumsByKind.build.toValues(),
    moving: sumsByKind.move.toValues(),
    idleWorkers: sumsByKind.idle.toValues(),
    longIdle: longIdle.toValues(),
    neverOrdered: neverOrdered.toValues(),
    gatherOrders: computeMovingMean(
      sumEvents(sampleFrames.length, gatherStarts, () => 1),
      -8,
      2,
    ),
  }
}

/** Spawns larvae at the player's halls as one pool, and takes one for each accepted morph. */
function simulateLarvae(halls: Float32Array, morphs: Float32Array): Float32Array {
  let count = MAX_LARVAE_PER_HALL
  return halls.map((hallCount, sample) => {
    const countAtSample = count
    const newHallCount = Math.max(0, (halls.at(sample + 1) ?? 0) - hallCount)
    count += (hallCount * ECONOMY_STEP_FRAMES) / LARVA_SPAWN_FRAMES + newHallCount
    count = Math.max(0, Math.min(count, MAX_LARVAE_PER_HALL * hallCount) - morphs[sample])
    return countAtSample
  })
}

export type ProductionColumns = Record<
  'townHalls' | 'producers' | 'idleTownHalls' | 'idleProducers' | 'larvae',
  Float32Array
>

export function computeProductionColumns(
  input: EconomyInput,
  sampleFrames: Int32Array,
  production: readonly ScheduledOrder[],
): ProductionColumns {
  const createSums = (): RangeSums => new RangeSums(sampleFrames)
  const getRole = ({ type, flags }: EconomyUnitForm): IdleInterval['role'] | undefined =>
    flags & COMPLETED && !(flags & FLYING) ? getProductionRole(UNIT_TYPES[type]) : undefined
  // The game's queue holds only units, so a building that constructs an add-on counts as idle in the series.
  const queues = Map.groupBy(
    production.filter(({ kind }) => kind === 'unit'),
    ({ buildingTag }) => buildingTag,
  )
  const busy = { townHall: createSums(), producer: createSums() }
  for (const unit of input.units) {
    for (const form of unit.forms) {
      const role = getRole(form)
      if (!role) continue
      let busyUntilFrame = form.frame
      for (const { queuedFrame, endFrame } of (unit.tag && queues.get(unit.tag)) || []) {
        if (queuedFrame >= form.endFrame) break
        // A sample shows the state before the commands of its frame.
        busy[role].addRange(
          Math.max(queuedFrame + 1, busyUntilFrame),
          Math.min(endFrame, form.endFrame, unit.deathFrame),
        )
        busyUntilFrame = Math.max(busyUntilFrame, endFrame)
      }
    }
  }
  const [townHalls, producers] = ['townHall', 'producer'].map((role) =>
    sumUnits(input, sampleFrames, (_, form) => +(getRole(form) === role)),
  )
  const hatcheries = sumUnits(
    input,
    sampleFrames,
    (type, form) => +(type.race === 'Zerg' && hasTrait(type, 'townHall') && isOperational(form)),
  )
  const morphs = sumEvents(
    sampleFrames.length,
    production,
    ({ order }) => +(order.kind === 'unitMorph' && UNIT_TYPES[order.id].builtBy === UNIT.larva),
  )
  return {
    townHalls: townHalls.likely,
    producers: producers.likely,
    idleTownHalls: subtractColumns(townHalls.likely, busy.townHall.toValues()),
    idleProducers: subtractColumns(producers.likely, busy.producer.toValues()),
    larvae: simulateLarvae(hatcheries.likely, morphs),
  }
}
