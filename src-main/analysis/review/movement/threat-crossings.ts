import type { Match } from '../../model/match.ts'
import type { UnitType } from '../../model/rules.ts'
import { hasTrait, getThreatLayer } from '../../model/unit-types.ts'
import { getDistance, type Frame, type Pixel } from '../../grid/coordinates.ts'
import { getUsableWeapon, selectWeapon } from '../../combat/damage.ts'
import { ENEMY, getSides } from '../../model/sides.ts'
import type { ThreatModel } from '../../threat/threat-model.ts'
import { getDamageAt } from '../../threat/threat-source.ts'
import { getPathPointFrame, getUnitTypesAtPathPoint, type ArmyMove } from './army-moves.ts'
import { getSampleBefore } from '../samples.ts'
import { sumUnitValues } from '../../model/unit-value.ts'

/**
 * A nearly straight section of an army move that starts at low threat, passes through enemy fire and ends at low
 * threat.
 */
export interface ThreatCrossing {
  readonly move: ArmyMove
  readonly path: readonly Pixel[]
  readonly frame: Frame
  readonly endFrame: Frame
  /** The frame at which the army comes under fire. */
  readonly contactFrame: Frame
  /** The frame and position of the maximum threat; `danger` is its damage per second. */
  readonly peak: { readonly frame: Frame; readonly position: Pixel; readonly danger: number }
  /** The types of the units present at the peak. */
  readonly unitTypes: readonly number[]
}

/**
 * Minimum supply, and minimum value in minerals plus gas. A smaller force is a scout or a straggler. Transports are
 * exempt.
 */
const MIN_FORCE_SUPPLY = 4
const MIN_FORCE_VALUE = 400
/** An army whose estimated position is less certain than this, about a screen, may never have been there. */
const MAX_POSITION_RADIUS_PIXELS = 512
/** A point is safe if its danger is at most this fraction of the peak. */
const SAFE_DANGER_FRACTION = 0.25
/** Maximum ratio of path length to displacement. A longer path is maneuvering, not travel. */
const MAX_DETOUR_RATIO = 1.4
/** Maximum number of path samples on each side of the peak. */
const MAX_PEAK_OFFSET_SAMPLES = 12

/**
 * Finds the threat crossings in `moves`, which are those of `slot`. A threat at the end of a move is not a crossing: that army moved
 * there to fight.
 */
export function findThreatCrossings(
  match: Match,
  slot: number,
  threat: ThreatModel,
  moves: readonly ArmyMove[],
): ThreatCrossing[] {
  const sides = getSides(match, slot)
  return moves.flatMap((move) => {
    const type = match.rules.units[move.type]
    const isTransport = hasTrait(type, 'transport') && type.supply > 0
    if (move.supply < MIN_FORCE_SUPPLY && !isTransport) return []
    const layer = getThreatLayer(type)
    const danger = move.path.map((point, index) => {
      const frame = getPathPointFrame(move, index)
      if (!isPossiblyInEnemyRange(match, sides, type, layer, point, frame)) return 0
      const sources = threat.getSources({ frame, player: slot, layer, unit: type.id })
      return sources.reduce((sum, source) => sum + getDamageAt(source, point[0], point[1]), 0)
    })

    const crossings: ThreatCrossing[] = []
    const isCovered = new Uint8Array(danger.length)
    for (const peakIndex of [...danger.keys()].sort((i, j) => danger[j] - danger[i])) {
      const indexRange =
        danger[peakIndex] > 0 && !isCovered[peakIndex] && findCrossingRange(move.path, danger, peakIndex)
      if (!indexRange) continue
      const [startIndex, endIndex] = indexRange
      isCovered.fill(1, startIndex, endIndex + 1)
      const unitTypes = getUnitTypesAtPathPoint(match, move, peakIndex)
      if (sumUnitValues(match, unitTypes) < MIN_FORCE_VALUE && !isTransport) continue
      if (getPositionRadius(match, move, getPathPointFrame(move, peakIndex)) > MAX_POSITION_RADIUS_PIXELS) continue
      const lastSafeIndex = danger.findLastIndex(
        (level, index) => index < peakIndex && level <= SAFE_DANGER_FRACTION * danger[peakIndex],
      )
      crossings.push({
        move,
        path: move.path.slice(startIndex, endIndex + 1),
        frame: getPathPointFrame(move, startIndex),
        endFrame: getPathPointFrame(move, endIndex),
        contactFrame: getPathPointFrame(move, lastSafeIndex + 1),
        peak: { frame: getPathPointFrame(move, peakIndex), position: move.path[peakIndex], danger: danger[peakIndex] },
        unitTypes,
      })
    }
    return crossings
  })
}

/** Returns the smallest uncertainty radius among the units of `move` at `frame`. */
function getPositionRadius(match: Match, { units }: ArmyMove, frame: Frame): number {
  const { unit, radius } = getSampleBefore(match, frame + 1)
  return Math.min(...radius.filter((_, row) => units.includes(unit[row])))
}

/** An upper bound on what two collision boxes and a range upgrade add to a weapon's range. */
const RANGE_MARGIN_PIXELS = 160

/** A cheap prefilter that avoids listing the threat sources for most path points. */
function isPossiblyInEnemyRange(
  match: Match,
  sides: Int8Array,
  target: UnitType,
  layer: 'ground' | 'air',
  [pointX, pointY]: Pixel,
  frame: Frame,
): boolean {
  const { count, owner, type, x, y, flags } = getSampleBefore(match, frame + 1)
  for (let row = 0; row < count; row++) {
    if (sides[owner[row]] !== ENEMY) continue
    const stats = match.rules.units[type[row]]
    const range = selectWeapon(stats, target, layer)?.maxRange ?? 0
    const isNear = (x[row] - pointX) ** 2 + (y[row] - pointY) ** 2 <= (range + RANGE_MARGIN_PIXELS) ** 2
    if (isNear && getUsableWeapon(stats, flags[row], target, layer)) return true
  }
  return false
}

/**
 * Returns the inclusive index range around `peakIndex` with the largest displacement that has safe endpoints, no danger
 * above the peak and a detour ratio within `MAX_DETOUR_RATIO`. Null if there is none.
 */
function findCrossingRange(
  path: readonly Pixel[],
  danger: readonly number[],
  peakIndex: number,
): [number, number] | null {
  const findSafeEndpoints = (direction: number): { index: number; length: number }[] => {
    const endpoints = []
    let length = 0
    for (
      let index = peakIndex + direction;
      Math.abs(index - peakIndex) <= MAX_PEAK_OFFSET_SAMPLES && danger[index] <= danger[peakIndex];
      index += direction
    ) {
      length += getDistance(path[index], path[index - direction])
      if (danger[index] <= SAFE_DANGER_FRACTION * danger[peakIndex]) endpoints.push({ index, length })
    }
    return endpoints
  }
  let bestRange: [number, number] | null = null
  let maxDisplacement = 0
  const forwardEndpoints = findSafeEndpoints(1)
  for (const start of findSafeEndpoints(-1)) {
    for (const end of forwardEndpoints) {
      const displacement = getDistance(path[start.index], path[end.index])
      if (displacement > maxDisplacement && start.length + end.length <= MAX_DETOUR_RATIO * displacement)
        [bestRange, maxDisplacement] = [[start.index, end.index], displacement]
    }
  }
  return bestRange
}
