import type { IdleInterval } from '../../../economy/economy.ts'
import type { UnitType } from '../../../model/rules.ts'
import { UNIT, UNIT_TYPES } from '../estimate/ids.ts'

const PRODUCER_NAME_PATTERN = /_(Barracks|Factory|Starport|Gateway|Robotics_Facility|Stargate)$/
const ROLES_BY_TYPE = UNIT_TYPES.map(({ id, name }): IdleInterval['role'] | undefined =>
  id === UNIT.commandCenter || id === UNIT.nexus
    ? 'townHall'
    : PRODUCER_NAME_PATTERN.test(name)
      ? 'producer'
      : undefined,
)

/** Returns undefined for a type that has no queue of units, or whose idle time is not counted. */
export const getProductionRole = ({ id }: UnitType): IdleInterval['role'] | undefined => ROLES_BY_TYPE[id]
