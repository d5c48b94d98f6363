import type { GameRules, Race, UnitType } from '../../model/rules.ts'
import { hasTrait } from '../../model/unit-types.ts'

interface RaceTypes {
  readonly worker: UnitType
  readonly townHall: UnitType
  readonly supplyProvider: UnitType
  /** Whether the race makes its units from larvae, and so has no queues that can be idle. */
  readonly usesLarvae: boolean
}

/** Returns the basic economic types of `race`. */
export function getRaceTypes({ units }: GameRules, race: Race): RaceTypes {
  const types = units.filter((type) => type.race === race && hasTrait(type, 'playable') && type.builtBy !== null)
  const findType = (predicate: (type: UnitType) => boolean): UnitType => {
    const type = types.find(predicate)
    if (!type) throw new Error(`the unit table lacks a worker, town hall or supply provider for race ${race}`)
    return type
  }
  const worker = findType((type) => hasTrait(type, 'worker'))
  const townHall = findType((type) => hasTrait(type, 'townHall') && type.builtBy === worker.id)
  return {
    worker,
    townHall,
    supplyProvider: findType((type) => type.supplyProvided > 0 && !hasTrait(type, 'townHall')),
    usesLarvae: worker.builtBy !== townHall.id,
  }
}
