import type { GameRules, UnitType } from './rules.ts'
import { hasTrait, isArmy } from './unit-types.ts'

/**
 * Returns a type's cost in minerals plus gas, including the unit that it morphed from. A morph with zero cost is a
 * merge of two units.
 */
export function getUnitValue(match: { readonly rules: GameRules }, type: UnitType): number {
  if (match.rules.costsAreTotals) return type.minerals + type.gas
  const cost = (type.minerals + type.gas) / (hasTrait(type, 'twoPerEgg') ? 2 : 1)
  const producer = type.builtBy === null ? null : match.rules.units[type.builtBy]
  if (!producer || producer === type) return cost
  const isMorph = hasTrait(type, 'building')
    ? hasTrait(producer, 'building') && !hasTrait(type, 'addon')
    : isArmy(producer)
  return isMorph && hasTrait(type, 'playable') ? cost + getUnitValue(match, producer) * (cost === 0 ? 2 : 1) : cost
}

export const sumUnitValues = (match: { readonly rules: GameRules }, types: readonly number[]): number =>
  types.reduce((sum, type) => sum + getUnitValue(match, match.rules.units[type]), 0)
