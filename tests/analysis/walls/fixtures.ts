import { readBroodWar } from '../../../src-main/analysis/games/broodwar/read.ts'
import { BROOD_WAR } from '../../../src-main/analysis/games/broodwar/rules.ts'
import { BROOD_WAR_WALL_RULES } from '../../../src-main/analysis/games/broodwar/wall-rules.ts'
import { findUnitType } from '../../../src-main/analysis/model/unit-types.ts'
import { analyzeTerrain } from '../../../src-main/analysis/terrain/analyze-terrain.ts'
import { REFERENCE_MAP_NAMES } from '../../support/maps.ts'
import { hasSharedData, listSharedFiles, readSharedFile, readSharedJson } from '../../support/shared-data.ts'

export const getTypeId = (name) => findUnitType(BROOD_WAR, name).id
export const createBuilding = (name, x, y) => ({ type: getTypeId(name), tile: [x, y] })
export const createWallContext = (map, start = map.starts[0].tile) => ({
  map,
  rules: BROOD_WAR,
  wallRules: BROOD_WAR_WALL_RULES,
  start,
})
export const createWallEnvironment = (map) => ({
  terrain: analyzeTerrain(map, BROOD_WAR),
  rules: BROOD_WAR,
  wallRules: BROOD_WAR_WALL_RULES,
})

const environmentByPath = new Map()

/** Loads and analyzes the map of a map or replay file in the shared data directory. Cached by `path`. */
export function loadWallEnvironment(path) {
  if (!environmentByPath.has(path))
    environmentByPath.set(path, createWallEnvironment(readBroodWar(readSharedFile(`broodwar/${path}`)).map))
  return environmentByPath.get(path)
}

/** The walls placed by the authors of the bots Iron and Prebot. */
export const BOT_WALLS = (hasSharedData ? readSharedJson('broodwar/walls.json') : []).map((wall) => ({
  ...wall,
  buildings: wall.buildings.map(({ type, tile }) => createBuilding(type, ...tile)),
  blocks: wall.blocks.map(getTypeId),
  passes: wall.passes.map(getTypeId),
}))

/** Exhausts `generator` and returns its return value. */
export function runToCompletion(generator) {
  for (let step = generator.next(); ; step = generator.next()) if (step.done) return step.value
}

/** The 11 tournament maps and the 9 ladder maps, as paths for `loadWallEnvironment`. */
export const BENCHMARK_MAP_PATHS = [
  ...listSharedFiles('broodwar/maps')
    .filter((file) => REFERENCE_MAP_NAMES.includes(file.replace(/\.sc[mx]$/, '')))
    .map((file) => `maps/${file}`),
  ...listSharedFiles('broodwar/engine-grids').map((file) => `replays/${file.replace('.json.gz', '.rep')}`),
]
