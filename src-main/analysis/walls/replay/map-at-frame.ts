// A game changes its map: rubble and creep appear, and destroyed plates leave buildable ground. Removed neutrals are not a
// change of the map, but are listed in `WallContext.gone`.
import { LRUCache } from 'lru-cache'
import type { Frame } from '../../grid/coordinates.ts'
import { memoizeByObject } from '../../memoize-by-object.ts'
import type { MapData } from '../../model/map-data.ts'
import type { Match } from '../../model/match.ts'
import type { UnitTracks } from '../../tracking/unit-tracks.ts'
import type { WallRules } from '../wall-rules.ts'
import { getEnemyCreepPatches } from './enemy-creep.ts'

/** The obstacle graphs are cached per map object, so equal changes must give the same object. */
const getChangedMaps = memoizeByObject<MapData, LRUCache<string, MapData, () => MapData>>(
  () => new LRUCache({ max: 4, memoMethod: (_key, _staleMap, { context: createMap }) => createMap() }),
)

export const listRubbleChangeFrames = ({ spawnedNeutrals = [] }: UnitTracks): Frame[] =>
  spawnedNeutrals.flatMap(({ frame, endFrame }) => [frame, endFrame])

/** Returns the ascending frames at which the result of `getMapAtFrame` changes. */
export const listMapChangeFrames = (match: Match, wallRules: WallRules): Frame[] =>
  [
    ...listRubbleChangeFrames(match.tracks),
    ...(match.tracks.plateRemovalFrames ?? []),
    ...getEnemyCreepPatches(match, wallRules).flatMap(({ frame, endFrame }) => [frame, endFrame]),
  ]
    .filter((frame) => frame <= match.tracks.frames)
    .sort((a, b) => a - b)

/** Returns the map with the rubble of `frame` after its own neutrals. Suffices where nothing is placed. */
export function getMapWithRubble({ terrain: { map }, tracks }: Match, frame: Frame): MapData {
  const rubble = (tracks.spawnedNeutrals ?? [])
    .filter((neutral) => neutral.frame <= frame && frame < neutral.endFrame)
    .map(({ type, position }) => ({ type, position, resources: 0 }))
  if (rubble.length === 0) return map
  return getChangedMaps(map).memo(JSON.stringify(rubble), {
    context: () => ({ ...map, neutrals: [...map.neutrals, ...rubble] }),
  })
}

/** Returns the map with the rubble and the enemies' creep of `frame`, and without the plates that are destroyed by then. */
export function getMapAtFrame(match: Match, wallRules: WallRules, frame: Frame): MapData {
  const map = getMapWithRubble(match, frame)
  const freedTiles = (map.plates ?? []).flatMap(({ tiles }, index) =>
    (match.tracks.plateRemovalFrames?.[index] ?? Infinity) <= frame ? tiles : [],
  )
  const creepTiles = getEnemyCreepPatches(match, wallRules).flatMap((patch) =>
    patch.frame <= frame && frame < patch.endFrame ? patch.tiles : [],
  )
  if (freedTiles.length + creepTiles.length === 0) return map
  function createMap(): MapData {
    const [buildable, creep] = [map.buildable.slice(), map.creep?.slice() ?? new Uint8Array(map.buildable.length)]
    for (const tile of freedTiles) buildable[tile] = 1
    for (const tile of creepTiles) creep[tile] = 1
    return { ...map, buildable, creep }
  }
  return getChangedMaps(map).memo([freedTiles, creepTiles].join(';'), { context: createMap })
}
