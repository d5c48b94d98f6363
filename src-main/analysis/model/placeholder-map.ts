// Guards for features that a placeholder map (flat ground, used when the map file is unavailable) does not support.
import { createInputError, InputError } from '../input-error.ts'
import type { MapData } from './map-data.ts'
import type { UnitType } from './rules.ts'
import { hasTrait } from './unit-types.ts'

export const canPlanRoutes = ({ isPlaceholder }: MapData, type: UnitType): boolean =>
  !isPlaceholder || hasTrait(type, 'flyer') || hasTrait(type, 'canLift')

export const createMissingMapError = ({ name }: MapData, feature: 'ground routes' | 'walls'): InputError =>
  createInputError('query.missingMap', { feature, name })
