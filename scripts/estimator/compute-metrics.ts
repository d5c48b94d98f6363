// The metrics of docs/reference/figures.md, computed directly from tracks so that each mismatch can be inspected.
import { UNIT_TYPES, UNIT } from '../../src-main/analysis/games/broodwar/estimate/ids.ts'
import { hasTrait, isArmy } from '../../src-main/analysis/model/unit-types.ts'
import { COMPLETED, FLYING, HIDDEN } from '../../src-main/analysis/tracking/unit-tracks.ts'
import { getTrueState, type GroundTruth, type TrueState } from './ground-truth.ts'

export interface UnitSample extends TrueState {
  readonly tag: number
  readonly owner: number
  /** 0 for a true unit. */
  readonly radius: number
}

/** A numerator and a denominator, which are summed separately over frames and games. */
export type Ratio = [number, number]

export const ARMY_MATCH_RADIUS_PIXELS = 160
export const BUILDING_MATCH_RADIUS_PIXELS = 16
/** A unit is in a fight if an enemy army unit is within this distance. */
const FIGHT_RADIUS_PIXELS = 256
const THREAT_MARGIN_PIXELS = 64
/** Weapon ranges in pixels for the types whose range in the published metric differs from that in the app's rules. */
const RANGE_OVERRIDES: Record<number, { groundWeapon: number; airWeapon?: number }> = {
  [UNIT.bunker]: { groundWeapon: 192, airWeapon: 192 },
  [UNIT.mine]: { groundWeapon: 10 },
}

export const isActive = ({ flags }: TrueState): boolean => (flags & (COMPLETED | HIDDEN)) === COMPLETED
export const isActiveArmyUnit = (unit: TrueState): boolean => isActive(unit) && isArmy(UNIT_TYPES[unit.type])
export const isGroundedBuilding = ({ type, flags }: UnitSample): boolean =>
  hasTrait(UNIT_TYPES[type], 'building') && !(flags & FLYING)
export const isWorker = ({ type, flags }: UnitSample): boolean =>
  hasTrait(UNIT_TYPES[type], 'worker') && (flags & COMPLETED) !== 0
export const getCanonicalType = ({ type }: Pick<UnitSample, 'type'>): number =>
  type === UNIT.siegedTank ? UNIT.tank : type
export const getUnitWeight = ({ type }: UnitSample): number =>
  hasTrait(UNIT_TYPES[type], 'building') ? 1 : UNIT_TYPES[type].supply
export const isInFight = (unit: TrueState, enemyArmy: readonly TrueState[]): boolean =>
  enemyArmy.some(({ x, y }) => (x - unit.x) ** 2 + (y - unit.y) ** 2 <= FIGHT_RADIUS_PIXELS ** 2)
const sumWeights = (units: Iterable<UnitSample>): number =>
  [...units].reduce((sum, unit) => sum + getUnitWeight(unit), 0)

export function listTrueUnits({ units }: GroundTruth, frame: number): UnitSample[] {
  return units
    .filter(({ first, last }) => first <= frame && frame <= last)
    .map((unit) => {
      const { type, x, y, flags, hp, shields } = getTrueState(unit, frame)
      return { tag: unit.tag, owner: unit.owner, type, x, y, flags, hp, shields, radius: 0 }
    })
}

/**
 * Greedily matches units of the same canonical type within `radius` pixels, nearest first. Returns the matched units of
 * both lists.
 */
export function matchUnits(
  truth: readonly UnitSample[],
  estimate: readonly UnitSample[],
  radius: number,
): Set<UnitSample> {
  const pairs: { trueUnit: UnitSample; estimatedUnit: UnitSample; squaredDistance: number }[] = []
  for (const trueUnit of truth) {
    for (const estimatedUnit of estimate) {
      const squaredDistance = (trueUnit.x - estimatedUnit.x) ** 2 + (trueUnit.y - estimatedUnit.y) ** 2
      if (squaredDistance <= radius ** 2 && getCanonicalType(trueUnit) === getCanonicalType(estimatedUnit))
        pairs.push({ trueUnit, estimatedUnit, squaredDistance })
    }
  }
  const matchedUnits = new Set<UnitSample>()
  for (const { trueUnit, estimatedUnit } of pairs.sort(
    (first, second) => first.squaredDistance - second.squaredDistance,
  ))
    if (!matchedUnits.has(trueUnit) && !matchedUnits.has(estimatedUnit)) matchedUnits.add(trueUnit).add(estimatedUnit)
  return matchedUnits
}

function computeThreatMask(
  units: readonly UnitSample[],
  layer: 'groundWeapon' | 'airWeapon',
  width: number,
  height: number,
): Int32Array {
  const words = new Int32Array(Math.ceil((width * height) / 4))
  const tiles = new Uint8Array(words.buffer)
  for (const unit of units) {
    const range = RANGE_OVERRIDES[unit.type]?.[layer] ?? UNIT_TYPES[unit.type][layer]?.maxRange
    if (range === undefined || !isActive(unit) || hasTrait(UNIT_TYPES[unit.type], 'worker')) continue
    const [radiusTiles, x, y] = [(range + THREAT_MARGIN_PIXELS) / 32, unit.x / 32 - 0.5, unit.y / 32 - 0.5]
    for (let row = Math.max(0, Math.ceil(y - radiusTiles)); row <= Math.min(height - 1, y + radiusTiles); row++) {
      const halfChord = Math.sqrt(Math.max(0, radiusTiles ** 2 - (row - y) ** 2))
      tiles.fill(
        1,
        row * width + Math.max(0, Math.ceil(x - halfChord)),
        row * width + Math.min(width, Math.floor(x + halfChord) + 1),
      )
    }
  }
  return words
}

/** Computes the metrics for one player's units at one frame, on a map of `width` by `height` tiles. */
export function computeMetrics(
  truth: readonly UnitSample[],
  estimate: readonly UnitSample[],
  width: number,
  height: number,
): Record<string, Ratio> {
  const computeF1 = (isIncluded: (unit: UnitSample) => boolean, radius: number): Ratio => {
    const [trueUnits, estimatedUnits] = [truth.filter(isIncluded), estimate.filter(isIncluded)]
    return [
      sumWeights(matchUnits(trueUnits, estimatedUnits, radius)),
      sumWeights(trueUnits) + sumWeights(estimatedUnits),
    ]
  }
  const computeRelativeError = (isIncluded: (unit: UnitSample) => boolean): Ratio => {
    const trueTotal = sumWeights(truth.filter(isIncluded))
    return [Math.abs(sumWeights(estimate.filter(isIncluded)) - trueTotal), trueTotal]
  }
  const computeThreatIoU = (layer: 'groundWeapon' | 'airWeapon'): Ratio => {
    const [trueMask, estimatedMask] = [
      computeThreatMask(truth, layer, width, height),
      computeThreatMask(estimate, layer, width, height),
    ]
    let [intersection, union] = [0, 0]
    // Each word holds four tiles of 0 or 1. The multiplication sums its bytes into the highest one.
    for (let word = 0; word < trueMask.length; word++) {
      intersection += Math.imul(trueMask[word] & estimatedMask[word], 0x01010101) >>> 24
      union += Math.imul(trueMask[word] | estimatedMask[word], 0x01010101) >>> 24
    }
    return [intersection, union]
  }
  return {
    buildingsF1: computeF1(isGroundedBuilding, BUILDING_MATCH_RADIUS_PIXELS),
    armyF1: computeF1(isActiveArmyUnit, ARMY_MATCH_RADIUS_PIXELS),
    groundThreatIoU: computeThreatIoU('groundWeapon'),
    airThreatIoU: computeThreatIoU('airWeapon'),
    armySupplyError: computeRelativeError(isActiveArmyUnit),
    workerError: computeRelativeError(isWorker),
  }
}
