// A building on the ground does not move, so each interval between a landing and a lift-off has one position.
import { getDistance, TILE_SIZE, type Frame, type Pixel } from '../../../grid/coordinates.ts'
import { createMessage } from '../../../model/message.ts'
import { hasTrait } from '../../../model/unit-types.ts'
import { findLatestEvent } from '../../../tracking/timeline.ts'
import type { AnnotatedTrack } from './annotated-tracks.ts'
import { getBirthFrame, type UnitLifecycle, getInitialType } from './lifecycles.ts'
import type { OrderCollector } from './order-collector.ts'

/** Returns `position`, unless the most precise observation from `startFrame` until `endFrame` contradicts it. */
function reconcilePosition(building: UnitLifecycle, position: Pixel, startFrame: Frame, endFrame: Frame): Pixel {
  const observation = building.observations
    .filter(({ frame }) => frame >= startFrame && frame < endFrame)
    .toSorted((a, b) => a.tolerancePixels - b.tolerancePixels)
    .at(0)
  if (!observation) return position
  const observedPosition: Pixel = [observation.x, observation.y]
  return getDistance(observedPosition, position) > observation.tolerancePixels ? observedPosition : position
}

/**
 * Sets the position at which each building lands or roots. The event has no position, so that of the last land command
 * is used, unless an observation contradicts it. The same holds for a first position with a `tolerance` above one tile.
 */
export function resolveBuildingPositions(
  lifecycles: readonly UnitLifecycle[],
  collector: OrderCollector,
  tolerance: number,
): void {
  for (const building of lifecycles) {
    const { states } = building
    if (!hasTrait(states[0].type, 'building')) continue
    const getLiftFrame = (index: number): Frame =>
      states.find(({ type }, nextIndex) => nextIndex > index && type.speed > 0)?.frame ?? building.deathFrame
    if (tolerance > TILE_SIZE)
      building.birthPosition = reconcilePosition(building, building.birthPosition, states[0].frame, getLiftFrame(0))
    let position = building.birthPosition
    states.forEach((state, index) => {
      const { frame, type } = state
      if (index === 0 || type.speed > 0 || states[index - 1].type.speed === 0) return
      const commandedPosition = findLatestEvent(collector.landings.get(building) ?? [], frame)?.point ?? position
      position = reconcilePosition(building, commandedPosition, frame, getLiftFrame(index))
      state.position = position
      const [x, y] = position
      building.observations.push({ frame, x, y, tolerancePixels: 0, message: createMessage('evidence.settled') })
    })
  }
}

/** Returns the position of `building` if it is on the ground at `frame`, or lifts off then. */
function findGroundPosition(building: UnitLifecycle, frame: Frame): Pixel | undefined {
  let position: Pixel | undefined = building.birthPosition
  for (const state of building.states) {
    if (state.frame > frame) break
    if (state.position) position = state.position
    else if (state.type.speed > 0 && state.frame < frame) position = undefined
  }
  return position
}

/** Returns `track` with a building's resolved positions in place of simulated ones, which corrections may have moved. */
export function pinBuildingKeys(track: AnnotatedTrack, lifecycle: UnitLifecycle | undefined): AnnotatedTrack {
  if (!lifecycle || !hasTrait(getInitialType(lifecycle), 'building')) return track
  const keys = track.keys.map((key) => {
    // Earlier keys are those of the drone that became the building.
    const position = key.frame >= getBirthFrame(lifecycle) && findGroundPosition(lifecycle, key.frame)
    return position ? { ...key, x: position[0], y: position[1] } : key
  })
  return { ...track, keys }
}
