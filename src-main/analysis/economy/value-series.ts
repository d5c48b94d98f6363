import type { GameRules, UnitType } from '../model/rules.ts'
import { hasTrait, isArmy } from '../model/unit-types.ts'
import { getUnitValue } from '../model/unit-value.ts'
import { NEVER, type UnitTracks } from '../tracking/unit-tracks.ts'
import { listLosses } from './losses.ts'
import { RangeSums } from './range-sums.ts'
import type { UnitSpan } from './unit-spans.ts'

/** Returns the cost of the completed army units among `spans` at each of `sampleFrames`. */
export function sumArmyValue(sampleFrames: Int32Array, spans: readonly UnitSpan[], rules: GameRules): Float32Array {
  const sums = new RangeSums(sampleFrames)
  for (const { frame, endFrame, type, isCompleted } of spans)
    if (isCompleted && isArmy(type)) sums.addRange(frame, endFrame, getUnitValue({ rules }, type))
  return sums.toValues().map(Math.round)
}

/** Eggs, mines and ammunition such as interceptors do not count as losses. */
export const getLossValue = (rules: GameRules, type: UnitType): number =>
  hasTrait(type, 'playable') && !(['egg', 'mine', 'accessory'] as const).some((trait) => hasTrait(type, trait))
    ? getUnitValue({ rules }, type)
    : 0

/** Returns the cost of the units and buildings that the player in `slot` has lost by each of `sampleFrames`. */
export function sumValueLost(
  sampleFrames: Int32Array,
  tracks: UnitTracks,
  rules: GameRules,
  slot: number,
): Float32Array {
  const sums = new RangeSums(sampleFrames)
  for (const { owner, frame, type } of listLosses(tracks))
    if (owner === slot) sums.addRange(frame, NEVER, getLossValue(rules, rules.units[type]))
  return sums.toValues().map(Math.round)
}
