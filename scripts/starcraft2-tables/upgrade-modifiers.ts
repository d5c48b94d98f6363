import { getArrayField, getFieldValue, getNumber, type BalanceCatalogs } from './catalog.ts'

/**
 * Returns the amount by which an upgrade changes the catalog field `reference`, such as `Unit,Marine,LifeMax`, whose
 * value without the upgrade is `baseValue`.
 */
export type GetIncrement = (reference: string, baseValue?: number) => number

const OPERATIONS: Readonly<Partial<Record<string, (current: number, operand: number) => number>>> = {
  Add: (current, operand) => current + operand,
  Subtract: (current, operand) => current - operand,
  Multiply: (current, operand) => current * operand,
  Divide: (current, operand) => current / operand,
  Set: (_, operand) => operand,
}

export function readUpgradeModifiers({ Upgrade }: BalanceCatalogs, upgradeId: string): GetIncrement {
  const modifiersByReference = Map.groupBy(
    getArrayField(Upgrade.get(upgradeId) ?? [], 'EffectArray').values(),
    (modifier) => getFieldValue(modifier, 'Reference'),
  )
  return (reference, baseValue = 0) =>
    (modifiersByReference.get(reference) ?? []).reduce((value, modifier) => {
      const operation = getFieldValue(modifier, 'Operation') ?? 'Add'
      const applyOperation = OPERATIONS[operation]
      if (!applyOperation) throw new Error(`Upgrade ${upgradeId} has unknown operation ${operation} on ${reference}`)
      return applyOperation(value, getNumber(modifier, 'Value'))
    }, baseValue) - baseValue
}
