import type { Frame } from '../../../../grid/coordinates.ts'
import { compareByFrame, findLatestEvent } from '../../../../tracking/timeline.ts'
import { getFormAtFrame, getCompletionFrame, type UnitLifecycle } from '../lifecycle/unit-lifecycle.ts'

export const MAX_SUPPLY = 200
/** Misidentified types can add this much supply to a full army, so an excess up to this removes no unit. */
const SUPPLY_TOLERANCE = 10

const getSurvivalProbability = ({ survivalCurve, creationProbability }: UnitLifecycle, frame: Frame): number =>
  findLatestEvent(survivalCurve, frame)?.probability ?? creationProbability
const getPeakSupply = ({ forms }: UnitLifecycle): number =>
  forms.reduce((peak, { type }) => Math.max(peak, type.supply), 0)

/**
 * Deaths are estimated independently, so too many units can survive, especially against a computer player, whose army
 * is unknown. Whenever a new unit takes its owner above `MAX_SUPPLY + SUPPLY_TOLERANCE`, sets `deathFrame` on the units
 * with the lowest survival probability until the excess is removed.
 */
export function enforceSupplyLimit(lifecycles: readonly UnitLifecycle[]): void {
  for (const playerUnits of Map.groupBy(lifecycles, ({ slot }) => slot).values()) {
    const completions = playerUnits
      .map((lifecycle) => ({ lifecycle, frame: getCompletionFrame(lifecycle) }))
      .filter(({ lifecycle, frame }) => getFormAtFrame(lifecycle, frame).type.supply)
      .sort(compareByFrame)
    let aliveUnits: UnitLifecycle[] = []
    // The exact supply is computed only when this upper bound exceeds the limit.
    let supplyUpperBound = 0
    for (const { lifecycle: newUnit, frame } of completions) {
      aliveUnits.push(newUnit)
      supplyUpperBound += getPeakSupply(newUnit)
      if (supplyUpperBound <= MAX_SUPPLY + SUPPLY_TOLERANCE) continue
      aliveUnits = aliveUnits.filter(({ deathFrame }) => deathFrame > frame)
      supplyUpperBound = aliveUnits.reduce((sum, lifecycle) => sum + getPeakSupply(lifecycle), 0)
      let excessSupply = aliveUnits.reduce(
        (sum, lifecycle) => sum + getFormAtFrame(lifecycle, frame).type.supply,
        -MAX_SUPPLY - SUPPLY_TOLERANCE,
      )
      if (excessSupply <= 0) continue
      const unconfirmedUnits = aliveUnits.filter(
        (lifecycle) => lifecycle.aliveUntilFrame < frame && getFormAtFrame(lifecycle, frame).type.supply,
      )
      for (const lifecycle of unconfirmedUnits.sort(
        (a, b) => getSurvivalProbability(a, frame) - getSurvivalProbability(b, frame),
      )) {
        if (excessSupply <= 0) break
        excessSupply -= getFormAtFrame(lifecycle, frame).type.supply
        lifecycle.deathFrame = frame
      }
    }
  }
}
