import { hasTrait } from '../../../../src-main/analysis/model/unit-types.ts'
import { COMPLETED, FLYING } from '../../../../src-main/analysis/tracking/unit-tracks.ts'
import { getUnitType } from '../../../support/matches.ts'

export const END_FRAME = 1600

export function createSpec(name, [x, y], overrides = {}) {
  const type = getUnitType(name)
  const forms = [{ frame: 0, type, flags: COMPLETED | (hasTrait(type, 'flyer') ? FLYING : 0) }]
  return { team: 0, x, y, forms, orders: [], observations: [], endFrame: END_FRAME, ...overrides }
}
export const createOrder = (frame, kind, [x, y] = [0, 0], overrides = {}) => ({ frame, kind, x, y, ...overrides })
export const getPosition = ({ trajectory }, frame) => [trajectory.seekFrame(frame).x, trajectory.y]

/** Returns the frames at which a ground unit is visible on an unwalkable cell. */
export function findUnwalkableFrames({ map, width }, { forms }, movement) {
  return [...Array(END_FRAME).keys()].filter((frame) => {
    const [x, y] = getPosition(movement, frame)
    return (
      !(forms[0].flags & FLYING) && !movement.trajectory.isHidden(frame) && !map.walkable[(y >> 3) * width + (x >> 3)]
    )
  })
}
