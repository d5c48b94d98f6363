import type { MapData } from '../../../model/map-data.ts'
import { getDistance, TILE_SIZE, type Frame } from '../../../grid/coordinates.ts'
import { NEVER, type SpawnedNeutral } from '../../../tracking/unit-tracks.ts'
import { LIMITS } from '../limits.ts'
import { listNeutrals, toNeutrals } from '../map/neutrals.ts'
import { FOOTPRINTS, NEUTRAL_SHAPES } from '../map/scenery.ts'
import type { Replay } from '../replay/replay.ts'
import { getPositionStep, type TrackerEvent } from '../replay/tracker-events.ts'
import { getPositionTolerance } from './lifecycles.ts'

/** Returns the frame at which each of the map's neutrals was mined out or destroyed, or `NEVER`. */
export function findNeutralDeathFrames(replay: Replay, { neutrals, height }: MapData): Frame[] {
  const deathFrames = neutrals.map((): Frame => NEVER)
  const birthsByTag = new Map<number, TrackerEvent & { kind: 'born' | 'begun' }>()
  for (const event of replay.tracker) {
    if (event.kind === 'born' && event.loop === 0) birthsByTag.set(event.tag, event)
    const birth = event.kind === 'died' && birthsByTag.get(event.tag)
    if (!birth) continue
    birthsByTag.delete(birth.tag)
    const [firstPart] = toNeutrals({ ...birth, type: birth.name }, height)
    let [nearestIndex, minDistance] = [-1, 2 * getPositionTolerance(replay)]
    neutrals.forEach(({ type, position, partOf }, index) => {
      if (type !== firstPart?.type || deathFrames[index] !== NEVER || (partOf ?? index) !== index) return
      if (getDistance(position, firstPart.position) < minDistance)
        [nearestIndex, minDistance] = [index, getDistance(position, firstPart.position)]
    })
    for (
      let index = nearestIndex;
      index >= 0 && (index === nearestIndex || neutrals[index]?.partOf === nearestIndex);
      index++
    ) {
      deathFrames[index] = event.loop
    }
  }
  return deathFrames
}

/** Returns the frame at which each of the map's plates was destroyed, or `NEVER`. */
export function findPlateDeathFrames(replay: Replay, { plates = [], height }: MapData): Frame[] {
  const deathFrames = plates.map((): Frame => NEVER)
  const plateIndexesByTag = new Map<number, number>()
  for (const event of replay.tracker) {
    if (event.kind === 'born' && event.loop === 0 && FOOTPRINTS.has(event.name)) {
      const distances = plates.map(({ position }) =>
        getDistance(position, [event.x * TILE_SIZE, (height - event.y) * TILE_SIZE]),
      )
      const minDistance = distances.reduce((a, b) => Math.min(a, b), 2 * getPositionTolerance(replay))
      plateIndexesByTag.set(event.tag, distances.indexOf(minDistance))
    }
    const plateIndex = event.kind === 'died' ? (plateIndexesByTag.get(event.tag) ?? -1) : -1
    if (plateIndex >= 0) deathFrames[plateIndex] = Math.min(deathFrames[plateIndex], event.loop)
  }
  return deathFrames
}

/**
 * Lists the obstacles that appear during the game. A collapsing tower creates a unit that pushes others aside and then
 * changes type to rubble. Builds that round positions to several cells give none, since rubble could not be placed.
 */
export function listSpawnedNeutrals({ tracker, build, width, height }: Replay): SpawnedNeutral[] {
  if (getPositionStep(build) > 1) return []
  const unitsByTag = new Map<number, { x: number; y: number; name: string; frame: Frame; endFrame: Frame }>()
  for (const event of tracker) {
    if (event.kind === 'born' && event.player === 0 && event.loop > 0)
      unitsByTag.set(event.tag, { ...event, frame: event.loop, endFrame: NEVER })
    const unit = 'tag' in event ? unitsByTag.get(event.tag) : undefined
    if (unit && event.kind === 'type') Object.assign(unit, { name: event.name, frame: event.loop })
    if (unit && event.kind === 'died') unit.endFrame = event.loop
  }
  return [...unitsByTag.values()]
    .filter(({ name }) => NEUTRAL_SHAPES.has(name))
    .slice(0, LIMITS.neutrals)
    .flatMap(({ x, y, name, frame, endFrame }) =>
      listNeutrals([{ type: name, x, y }], width, height).map(({ type, position }) => ({
        type,
        position,
        frame,
        endFrame,
      })),
    )
}
