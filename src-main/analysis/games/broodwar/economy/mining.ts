// The physical mining model: trip time from distance, saturation of fields and geysers, and depletion.
import { ECONOMY_STEP_FRAMES } from '../../../economy/economy.ts'
import { RangeSums } from '../../../economy/range-sums.ts'
import { getDistance, type Pixel } from '../../../grid/coordinates.ts'
import type { Race } from '../../../model/rules.ts'
import { hasTrait } from '../../../model/unit-types.ts'
import { FLYING } from '../../../tracking/unit-tracks.ts'
import { UNIT_TYPES } from '../estimate/ids.ts'
import { delayColumn } from './columns.ts'
import type { EconomyInput, EconomyResource } from './economy-input.ts'
import { addExpectedRange, isOperational, listActiveTasks } from './unit-counts.ts'

/** Fitted by scripts/economy/fit.ts. Times are in frames. */
export type MiningParameters = Readonly<
  Record<
    /** The time of a mineral trip, and of a gas trip, other than walking. */
    | `tripFrames${Race}`
    | 'gasTripFrames'
    /** The time of a trip for each pixel between the boxes of the town hall and the resource. */
    | 'framesPerPixel'
    | 'gasFramesPerPixel'
    /** The time for which one trip occupies the resource. */
    | 'fieldFrames'
    | 'geyserFrames'
    /** The exponent of the smooth minimum of the workers' rate and the resource's. Higher is sharper. */
    | 'fieldSharpness'
    | 'geyserSharpness'
    /** The exponent by which a field's weight in its base's income falls with its trip time. */
    | 'weightExponent'
    /** The mean time from the work on a load until its delivery. */
    | 'deliveryFrames'
    /** The time until a worker that is sent to a resource gathers from it, over that of its `transfer` task. */
    | 'transferFactor',
    number
  >
>

/** Resources that one group of workers shares: the mineral fields of a base, or one geyser. */
export interface MiningSite {
  readonly resources: readonly EconomyResource[]
  /** The expected number of workers that were ordered to gather here, per sample. */
  readonly workers: Float32Array
  /** From each sample index on, every resource's distance to the nearest town hall. Infinity if none can be gathered. */
  readonly distancesBySample: ReadonlyMap<number, readonly number[]>
}

/** Per sample. A rate is the amount gathered between that sample and the next. */
export type MiningResult = Record<
  | 'mineralRate'
  | 'gasRate'
  | 'fields'
  | 'mineralWorkers'
  | 'gasWorkers'
  | 'strandedWorkers'
  | 'lowFieldRate'
  | 'remoteRate',
  Float32Array
>

const AMOUNT_PER_TRIP = 8
const DEPLETED_GEYSER_FRACTION = 2 / AMOUNT_PER_TRIP
/** A field with less than this left may in fact be mined out already. */
const LOW_FIELD_AMOUNT = 150
/** Workers sent to a resource that is further from any town hall are scouting, not gathering. */
const MAX_GATHERING_DISTANCE_PIXELS = 1200
const REMOTE_DISTANCE_PIXELS = 256
/** Half the size of a town hall plus half that of the resource, as x and y. */
const [FIELD_REACH_PIXELS, GEYSER_REACH_PIXELS]: Pixel[] = [
  [96, 64],
  [128, 80],
]

function measureDistance({ position: [x, y], isGeyser }: EconomyResource, hall: Pixel): number {
  const [reachX, reachY] = isGeyser ? GEYSER_REACH_PIXELS : FIELD_REACH_PIXELS
  const distance = Math.hypot(Math.max(0, Math.abs(x - hall[0]) - reachX), Math.max(0, Math.abs(y - hall[1]) - reachY))
  return distance > MAX_GATHERING_DISTANCE_PIXELS ? Infinity : distance
}

function listDistances({
  units,
}: EconomyInput): (resources: readonly EconomyResource[]) => MiningSite['distancesBySample'] {
  const toSample = (frame: number): number => Math.ceil(frame / ECONOMY_STEP_FRAMES)
  const listBuildings = (trait: 'townHall' | 'refinery'): { start: number; end: number; position: Pixel }[] =>
    units.flatMap(({ forms, deathFrame }) =>
      forms
        .filter((form) => hasTrait(UNIT_TYPES[form.type], trait) && isOperational(form) && !(form.flags & FLYING))
        .map(({ frame, endFrame, position }) => ({
          start: toSample(frame),
          end: toSample(Math.min(endFrame, deathFrame)),
          position,
        })),
    )
  const [halls, refineries] = [listBuildings('townHall'), listBuildings('refinery')]
  return (resources) => {
    const [{ isGeyser, position }] = resources
    const siteRefineries = isGeyser ? refineries.filter((item) => getDistance(item.position, position) < 32) : []
    const changeSamples = new Set([0, ...[...halls, ...siteRefineries].flatMap(({ start, end }) => [start, end])])
    return new Map(
      changeSamples.values().map((sample) => {
        const isActive = ({ start, end }: { start: number; end: number }): boolean => start <= sample && sample < end
        const activeHalls = isGeyser && !siteRefineries.some(isActive) ? [] : halls.filter(isActive)
        return [
          sample,
          resources.map((item) => Math.min(...activeHalls.map((hall) => measureDistance(item, hall.position)))),
        ]
      }),
    )
  }
}

/** Returns the sites to which the player sent workers. */
export function listMiningSites(
  input: EconomyInput,
  sampleFrames: Int32Array,
  { transferFactor }: MiningParameters,
): MiningSite[] {
  const groups = Map.groupBy(input.resources, ({ base, isGeyser, neutral }) => (isGeyser ? -1 - neutral : base))
  const groupByNeutral = new Map([...groups.values()].flatMap((group) => group.map(({ neutral }) => [neutral, group])))
  const workerSums = new Map<EconomyResource[], RangeSums>()
  for (const unit of input.units) {
    let transferFrames = 0
    for (const task of listActiveTasks(unit)) {
      const delayFrames = (transferFactor - 1) * transferFrames
      transferFrames = task.kind === 'transfer' ? task.endFrame - task.frame : 0
      const group = task.kind === 'gather' && groupByNeutral.get(task.resource)
      if (!group) continue
      const sums = workerSums.get(group) ?? new RangeSums(sampleFrames)
      workerSums.set(group, sums)
      addExpectedRange(sums, unit, { frame: Math.round(task.frame + delayFrames), endFrame: task.endFrame })
    }
  }
  const getDistances = listDistances(input)
  return [...workerSums].map(([resources, sums]) => ({
    resources,
    workers: sums.toValues(),
    distancesBySample: getDistances(resources),
  }))
}

const computeSmoothMinimum = (a: number, b: number, sharpness: number): number =>
  a / (1 + (a / b) ** sharpness) ** (1 / sharpness)

/** Adds the income of `site` to `result`, and returns its workers that have something to gather, per sample. */
function simulateSite(site: MiningSite, race: Race, parameters: MiningParameters, result: MiningResult): Float32Array {
  const { resources, workers, distancesBySample } = site
  const [{ isGeyser }] = resources
  const [fixedFrames, framesPerPixel, occupiedFrames, sharpness] = isGeyser
    ? [parameters.gasTripFrames, parameters.gasFramesPerPixel, parameters.geyserFrames, parameters.geyserSharpness]
    : [parameters[`tripFrames${race}`], parameters.framesPerPixel, parameters.fieldFrames, parameters.fieldSharpness]
  const amounts = Float64Array.from(resources, ({ amount }) => amount)
  const [tripRates, weights, activeWeights] = [0, 1, 2].map(() => new Float64Array(resources.length))
  const activeWorkers = new Float32Array(workers.length)
  const lastObservedFrames = new Float64Array(resources.map(({ lastObservedFrame }) => lastObservedFrame))
  const removedByFrames = new Float64Array(resources.map(({ removedByFrame }) => removedByFrame))
  const [rates, workerCounts] = isGeyser
    ? [result.gasRate, result.gasWorkers]
    : [result.mineralRate, result.mineralWorkers]
  let isRemote = false
  // The smooth minimum is slow, and its arguments seldom change from one sample to the next.
  let [lastWorkerRate, lastCount, tripsPerFrame] = [0, 0, 0]
  for (let sample = 0; sample < workers.length; sample++) {
    const distances = distancesBySample.get(sample)
    if (distances) {
      distances.forEach((distance, index) => {
        tripRates[index] = 1 / (fixedFrames + framesPerPixel * distance)
        weights[index] = distance === Infinity ? 0 : tripRates[index] ** parameters.weightExponent
      })
      isRemote = Math.min(...distances) > REMOTE_DISTANCE_PIXELS
    }
    if (workers[sample] <= 0) continue
    const frame = sample * ECONOMY_STEP_FRAMES
    let count = 0
    let lowCount = 0
    let weightSum = 0
    let tripRateSum = 0
    for (let index = 0; index < resources.length; index++) {
      const isPresent =
        isGeyser || frame < lastObservedFrames[index] || (amounts[index] > 0 && frame < removedByFrames[index])
      activeWeights[index] = isPresent ? weights[index] : 0
      if (!activeWeights[index]) continue
      count++
      lowCount += +(amounts[index] < LOW_FIELD_AMOUNT)
      weightSum += weights[index]
      tripRateSum += weights[index] * tripRates[index]
    }
    if (!count) {
      result.strandedWorkers[sample] += workers[sample]
      continue
    }
    const workerRate = (workers[sample] * tripRateSum) / weightSum
    if (workerRate !== lastWorkerRate || count !== lastCount)
      tripsPerFrame = computeSmoothMinimum(workerRate, count / occupiedFrames, sharpness)
    lastWorkerRate = workerRate
    lastCount = count
    const rate =
      tripsPerFrame *
      ECONOMY_STEP_FRAMES *
      AMOUNT_PER_TRIP *
      (isGeyser && amounts[0] <= 0 ? DEPLETED_GEYSER_FRACTION : 1)
    const amountPerWeight = rate / weightSum
    for (let index = 0; index < resources.length; index++) amounts[index] -= amountPerWeight * activeWeights[index]
    activeWorkers[sample] = workers[sample]
    rates[sample] += rate
    workerCounts[sample] += workers[sample]
    if (isGeyser) continue
    result.fields[sample] += Math.min(count, workers[sample])
    result.lowFieldRate[sample] += (rate * lowCount) / count
    if (isRemote) result.remoteRate[sample] += rate
  }
  return activeWorkers
}

/** Simulates `sites` over `sampleCount` samples. `activeWorkers` has one entry per site. */
export function simulateMining(
  sites: readonly MiningSite[],
  sampleCount: number,
  race: Race,
  parameters: MiningParameters,
): { totals: MiningResult; activeWorkers: Float32Array[] } {
  const createColumn = (): Float32Array => new Float32Array(sampleCount)
  const totals = {
    mineralRate: createColumn(),
    gasRate: createColumn(),
    fields: createColumn(),
    mineralWorkers: createColumn(),
    gasWorkers: createColumn(),
    strandedWorkers: createColumn(),
    lowFieldRate: createColumn(),
    remoteRate: createColumn(),
  }
  const activeWorkers = sites.map((site) => simulateSite(site, race, parameters, totals))
  for (const name of ['mineralRate', 'gasRate', 'lowFieldRate', 'remoteRate'] as const)
    totals[name] = delayColumn(totals[name], parameters.deliveryFrames / ECONOMY_STEP_FRAMES)
  return { totals, activeWorkers }
}
