// Matches a replay to a map file, which may be another revision of the map that the game was played on.
import type { Archive } from '../../../archive/mpq.ts'
import { computeSha256 } from '../../../digests.ts'
import { createInputError, catchInputError } from '../../../input-error.ts'
import type { MapData } from '../../../model/map-data.ts'
import { createMessage } from '../../../model/message.ts'
import { openArchiveWithinLimit } from '../members.ts'
import type { Replay } from '../replay/replay.ts'
import { getPositionStep } from '../replay/tracker-events.ts'
import { buildMapData } from './map-data.ts'
import { readMapHeader, readMapLayers, type MapHeader, type MapLayers } from './map-file.ts'
import { findResourceType } from './neutrals.ts'
import type { PlacedObject } from './objects.ts'
import { listInitialUnits } from './replay-map.ts'

/**
 * How well a map file matches a replay, worst first. A `copy` differs only in irrelevant data, such as a translation.
 */
const MAP_MATCHES = ['other', 'revision', 'copy', 'same'] as const

type MapMatch = (typeof MAP_MATCHES)[number]

/** The minimum fraction of a replay's resources that a map must have at the same position to count as a revision. */
const MIN_MATCHING_RESOURCE_RATIO = 0.5

function openMap(mapBytes: Uint8Array): [Archive, MapHeader] {
  const archive = openArchiveWithinLimit(mapBytes)
  const header = archive && readMapHeader(archive)
  if (!header) throw createInputError('starcraft2.notAMap')
  return [archive, header]
}

const readLayersFromBytes = (mapBytes: Uint8Array): MapLayers => readMapLayers(...openMap(mapBytes))

/**
 * Takes the map size from `mapBytes` if its hash matches. A patch may move the size field of a replay, and all
 * positions depend on the size.
 */
export function applyMapFileSize(mapBytes: Uint8Array | undefined, replay: Replay): Replay {
  if (!mapBytes || computeSha256(mapBytes) !== replay.mapHash) return replay
  const [, { width, height }] = openMap(mapBytes)
  return { ...replay, width, height }
}

function classifyMapLayers(replay: Replay, layers: MapLayers, hash: string): MapMatch {
  if (hash === replay.mapHash) return 'same'
  if (layers.width !== replay.width || layers.height !== replay.height) return 'other'
  const { totalCount, matchingCount } = compareResources(replay, layers)
  return totalCount === 0 || matchingCount < totalCount * MIN_MATCHING_RESOURCE_RATIO
    ? 'other'
    : matchingCount === totalCount
      ? 'copy'
      : 'revision'
}

export const classifyMapFile = (replay: Replay, mapBytes: Uint8Array): MapMatch =>
  classifyMapLayers(replay, readLayersFromBytes(mapBytes), computeSha256(mapBytes))

/** Returns the index of the best match for `replay` in `mapFiles`, or -1 if none matches. Skips unreadable files. */
export function findBestMapIndex(replay: Replay, mapFiles: readonly Uint8Array[]): number {
  const ranks = mapFiles.map((bytes) =>
    MAP_MATCHES.indexOf(catchInputError(() => classifyMapFile(replay, bytes)) ?? 'other'),
  )
  const bestRank = Math.max(0, ...ranks)
  return bestRank > 0 ? ranks.indexOf(bestRank) : -1
}

export function buildReplayMap(replay: Replay, mapBytes: Uint8Array): MapData {
  const [layers, hash] = [readLayersFromBytes(mapBytes), computeSha256(mapBytes)]
  const mapMatch = classifyMapLayers(replay, layers, hash)
  if (mapMatch === 'other')
    throw createInputError('starcraft2.wrongMap', { expected: replay.mapName, actual: layers.name })
  if (mapMatch !== 'revision') return buildMapData(layers, hash)
  const { totalCount, matchingCount } = compareResources(replay, layers)
  const warning = createMessage('warning.otherRevision', {
    mapName: replay.mapName,
    mismatchCount: totalCount - matchingCount,
    totalCount,
  })
  return { ...buildMapData(layers, hash), warnings: [warning] }
}

/** Counts the mineral fields and geysers of `replay`, and how many of them `map` has at the same position. */
function compareResources(replay: Replay, map: MapLayers): { totalCount: number; matchingCount: number } {
  const step = getPositionStep(replay.build)
  const toPositionKeys = (units: readonly PlacedObject[]): string[] =>
    units
      .filter(({ type }) => findResourceType(type))
      .map(({ x, y }) => `${Math.floor(x / step)},${Math.floor(y / step)}`)
  const mapKeys = new Set(toPositionKeys(map.units))
  const replayKeys = toPositionKeys(listInitialUnits(replay))
  return { totalCount: replayKeys.length, matchingCount: replayKeys.filter((key) => mapKeys.has(key)).length }
}
