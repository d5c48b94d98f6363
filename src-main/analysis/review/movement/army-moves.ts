import type { Match } from '../../model/match.ts'
import { hasTrait, isArmy } from '../../model/unit-types.ts'
import { getDistance, type Frame, type Pixel } from '../../grid/coordinates.ts'
import { memoizeByObject } from '../../memoize-by-object.ts'
import { isActive } from '../../combat/damage.ts'
import { isAliveAtFrame, findKeyIndex, getUnitPosition } from '../../tracking/snapshot.ts'
import { COMPLETED, NEVER, type UnitTracks } from '../../tracking/unit-tracks.ts'
import { secondsToFrames, SAMPLE_INTERVAL_SECONDS } from '../samples.ts'
import { findTrips, type Trip } from './trips.ts'

/** A group of one player's units that travel together. */
export interface ArmyMove {
  readonly player: number
  /** Unit indexes into the tracks. */
  readonly units: readonly number[]
  /** The unit type that contributes the most supply. */
  readonly type: number
  readonly supply: number
  /** `supply` as a fraction (0 to 1) of the player's army supply at `startFrame`. */
  readonly armySupplyFraction: number
  readonly from: Pixel
  readonly to: Pixel
  readonly startFrame: Frame
  readonly endFrame: Frame
  /** Positions of the leading unit, sampled at equal intervals from `startFrame` to `endFrame`. */
  readonly path: readonly Pixel[]
  readonly source: UnitTracks['source']
}

/**
 * A player's army supply and worker count (completed units only) at frames 0, `stepFrames`, 2 × `stepFrames` and so on.
 */
export interface ArmyCurve {
  readonly slot: number
  readonly army: Float32Array
  readonly workers: Float32Array
}

/**
 * Two trips are grouped if their units are within `GROUP_RADIUS_PIXELS` for `MIN_GROUPED_FRACTION` of a trip's samples.
 */
const GROUP_RADIUS_PIXELS = 320
const MIN_GROUPED_FRACTION = 0.6
/** A move with a smaller fraction of the army's supply is a reinforcement or a scout. */
const MIN_MAIN_ARMY_FRACTION = 0.2

const getMoveCache = memoizeByObject<Match, Map<string, ArmyMove[]>>(() => new Map())

/** Returns a player's army moves, sorted by `startFrame`, as if the game ended at `endFrame`. Memoized. */
export function getArmyMoves(match: Match, slot: number, endFrame = Infinity): readonly ArmyMove[] {
  const lastFrame = Math.min(endFrame, match.tracks.frames)
  return getMoveCache(match).getOrInsertComputed(`${slot} ${lastFrame}`, () =>
    groupTripsIntoMoves(match, slot, lastFrame),
  )
}

/**
 * Returns the highest-supply move in progress at `frame` that has at least `MIN_MAIN_ARMY_FRACTION` of the army, or
 * null.
 */
export function findActiveArmyMove(match: Match, slot: number, frame: Frame): ArmyMove | null {
  let largestMove: ArmyMove | null = null
  for (const move of getArmyMoves(match, slot)) {
    if (move.startFrame > frame) break
    if (
      move.endFrame >= frame &&
      move.armySupplyFraction >= MIN_MAIN_ARMY_FRACTION &&
      move.supply > (largestMove?.supply ?? 0)
    )
      largestMove = move
  }
  return largestMove
}

/** Returns the frame at which a move reaches `path[index]`. */
export const getPathPointFrame = ({ startFrame, endFrame, path }: ArmyMove, index: number): Frame =>
  startFrame + ((endFrame - startFrame) * index) / (path.length - 1)

/** Returns the types of the move's units that are active and near `path[index]` when the move reaches that point. */
export function getUnitTypesAtPathPoint({ tracks }: Match, move: ArmyMove, index: number): number[] {
  const frame = getPathPointFrame(move, index)
  return move.units.flatMap((unit) => {
    const key = findKeyIndex(tracks, unit, frame)
    const isNearby =
      isAliveAtFrame(tracks, unit, frame) &&
      getDistance(getUnitPosition(tracks, unit, frame), move.path[index]) <= 2 * GROUP_RADIUS_PIXELS
    return isNearby && isActive(tracks.keyFlags[key]) ? [tracks.keyType[key]] : []
  })
}

/** Samples each non-observer player's army supply and worker count every `stepFrames` frames. */
export function computeArmyCurves({ rules, players, tracks }: Match, stepFrames: Frame): ArmyCurve[] {
  const sampleCount = Math.floor(tracks.frames / stepFrames) + 1
  const curves = players
    .filter((player) => !player.observer)
    .map(({ slot }) => ({ slot, army: new Float32Array(sampleCount), workers: new Float32Array(sampleCount) }))
  const supplyByType = rules.units.map((type) => (isArmy(type) && !hasTrait(type, 'accessory') ? type.supply : 0))
  const isWorkerByType = rules.units.map((type) => hasTrait(type, 'worker'))
  for (let unit = 0; unit < tracks.count; unit++) {
    const curve = curves.find(({ slot }) => slot === tracks.owner[unit])
    if (!curve) continue
    const endKey = tracks.firstKey[unit + 1]
    for (let key = tracks.firstKey[unit]; key < endKey; key++) {
      if (!(tracks.keyFlags[key] & COMPLETED)) continue
      const type = tracks.keyType[key]
      const endFrame = Math.min(key + 1 < endKey ? tracks.keyFrame[key + 1] : NEVER, tracks.death[unit])
      for (
        let sampleIndex = Math.ceil(tracks.keyFrame[key] / stepFrames);
        sampleIndex < sampleCount && sampleIndex * stepFrames < endFrame;
        sampleIndex++
      ) {
        curve.army[sampleIndex] += supplyByType[type]
        if (isWorkerByType[type]) curve.workers[sampleIndex]++
      }
    }
  }
  return curves
}

function countGroupedSamples(a: Trip, b: Trip): number {
  let groupedSampleCount = 0
  const endSample = Math.min(a.startSample + a.path.length, b.startSample + b.path.length)
  for (let sample = Math.max(a.startSample, b.startSample); sample < endSample; sample++) {
    const positionA = a.path[sample - a.startSample]
    const positionB = b.path[sample - b.startSample]
    if ((positionA[0] - positionB[0]) ** 2 + (positionA[1] - positionB[1]) ** 2 <= GROUP_RADIUS_PIXELS ** 2)
      groupedSampleCount++
  }
  return groupedSampleCount
}

/**
 * Greedy clustering: the unassigned trip with the highest `groupSupply` × displacement leads a move, and its unassigned
 * companion trips join it. Repeats until every trip is assigned.
 */
function groupTripsIntoMoves(match: Match, slot: number, endFrame: Frame): ArmyMove[] {
  const trips = findTrips(match, slot, endFrame)
  const getTripSupply = (trip: Trip): number => match.rules.units[trip.type].supply
  const groupedTrips = trips.map((trip) => [trip])
  const groupSupply = trips.map(getTripSupply)
  trips.forEach((a, i) => {
    for (let j = i + 1; j < trips.length && trips[j].startSample < a.startSample + a.path.length; j++) {
      const b = trips[j]
      const groupedSampleCount = a.isFlying === b.isFlying && a.unit !== b.unit ? countGroupedSamples(a, b) : 0
      if (groupedSampleCount >= MIN_GROUPED_FRACTION * b.path.length) groupedTrips[i].push(b)
      if (groupedSampleCount >= MIN_GROUPED_FRACTION * a.path.length) groupedTrips[j].push(a)
      groupSupply[i] += (getTripSupply(b) * groupedSampleCount) / a.path.length
      groupSupply[j] += (getTripSupply(a) * groupedSampleCount) / b.path.length
    }
  })

  const stepFrames = secondsToFrames(match, SAMPLE_INTERVAL_SECONDS)
  const armySupply = computeArmyCurves(match, stepFrames).find((curve) => curve.slot === slot)?.army ?? []
  const assignedTrips = new Set<Trip>()
  const moves: ArmyMove[] = []
  for (const index of [...trips.keys()].sort(
    (i, j) => groupSupply[j] * trips[j].displacement - groupSupply[i] * trips[i].displacement,
  )) {
    const leader = trips[index]
    if (assignedTrips.has(leader)) continue
    const members = groupedTrips[index].filter((trip) => !assignedTrips.has(trip))
    for (const trip of members) assignedTrips.add(trip)
    const tripByUnit = new Map(members.map((trip) => [trip.unit, trip]))
    const supplyByType = new Map<number, number>()
    for (const trip of tripByUnit.values())
      supplyByType.set(trip.type, (supplyByType.get(trip.type) ?? 0) + getTripSupply(trip))
    const supply = [...supplyByType.values()].reduce((sum, typeSupply) => sum + typeSupply)
    moves.push({
      player: slot,
      units: [...tripByUnit.keys()],
      type: [...supplyByType].reduce((largest, entry) => (entry[1] > largest[1] ? entry : largest))[0],
      supply,
      armySupplyFraction: supply && supply / Math.max(supply, armySupply[leader.startSample] ?? 0),
      from: leader.path[0],
      to: leader.path[leader.path.length - 1],
      startFrame: leader.startSample * stepFrames,
      endFrame: (leader.startSample + leader.path.length - 1) * stepFrames,
      path: leader.path,
      source: match.tracks.source,
    })
  }
  return moves.sort((a, b) => a.startFrame - b.startFrame)
}
