import { UNIT_TYPES } from '../../src-main/analysis/games/broodwar/estimate/ids.ts'
import {
  ARMY_MATCH_RADIUS_PIXELS,
  BUILDING_MATCH_RADIUS_PIXELS,
  isActiveArmyUnit,
  isGroundedBuilding,
  getCanonicalType,
  matchUnits,
  getUnitWeight,
  type UnitSample,
} from './compute-metrics.ts'

const CATEGORIES = [
  { category: 'army', isIncluded: isActiveArmyUnit, radius: ARMY_MATCH_RADIUS_PIXELS },
  { category: 'buildings', isIncluded: isGroundedBuilding, radius: BUILDING_MATCH_RADIUS_PIXELS },
]

/** Returns why `unit` is unmatched, judging by `counterpart`, the unit with the same tag in the other data set. */
function classifyMismatch(
  unit: UnitSample,
  counterpart: UnitSample | undefined,
  isIncluded: (unit: UnitSample) => boolean,
  radius: number,
): string {
  if (!counterpart) return unit.tag ? 'absent from the other set' : 'has no tag'
  if (!isIncluded(counterpart)) return 'incomplete, carried or lifted in the other set'
  if (getCanonicalType(counterpart) !== getCanonicalType(unit)) return 'wrong type'
  const distancePixels = Math.hypot(counterpart.x - unit.x, counterpart.y - unit.y)
  return distancePixels <= radius
    ? 'counterpart already matched'
    : distancePixels <= 2 * radius
      ? 'within 2x the radius'
      : distancePixels <= 5 * radius
        ? 'within 5x the radius'
        : 'beyond 5x the radius'
}

/** Accumulates the F1 score lost to each cause of mismatch and to each unit type. */
export class ErrorBreakdown {
  readonly #totalWeights = new Map<string, number>()
  readonly #lostWeights = new Map<string, Map<string, number>>()

  addFrame(truth: readonly UnitSample[], estimate: readonly UnitSample[]): void {
    for (const { category, isIncluded, radius } of CATEGORIES) {
      const matchedUnits = matchUnits(truth.filter(isIncluded), estimate.filter(isIncluded), radius)
      const lostWeights = this.#lostWeights.getOrInsert(category, new Map())
      for (const [errorKind, units, counterparts] of [
        ['missed', truth, estimate],
        ['false', estimate, truth],
      ] as const) {
        for (const unit of units.filter(isIncluded)) {
          this.#totalWeights.set(category, (this.#totalWeights.get(category) ?? 0) + getUnitWeight(unit))
          if (matchedUnits.has(unit)) continue
          const cause = classifyMismatch(
            unit,
            counterparts.find(({ tag }) => tag === unit.tag),
            isIncluded,
            radius,
          )
          for (const key of [`${errorKind}: ${cause}`, `${errorKind} ${UNIT_TYPES[getCanonicalType(unit)].label}`])
            lostWeights.set(key, (lostWeights.get(key) ?? 0) + getUnitWeight(unit))
        }
      }
    }
  }

  printReport(): void {
    for (const [category, lostWeights] of this.#lostWeights) {
      const sortedLines = [...lostWeights]
        .sort((a, b) => b[1] - a[1])
        .map(([key, weight]) => `${key} ${(weight / (this.#totalWeights.get(category) ?? 1)).toFixed(4)}`)
      console.log(`${category}, by cause\n  ${sortedLines.filter((line) => line.includes(':')).join('\n  ')}`)
      console.log(
        `${category}, by type\n  ${sortedLines
          .filter((line) => !line.includes(':'))
          .slice(0, 16)
          .join(', ')}`,
      )
    }
  }
}
