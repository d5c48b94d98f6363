import { ECONOMY_STEP_FRAMES, listSampleFrames, type SeriesName } from '../../src-main/analysis/economy/economy.ts'
import { RangeSums } from '../../src-main/analysis/economy/range-sums.ts'
import { getLossValue } from '../../src-main/analysis/economy/value-series.ts'
import { computeIncome } from '../../src-main/analysis/games/broodwar/economy/build-economy.ts'
import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import type { UnitType } from '../../src-main/analysis/model/rules.ts'
import { hasTrait, isArmy } from '../../src-main/analysis/model/unit-types.ts'
import { getUnitValue } from '../../src-main/analysis/model/unit-value.ts'
import { COMPLETED, NEVER } from '../../src-main/analysis/tracking/unit-tracks.ts'
import { readSharedJson } from '../../tests/support/shared-data.ts'
import { getTrueState, TRUTH_STEP_FRAMES, type GroundTruth } from '../estimator/ground-truth.ts'

/** The engine's series of one player. They end at the last frame at which the engine was in sync. */
export type TrueSeries = Readonly<Record<SeriesName, readonly number[]>>

interface EconomyFile {
  /** Without the incomes, `workers`, `armyValue` and `valueLost`. */
  readonly players: readonly (TrueSeries & { readonly slot: number })[]
  readonly losses: readonly (readonly [frame: number, owner: number, type: number])[]
}

const differentiate = (totals: readonly number[]): number[] => [
  ...computeIncome(Float32Array.from(totals.slice(1), (total, index) => total - totals[index])),
]

/** Returns each slot's series from the engine's economy file, completed from its unit states. */
export function readTrueSeries(economyPath: string, { units }: GroundTruth): Map<number, TrueSeries> {
  const { players, losses }: EconomyFile = readSharedJson(economyPath)
  return new Map(
    players.map((player) => {
      const sampleFrames = listSampleFrames((player.minerals.length - 1) * ECONOMY_STEP_FRAMES)
      const sumUnits = (getWeight: (type: UnitType) => number): number[] => {
        const weights = BROOD_WAR.units.map(getWeight)
        const sums = new RangeSums(sampleFrames)
        for (const unit of units.filter(({ owner }) => owner === player.slot)) {
          for (let frame = unit.first; frame <= unit.last; frame += TRUTH_STEP_FRAMES) {
            const { type, flags } = getTrueState(unit, frame)
            if (flags & COMPLETED) sums.addRange(frame, frame + TRUTH_STEP_FRAMES, weights[type])
          }
        }
        return [...sums.toValues()]
      }
      const valueLost = new RangeSums(sampleFrames)
      for (const [frame, owner, type] of losses)
        if (owner === player.slot) valueLost.addRange(frame, NEVER, getLossValue(BROOD_WAR, BROOD_WAR.units[type]))
      const series = {
        ...player,
        mineralIncome: differentiate(player.mineralsGathered),
        gasIncome: differentiate(player.gasGathered),
        workers: sumUnits((type) => +hasTrait(type, 'worker')),
        armyValue: sumUnits((type) => (isArmy(type) ? getUnitValue({ rules: BROOD_WAR }, type) : 0)),
        valueLost: [...valueLost.toValues()],
      }
      return [player.slot, series]
    }),
  )
}
