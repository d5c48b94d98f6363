import { isInRange, type BaseWorkers } from '../../../economy/economy.ts'
import { getDistance, TILE_SIZE, type Pixel } from '../../../grid/coordinates.ts'
import type { Trait } from '../../../model/rules.ts'
import { hasTrait } from '../../../model/unit-types.ts'
import type { Base } from '../../../terrain/terrain.ts'
import { getUnitPosition } from '../../../tracking/snapshot.ts'
import type { UnitSpan } from '../../../economy/unit-spans.ts'
import type { PlayerUnits } from './production.ts'

const BASE_RADIUS_PIXELS = 12 * TILE_SIZE
const WORKERS_PER_GEYSER = 3
/** The gas that one of a geyser's three workers gathers per loop. */
const WORKER_GAS_PER_FRAME = 0.04
/** Positions are evaluated at every such sample and held between. */
const SAMPLE_STRIDE = 5

/**
 * Counts the workers near each base that has a town hall. As many as the recorded gas income needs are on gas, shared
 * equally among the geysers. `getGasPerFrame` takes a sample index.
 */
export function countBaseWorkers(
  { tracks, spans }: PlayerUnits,
  bases: readonly Base[],
  sampleFrames: Int32Array,
  getGasPerFrame: (sample: number) => number,
): BaseWorkers[] {
  const findBase = (candidates: readonly Base[], position: Pixel): Base | undefined =>
    candidates.find((base) => getDistance(base.position, position) < BASE_RADIUS_PIXELS)
  const listCompleted = (trait: Trait): (UnitSpan & { base?: Base })[] =>
    spans
      .filter(({ type, isCompleted, isFlying }) => isCompleted && !isFlying && hasTrait(type, trait))
      .map((span) => ({ ...span, base: findBase(bases, span.position) }))
  const [halls, refineries, workers] = (['townHall', 'refinery', 'worker'] as const).map(listCompleted)
  const results = new Map<Base, BaseWorkers>()
  for (let sample = 0; sample < sampleFrames.length; sample += SAMPLE_STRIDE) {
    const frame = sampleFrames[sample]
    const ownedBases = [...new Set(halls.flatMap((hall) => (hall.base && isInRange(hall, frame) ? hall.base : [])))]
    const activeRefineries = refineries.filter(
      (refinery) => isInRange(refinery, frame) && ownedBases.includes(refinery.base as Base),
    )
    const workersPerGeyser = Math.min(
      WORKERS_PER_GEYSER,
      getGasPerFrame(sample) / WORKER_GAS_PER_FRAME / (activeRefineries.length || 1),
    )
    const workersByBase = Map.groupBy(
      workers.filter((worker) => isInRange(worker, frame)),
      ({ unit }) => findBase(ownedBases, getUnitPosition(tracks, unit, frame)),
    )
    for (const [base, { length: workerCount }] of workersByBase) {
      if (!base) continue
      const result = results.getOrInsertComputed(base, () => ({
        base: base.id,
        position: base.position,
        mineralWorkers: new Float32Array(sampleFrames.length),
        gasWorkers: new Float32Array(sampleFrames.length),
      }))
      const gasWorkerCount = Math.min(
        workerCount,
        Math.round(workersPerGeyser * activeRefineries.filter((refinery) => refinery.base === base).length),
      )
      result.gasWorkers.fill(gasWorkerCount, sample, sample + SAMPLE_STRIDE)
      result.mineralWorkers.fill(workerCount - gasWorkerCount, sample, sample + SAMPLE_STRIDE)
    }
  }
  return [...results.values()]
}
