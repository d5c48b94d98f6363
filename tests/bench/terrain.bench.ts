import { readBroodWar } from '../../src-main/analysis/games/broodwar/read.ts'
import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import { analyzeTerrain } from '../../src-main/analysis/terrain/analyze-terrain.ts'
import { REFERENCE_MAP_NAMES, createMapFromReference, readTerrainReference } from '../support/maps.ts'
import { listSharedFiles, readSharedFile } from '../support/shared-data.ts'
import { measureMs } from './timing.ts'

/** Returns the mean of each map's best time. Runs go round the maps, so that the first ones do not bear all the warm-up. */
function measureMeanMs(maps, runCount) {
  const runs = Array.from({ length: runCount }, () =>
    maps.map((map) => measureMs(() => analyzeTerrain(map, BROOD_WAR))),
  )
  return maps.reduce((sum, _, index) => sum + Math.min(...runs.map((times) => times[index])), 0) / maps.length
}

/** Tiles `map` 2 × 2, which gives the same kind of terrain with four times the area and objects. */
function tileMapTwoByTwo(map) {
  const tileGrid = (grid, width) => {
    const tiledGrid = new Uint8Array(grid.length * 4)
    for (let offset = 0; offset < tiledGrid.length; offset += width) {
      const sourceOffset = (Math.floor(offset / width / 2) * width) % grid.length
      tiledGrid.set(grid.subarray(sourceOffset, sourceOffset + width), offset)
    }
    return tiledGrid
  }
  const corners = [0, map.height].flatMap((y) => [0, map.width].map((x) => [x, y]))
  const translatePoint = ([x, y], [dx, dy], scale) => [x + dx * scale, y + dy * scale]
  const replicateObjects = (objects) =>
    corners.flatMap((corner) =>
      objects.map((object) => ({
        ...object,
        position: translatePoint(object.position, corner, 32),
        ...(object.tile && { tile: translatePoint(object.tile, corner, 1) }),
      })),
    )
  return {
    ...map,
    width: map.width * 2,
    height: map.height * 2,
    walkable: tileGrid(map.walkable, map.width * 4),
    level: tileGrid(map.level, map.width * 4),
    buildable: tileGrid(map.buildable, map.width),
    groundHeight: tileGrid(map.groundHeight, map.width),
    starts: replicateObjects(map.starts).filter((_, index) => index % 2 === 0),
    neutrals: replicateObjects(map.neutrals),
  }
}

export function runBenchmark() {
  const tournamentMaps = REFERENCE_MAP_NAMES.map((name) => createMapFromReference(readTerrainReference(name)))
  const msPerMap = measureMeanMs(tournamentMaps, 7)

  const smallMaps = tournamentMaps.filter(({ width, height }) => width === 128 && height === 128)
  const [smallMs, largeMs] = [measureMeanMs(smallMaps, 4), measureMeanMs(smallMaps.map(tileMapTwoByTwo), 4)]

  const files = listSharedFiles('broodwar/replays').map((file) =>
    readBroodWar(readSharedFile(`broodwar/replays/${file}`)),
  )
  const replayMaps = [...new Map(files.map((file) => [file.info.map.hash, file])).values()].map(({ map }) => map)
  const slowestMs = Math.max(...replayMaps.map((map) => measureMeanMs([map], 2)))
  return [
    { key: 'bwemPerMap', ms: msPerMap, limit: 0.4, note: `${tournamentMaps.length} tournament maps` },
    { key: 'terrain128', ms: smallMs, note: `${smallMaps.length} maps of 128×128` },
    { key: 'terrain256', ms: largeMs, limit: 5 * smallMs, note: 'the same maps, each tiled to 256×256' },
    { key: 'terrainSlowestMap', ms: slowestMs, note: `of the ${replayMaps.length} maps in the replays` },
  ]
}
