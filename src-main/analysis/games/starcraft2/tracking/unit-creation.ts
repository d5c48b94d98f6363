// Infers how units were created. The replay keeps a drone alive until its building completes, and templars until their
// archon does.
import { hasTrait } from '../../../model/unit-types.ts'
import { getDistance, TILE_SIZE, type Frame, type Pixel } from '../../../grid/coordinates.ts'
import { getBirthFrame, isAlive, type UnitLifecycle, getInitialType } from './lifecycles.ts'

/** The maximum distance from a building's center at which its units and larvae spawn. */
const SPAWN_RADIUS_PIXELS = 8 * TILE_SIZE
const MERGE_RADIUS_PIXELS = 3 * TILE_SIZE

function findNearestUnit(
  lifecycles: Iterable<UnitLifecycle>,
  position: Pixel,
  maxDistance: number,
  isCandidate: (lifecycle: UnitLifecycle) => boolean,
): UnitLifecycle | undefined {
  let nearest: UnitLifecycle | undefined
  for (const lifecycle of lifecycles) {
    const candidateDistance = getDistance(lifecycle.birthPosition, position)
    if (candidateDistance <= maxDistance && isCandidate(lifecycle))
      [nearest, maxDistance] = [lifecycle, candidateDistance]
  }
  return nearest
}

/**
 * Maps each unit to the building that produced it. Replays record the creator only from 3.17 on, and for a Zerg unit
 * they record its larva.
 */
export function findProducers(lifecycles: readonly UnitLifecycle[]): Map<UnitLifecycle, UnitLifecycle> {
  const buildingsByType = Map.groupBy(
    lifecycles.filter((lifecycle) => hasTrait(getInitialType(lifecycle), 'building')),
    (lifecycle) => (hasTrait(getInitialType(lifecycle), 'townHall') ? 'hall' : getInitialType(lifecycle).id),
  )
  const producers = new Map<UnitLifecycle, UnitLifecycle>()
  for (const lifecycle of lifecycles) {
    const { frame, type, isCompleted } = lifecycle.states[0]
    if (!isCompleted || hasTrait(type, 'building') || hasTrait(type, 'egg')) continue
    const isFromTownHall = type.race === 'Zerg' || hasTrait(type, 'worker') || type.name.startsWith('MOTHERSHIP')
    const isCandidate = (building: UnitLifecycle): boolean =>
      building.owners[0].slot === lifecycle.owners[0].slot && isAlive(building, frame)
    const producer =
      lifecycle.creator && getInitialType(lifecycle.creator).name !== 'LARVA'
        ? lifecycle.creator
        : findNearestUnit(
            buildingsByType.get(isFromTownHall ? 'hall' : (type.builtBy ?? -1)) ?? [],
            lifecycle.birthPosition,
            SPAWN_RADIUS_PIXELS,
            isCandidate,
          )
    if (producer && hasTrait(getInitialType(producer), 'building')) producers.set(lifecycle, producer)
  }
  return producers
}

/** Finds sentry hallucinations, which are recorded as real units but have no producer. */
export function findHallucinations(
  lifecycles: readonly UnitLifecycle[],
  producers: ReadonlyMap<UnitLifecycle, UnitLifecycle>,
): Set<UnitLifecycle> {
  const sentries = lifecycles.filter((lifecycle) => getInitialType(lifecycle).name === 'SENTRY')
  const isHallucination = (lifecycle: UnitLifecycle): boolean => {
    const { frame, type, isCompleted } = lifecycle.states[0]
    if (type.race !== 'Protoss' || !isCompleted || hasTrait(type, 'building') || producers.has(lifecycle)) return false
    return sentries.some(
      (sentry) => sentry !== lifecycle && sentry.owners[0].slot === lifecycle.owners[0].slot && isAlive(sentry, frame),
    )
  }
  return new Set(lifecycles.filter(isHallucination))
}

/**
 * Links each Zerg building to its drone and each archon to one of its templars. Mutates every source, including the
 * second templar, to end when the morph starts. Returns a map from each morph result to its first source.
 */
export function linkMorphs(lifecycles: readonly UnitLifecycle[], tolerance: number): Map<UnitLifecycle, UnitLifecycle> {
  const canMorph = (lifecycle: UnitLifecycle): boolean =>
    /^(DRONE|HIGHTEMPLAR|DARKTEMPLAR)$/.test(getInitialType(lifecycle).name)
  const sourcesByDeathFrame = Map.groupBy(lifecycles.filter(canMorph), (lifecycle): Frame => lifecycle.deathFrame)
  const morphSources = new Map<UnitLifecycle, UnitLifecycle>()
  const usedSources = new Set<UnitLifecycle>()
  for (const lifecycle of lifecycles) {
    const { frame, type, isCompleted } = lifecycle.states[0]
    const isArchon = type.name === 'ARCHON'
    if (isCompleted || !(isArchon || (type.race === 'Zerg' && hasTrait(type, 'playable')))) continue
    const endFrame = lifecycle.states.find((state) => state.isCompleted)?.frame ?? lifecycle.deathFrame
    const sources = [endFrame, endFrame + 1]
      .flatMap((deathFrame) => sourcesByDeathFrame.get(deathFrame) ?? [])
      .filter(
        (candidate) =>
          !usedSources.has(candidate) &&
          getBirthFrame(candidate) < frame &&
          hasTrait(getInitialType(candidate), 'worker') !== isArchon,
      )
      .filter(
        ({ deathPosition }) =>
          deathPosition && getDistance(deathPosition, lifecycle.birthPosition) <= MERGE_RADIUS_PIXELS + tolerance,
      )
      .slice(0, isArchon ? 2 : 1)
    for (const source of sources) {
      usedSources.add(source)
      source.deathFrame = frame
      source.deathPosition = lifecycle.birthPosition
      source.killer = undefined
      source.isMerged = true
    }
    if (sources.length > 0) morphSources.set(lifecycle, sources[0])
  }
  return morphSources
}
