// Queries over a force: a list of combatants.
import { getDistance, type Pixel } from '../../../grid/coordinates.ts'
import type { Match } from '../../../model/match.ts'
import type { UnitType } from '../../../model/rules.ts'

/** An army unit or armed building, at its position when the battle began. */
export interface Combatant {
  readonly unit: number
  readonly owner: number
  /** For a participant, the type and flags that it had nearest to the battle's peak. */
  readonly type: number
  readonly flags: number
  readonly position: Pixel
  readonly value: number
}

export const sumValues = (items: readonly { readonly value: number }[]): number =>
  items.reduce((sum, { value }) => sum + value, 0)

export const listTypes = (items: readonly { readonly type: number }[]): number[] => items.map(({ type }) => type)

export const selectByType = (
  match: Match,
  force: readonly Combatant[],
  predicate: (type: UnitType) => boolean,
): Combatant[] => force.filter(({ type }) => predicate(match.rules.units[type]))

/** Returns the members of the mobile type that has the most value in `force`; none if it has only buildings. */
export function selectMainUnits(match: Match, force: readonly Combatant[]): Combatant[] {
  const mobileUnits = selectByType(match, force, ({ speed }) => speed > 0)
  const groups = [...Map.groupBy(mobileUnits, ({ type }) => type).values()]
  return groups.sort((a, b) => sumValues(b) - sumValues(a)).at(0) ?? []
}

const DENSITY_RADIUS_PIXELS = 256

/** Returns the position of the member of `force` that has the most value near it. */
export function findDensestPosition(force: readonly Pick<Combatant, 'position' | 'value'>[]): Pixel {
  const densities = force.map(({ position }) =>
    sumValues(force.filter((other) => getDistance(other.position, position) <= DENSITY_RADIUS_PIXELS)),
  )
  return force[densities.indexOf(Math.max(...densities))].position
}
