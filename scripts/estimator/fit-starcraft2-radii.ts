// Fits resources/starcraft2/radii.json. Position samples are removed from each replay, the tracks are estimated without
// them, and the radii are fitted to the errors at the removed samples. Every third replay is held out and scored.
// usage: npm run fit:starcraft2-radii
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { readStarCraft2 } from '../../src-main/analysis/games/starcraft2/read.ts'
import { STARCRAFT_2 } from '../../src-main/analysis/games/starcraft2/rules.ts'
import { getUnitState, readLifecycles } from '../../src-main/analysis/games/starcraft2/tracking/lifecycles.ts'
import {
  addDeathObservations,
  listObservedFrames,
} from '../../src-main/analysis/games/starcraft2/tracking/observations.ts'
import {
  GAP_FRAMES,
  getObservationGap,
  getPositionRadius,
  getRadiusClass,
  type RadiusClass,
} from '../../src-main/analysis/games/starcraft2/tracking/position-radius.ts'
import { trackGame } from '../../src-main/analysis/games/starcraft2/tracking/track-game.ts'
import { getDistance } from '../../src-main/analysis/grid/coordinates.ts'
import { isInputError } from '../../src-main/analysis/input-error.ts'
import { hasTrait } from '../../src-main/analysis/model/unit-types.ts'
import { analyzeTerrain } from '../../src-main/analysis/terrain/analyze-terrain.ts'
import { getUnitPosition, isAliveAtFrame } from '../../src-main/analysis/tracking/snapshot.ts'
import { listSharedFiles, readSharedFile } from '../../tests/support/shared-data.ts'

const RADIUS_QUANTILE = 0.8
/** One position event in this many is kept. */
const POSITION_EVENT_STRIDE = 3
/** Recorded positions are rounded, so the radius is at least this even at an observation. */
const MIN_RADIUS_PIXELS = 48
const STEP_COUNT = 300

interface ErrorSample {
  readonly radiusClass: RadiusClass
  readonly gapFrames: number
  readonly error: number
}

function* collectSamples(bytes: Uint8Array, useCommands: boolean): Iterable<ErrorSample> {
  const { replay, info, map } = readStarCraft2(bytes) ?? {}
  if (!replay || !info || !map) return
  let eventCount = 0
  const tracker = replay.tracker.filter(
    ({ kind }) => kind !== 'positions' || eventCount++ % POSITION_EVENT_STRIDE === 0,
  )
  const reducedReplay = { ...replay, tracker, game: useCommands ? replay.game : null }
  const { tracks } = trackGame(reducedReplay, info.players, analyzeTerrain(map, STARCRAFT_2))
  const unitsByTag = Map.groupBy(tracks.tag.keys(), (unit) => tracks.tag[unit])
  const slots = new Set(info.players.map(({ slot }) => slot))
  const reducedLifecycles = readLifecycles(reducedReplay, slots)
  addDeathObservations([...reducedLifecycles.values()], 0)
  for (const [tag, lifecycle] of readLifecycles(replay, slots)) {
    const reduced = reducedLifecycles.get(tag) ?? lifecycle
    const isComputer = info.players.some(({ slot, computer }) => computer && slot === lifecycle.owners[0].slot)
    const observedFrames = listObservedFrames(reduced)
    for (const { frame, x, y } of lifecycle.observations) {
      const { type } = getUnitState(lifecycle, frame)
      const unit = unitsByTag.get(tag)?.find((candidate) => isAliveAtFrame(tracks, candidate, frame))
      const gapFrames = getObservationGap(observedFrames, frame)
      if (unit === undefined || !gapFrames || hasTrait(type, 'building')) continue
      const radiusClass = getRadiusClass(type, reducedReplay.game !== null && !isComputer)
      if (useCommands || radiusClass !== 'worker')
        yield { radiusClass, gapFrames, error: getDistance([x, y], getUnitPosition(tracks, unit, frame)) }
    }
  }
}

const isCovered = ({ radiusClass, gapFrames, error }: ErrorSample, radii: number[]): boolean =>
  error <= getPositionRadius(radiusClass, gapFrames, radii)

/** Scales each radius until it covers `RADIUS_QUANTILE` of the samples, weighted by their interpolation weight. */
function fitRadii(samples: readonly ErrorSample[]): number[] {
  const radii = GAP_FRAMES.map(() => 100)
  const weights = GAP_FRAMES.map((_, index) => {
    const basis = GAP_FRAMES.map((__, other) => +(other === index))
    return samples.map(({ radiusClass, gapFrames }) => getPositionRadius(radiusClass, gapFrames, basis))
  })
  for (let step = 0; step < STEP_COUNT; step++) {
    const residuals = samples.map((sample) => RADIUS_QUANTILE - +isCovered(sample, radii))
    weights.forEach((sampleWeights, index) => {
      const residual = sampleWeights.reduce((sum, weight, sample) => sum + weight * residuals[sample], 0)
      radii[index] *= Math.exp((0.3 * residual) / sampleWeights.reduce((sum, weight) => sum + weight, 1))
    })
  }
  return radii.map((radius) => Math.max(MIN_RADIUS_PIXELS, Math.round(radius)))
}

const replayFiles = listSharedFiles('starcraft2/replays').filter((file) => file.endsWith('.SC2Replay'))
const fittedSamples: ErrorSample[] = []
const heldOutSamples: ErrorSample[] = []
for (const [index, file] of replayFiles.entries()) {
  try {
    const bytes = readSharedFile(`starcraft2/replays/${file}`)
    for (const useCommands of [true, false])
      for (const sample of collectSamples(bytes, useCommands)) (index % 3 ? fittedSamples : heldOutSamples).push(sample)
  } catch (error) {
    if (!isInputError(error)) throw error
    console.error(`${file}: ${error.message}`)
  }
}
const radiiByClass: Record<string, number[]> = {}
for (const [radiusClass, samples] of Map.groupBy(fittedSamples, (sample) => sample.radiusClass)) {
  const radii = (radiiByClass[radiusClass] = fitRadii(samples))
  const heldOut = heldOutSamples.filter((sample) => sample.radiusClass === radiusClass)
  const coverage = heldOut.filter((sample) => isCovered(sample, radii)).length / heldOut.length
  console.log(`${radiusClass}: radii ${radii}, coverage ${coverage.toFixed(3)} of ${heldOut.length} held-out samples`)
}
writeFileSync(join(import.meta.dirname, '../../resources/starcraft2/radii.json'), `${JSON.stringify(radiiByClass)}\n`)
