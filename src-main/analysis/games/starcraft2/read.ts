import { computeSha256 } from '../../digests.ts'
import type { MapData } from '../../model/map-data.ts'
import { createInputError } from '../../input-error.ts'
import type { GameFile } from '../game-adapter.ts'
import { createGameFile } from '../game-file.ts'
import { describeMap, describeReplay } from './describe.ts'
import { LIMITS } from './limits.ts'
import { buildGridsMapData, readGrids } from './map/grids-file.ts'
import { buildMapData } from './map/map-data.ts'
import { readMapHeader, readMapLayers } from './map/map-file.ts'
import { applyMapFileSize, buildReplayMap } from './map/match-map.ts'
import { createPlaceholderMap } from './map/replay-map.ts'
import { openArchiveWithinLimit } from './members.ts'
import { hasReplayPrefix, readHeader, readReplay, type Replay } from './replay/replay.ts'

/**
 * Reads a replay or a map, detecting the format from `bytes`. Returns null if it is neither. `mapBytes` is a replay's
 * map file. Throws an `InputError` if the file is invalid.
 */
export function readStarCraft2(bytes: Uint8Array, mapBytes?: Uint8Array): GameFile<Replay> | null {
  const grids = bytes.length <= LIMITS.fileBytes ? readGrids(bytes) : null
  if (grids) {
    const hash = computeSha256(bytes)
    return createGameFile<Replay>(describeMap({ ...grids, tileset: '' }, hash), null, () =>
      buildGridsMapData(grids, hash),
    )
  }
  const header = hasReplayPrefix(bytes) ? readHeader(bytes) : null
  const archive = openArchiveWithinLimit(bytes)
  if (header) {
    if (!archive) throw createInputError('starcraft2.missingArchive', { fileLength: bytes.length })
    const replay = applyMapFileSize(mapBytes, readReplay(header, archive))
    const hash = replay.mapHash || computeSha256(`${replay.mapName} ${replay.width} ${replay.height}`)
    // A placeholder map contains one game's start locations, so it takes the replay's hash and is never shared.
    const buildMap = (): MapData =>
      mapBytes ? buildReplayMap(replay, mapBytes) : createPlaceholderMap(replay, computeSha256(bytes))
    return createGameFile(describeReplay(replay, hash), replay, buildMap)
  }
  const mapHeader = archive && readMapHeader(archive)
  if (!mapHeader) return null
  const hash = computeSha256(bytes)
  return createGameFile<Replay>(describeMap(mapHeader, hash), null, () =>
    buildMapData(readMapLayers(archive, mapHeader), hash),
  )
}
