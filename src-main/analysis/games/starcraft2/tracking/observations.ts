// Position observations that are inferred from recorded events, in addition to the position samples.
import { hasTrait } from '../../../model/unit-types.ts'
import { TILE_SIZE } from '../../../grid/coordinates.ts'
import { toSortedFrames } from '../../../tracking/timeline.ts'
import { createMessage } from '../../../model/message.ts'
import { describeUnit } from '../../../model/message-params.ts'
import { getUnitState, type UnitLifecycle } from './lifecycles.ts'

/** How far a killer may be beyond its weapon range, because of projectile travel time. */
const PROJECTILE_TOLERANCE_PIXELS = 2 * TILE_SIZE

/** Adds an observation of each unit at its death position, and of its killer within weapon range of that position. */
export function addDeathObservations(lifecycles: readonly UnitLifecycle[], tolerance: number): void {
  for (const lifecycle of lifecycles) {
    const { deathFrame: frame, deathPosition, killer } = lifecycle
    if (!deathPosition) continue
    const [x, y] = deathPosition
    const { type } = getUnitState(lifecycle, frame)
    if (type.speed > 0 || !hasTrait(type, 'building'))
      lifecycle.observations.push({ frame, x, y, tolerancePixels: tolerance, message: createMessage('evidence.ended') })
    const weapon = killer && getUnitState(killer, frame).type[hasTrait(type, 'flyer') ? 'airWeapon' : 'groundWeapon']
    if (!killer || !weapon || getUnitState(killer, frame).type.speed === 0) continue
    const killerTolerance = weapon.maxRange + type.box[0] + tolerance + PROJECTILE_TOLERANCE_PIXELS
    killer.observations.push({
      frame,
      x,
      y,
      tolerancePixels: killerTolerance,
      message: createMessage('evidence.killed', { unit: describeUnit(type) }),
    })
  }
}

/** Returns the sorted frames of the unit's birth and of its observations. */
export const listObservedFrames = ({ states, observations }: UnitLifecycle): Int32Array =>
  toSortedFrames([states[0], ...observations], ({ frame }) => frame)
