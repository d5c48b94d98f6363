import { BROOD_WAR_WALL_RULES } from '../../../src-main/analysis/games/broodwar/wall-rules.ts'
import { findWalls } from '../../../src-main/analysis/walls/solve/find-walls.ts'
import { findPlacementViolations } from './reference-placement.ts'
import { BENCHMARK_MAP_PATHS, getTypeId, loadWallEnvironment } from './fixtures.ts'

const MATCHUPS = [
  ['Terran', 'Zealot'],
  ['Protoss', 'Zergling'],
  ['Zerg', 'Zealot'],
]

function runTimedSearch(environment, request) {
  const startTime = performance.now()
  const search = findWalls(environment, request)
  let firstMs
  for (let step = search.next(); ; step = search.next()) {
    if (step.value.walls.length) firstMs ??= performance.now() - startTime
    if (step.done) return { result: step.value, firstMs, ms: performance.now() - startTime }
  }
}

/**
 * Searches every main and natural of the benchmark maps for each race, and validates each wall against the reference
 * placement rules.
 */
export function searchAllMaps() {
  return BENCHMARK_MAP_PATHS.flatMap((path) => {
    const { terrain, ...ruleSets } = loadWallEnvironment(path)
    return MATCHUPS.flatMap(([race, enemyName]) => {
      // Caches are keyed by map identity, so a copy shares none with the previous race.
      const map = { ...terrain.map }
      const environment = { ...ruleSets, terrain: { ...terrain, map } }
      return map.starts.flatMap(({ tile: start }) =>
        ['main', 'natural'].map((place) => {
          const { result, ...times } = runTimedSearch(environment, {
            start,
            place,
            race,
            against: getTypeId(enemyName),
          })
          const townHall = { type: BROOD_WAR_WALL_RULES.races[race].townHall, tile: start }
          const violations = result.walls.flatMap(({ buildings }) =>
            findPlacementViolations(map, townHall, buildings).map((violation) => `${map.name}: ${violation}`),
          )
          const outcome = result.walls[0]?.kind ?? result.status
          return {
            map: map.name,
            start,
            race,
            against: enemyName,
            place,
            outcome,
            complete: result.complete,
            walls: result.walls.length,
            violations,
            ...times,
          }
        }),
      )
    })
  })
}
