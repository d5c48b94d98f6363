// The distribution of a remembered enemy's position after a delay: stationary, within `MAX_DRIFT_PIXELS`, or unknown.
import type { Field } from '../grid/field.ts'
import { memoizeByObject } from '../memoize-by-object.ts'
import type { UnitType } from '../model/rules.ts'
import { hasTrait, getThreatLayer } from '../model/unit-types.ts'
import { Hazard, type ThreatInterval } from './hazard.ts'
import type { Knowledge } from './knowledge.ts'
import { getAirDistances, getGroundDistances } from './lattice-distances.ts'
import { createLattice, LATTICE_PIXELS } from './lattice.ts'

export type Mobility = 'ground' | 'air' | 'entrenched' | 'mine'

/** Outcome probabilities after a delay. The remainder is that the unit died or moved beyond `MAX_DRIFT_PIXELS`. */
export type Drift = readonly [stationaryProbability: number, movedProbability: number, meanMovedPixels: number]
/** For each mobility, the drift after each of `DRIFT_SECONDS`. */
export type DriftTable = Readonly<Record<Mobility, readonly Drift[]>>

export const DRIFT_SECONDS = [1, 2, 4, 8, 16, 32, 64, 128, 256]
/** A unit within this distance of its previous position counts as stationary. */
export const MAX_STATIONARY_PIXELS = 96
export const MAX_DRIFT_PIXELS = 1024
/** In pixels per frame: the speed of a unit that must first leave a stationary mode. */
const REDEPLOYED_SPEED = 4
/** How long a spell or a splash that is under way is expected to go on. */
const TRANSIENT_SECONDS = 3
/** A hazard with a lower weight is left to the prior. */
const MIN_WEIGHT = 0.01
/** Enemies whose reaches round to the same multiple of this are spread together. */
const REACH_STEP_PIXELS = 48

export function getMobility(type: UnitType): Mobility {
  if (hasTrait(type, 'mine')) return 'mine'
  if (type.speed === 0 || hasTrait(type, 'attacksOnlyBurrowed')) return 'entrenched'
  return getThreatLayer(type)
}

function interpolateDrift(drifts: readonly Drift[], seconds: number): Drift {
  if (seconds < 1) return [1 + (drifts[0][0] - 1) * seconds, drifts[0][1] * seconds, drifts[0][2]]
  const position = Math.min(Math.log2(seconds), drifts.length - 1)
  const [lower, upper] = [drifts[Math.floor(position)], drifts[Math.ceil(position)]]
  const interpolateValue = (index: number): number => lower[index] + (upper[index] - lower[index]) * (position % 1)
  return [interpolateValue(0), interpolateValue(1), interpolateValue(2)]
}

/** Returns the threat of the known enemies `leadSeconds` after `knowledge.frame`. */
export function spreadKnownEnemies(
  { rules, terrain, frame, enemies, sources }: Knowledge,
  driftTable: DriftTable,
  leadSeconds: number,
): ThreatInterval & { readonly background: Field } {
  const observedFrames = new Map(enemies.map(({ unit, observedFrame }) => [unit, observedFrame]))
  const background = createLattice(terrain.map)
  const densitiesByReach = new Map<number, Float32Array>()
  const hazards: Hazard[] = []
  for (const source of sources) {
    const type = rules.units[source.type]
    if ((source.spell || source.supersededBy) && leadSeconds > TRANSIENT_SECONDS) continue
    if (source.unit === null || source.supersededBy || hasTrait(type, 'building')) {
      hazards.push(new Hazard(source))
      continue
    }
    const mobility = getMobility(type)
    const seconds = leadSeconds + (frame - (observedFrames.get(source.unit) ?? frame)) / rules.framesPerSecond
    const [weight, movedProbability, meanPixels] = interpolateDrift(driftTable[mobility], seconds)
    const maxPixels = mobility === 'mine' ? 0 : (type.speed || REDEPLOYED_SPEED) * rules.framesPerSecond * seconds
    const driftRadius = mobility === 'entrenched' ? 0 : Math.min(maxPixels, MAX_STATIONARY_PIXELS) / 2
    const radius = Math.max(driftRadius, Math.min(source.radius, MAX_STATIONARY_PIXELS))
    const hazard = new Hazard(source, { weight, radius })
    if (weight >= MIN_WEIGHT) hazards.push(hazard)
    if (maxPixels === 0 || movedProbability < MIN_WEIGHT) continue

    const reach = Math.round(hazard.reach / REACH_STEP_PIXELS) * REACH_STEP_PIXELS
    const densities = densitiesByReach.getOrInsertComputed(reach, () => new Float32Array(background.values.length))
    const distances = (mobility === 'air' ? getAirDistances : getGroundDistances)(terrain).getDistances(source.position)
    addDensity(densities, getNearbyCells(distances), source.damagePerSecond * movedProbability, meanPixels, maxPixels)
  }
  for (const [reach, densities] of densitiesByReach) addCoverage(background, densities, reach)
  return { hazards, background }
}

/** The cells within `MAX_DRIFT_PIXELS` of an origin, nearest first, and their distances in half cells. */
interface NearbyCells {
  readonly cells: Uint16Array
  readonly steps: Uint8Array
}

const getNearbyCells = memoizeByObject((distances: Float32Array): NearbyCells => {
  const cells: number[] = []
  for (let cell = 0; cell < distances.length; cell++) if (distances[cell] <= MAX_DRIFT_PIXELS) cells.push(cell)
  cells.sort((a, b) => distances[a] - distances[b])
  return {
    cells: new Uint16Array(cells),
    steps: new Uint8Array(cells.map((cell) => (2 * distances[cell]) / LATTICE_PIXELS)),
  }
})

/** Distributes `total` over the cells whose distance is at most `maxPixels`, with fewer at longer distances. */
function addDensity(
  densities: Float32Array,
  { cells, steps }: NearbyCells,
  total: number,
  meanPixels: number,
  maxPixels: number,
): void {
  const limit = Math.min(maxPixels + LATTICE_PIXELS / 2, MAX_DRIFT_PIXELS)
  // An exponential density in the plane has a mean of twice its scale.
  const weights = new Float64Array(Math.floor((2 * limit) / LATTICE_PIXELS) + 1)
  const decay = Math.exp(-LATTICE_PIXELS / meanPixels)
  for (let step = 0, weight = 1; step < weights.length; step++, weight *= decay) weights[step] = weight
  let [weightSum, count] = [0, 0]
  for (; count < cells.length && steps[count] < weights.length; count++) weightSum += weights[steps[count]]
  for (let index = 0; index < count; index++) densities[cells[index]] += (total / weightSum) * weights[steps[index]]
}

/** Adds the convolution of `densities` with a disc of radius `reach`, whose sum is the disc's area in cells. */
function addCoverage({ width, height, values }: Field, densities: Float32Array, reach: number): void {
  const radius = reach / LATTICE_PIXELS
  const extent = Math.round(radius)
  const taps: { dx: number; dy: number; weight: number }[] = []
  for (let dy = -extent; dy <= extent; dy++)
    for (let dx = -extent; dx <= extent; dx++) {
      const weight = Math.min(1, radius + 0.5 - Math.hypot(dx, dy))
      if (weight > 0) taps.push({ dx, dy, weight })
    }
  const scale = (Math.PI * radius ** 2) / taps.reduce((sum, tap) => sum + tap.weight, 0)
  // Most cells have no density.
  for (let origin = 0; origin < densities.length; origin++) {
    if (densities[origin] === 0) continue
    const x = origin % width
    const y = (origin / width) | 0
    for (let tap = 0; tap < taps.length; tap++) {
      const column = x + taps[tap].dx
      const row = y + taps[tap].dy
      if (column >= 0 && column < width && row >= 0 && row < height)
        values[row * width + column] += scale * taps[tap].weight * densities[origin]
    }
  }
}
