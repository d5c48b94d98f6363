// Finds the creep that one player spreads at another's base, where it blocks Terran and Protoss buildings.
import { getDistance, TILE_SIZE, type Frame, type Pixel } from '../../grid/coordinates.ts'
import type { Match } from '../../model/match.ts'
import { hasTrait } from '../../model/unit-types.ts'
import { COMPLETED, type UnitTracks } from '../../tracking/unit-tracks.ts'
import { CreepCoverage, getFootprintTiles } from '../check/creep-coverage.ts'
import { getFootprintCenter } from '../geometry/boxes.ts'
import { findPlayerStart, getEntrances } from '../starts.ts'
import type { WallRules } from '../wall-rules.ts'
import { getBuildingIntervals, type BuildingInterval } from './building-intervals.ts'

/** The default reach of a wall search plus the largest creep radius. */
const MAX_ENTRANCE_DISTANCE_PIXELS = 24 * TILE_SIZE

/** The fully spread creep of one building, from `frame` until before `endFrame`. */
interface CreepPatch {
  readonly frame: Frame
  readonly endFrame: Frame
  readonly tiles: readonly number[]
}

/** Returns the first frame of `interval` at which its building spreads creep, or Infinity. A morph keeps its creep. */
function findCreepFrame({ tracks, rules }: Match, { unit, startFrame }: BuildingInterval): Frame {
  for (let key = tracks.firstKey[unit]; key < tracks.firstKey[unit + 1]; key++)
    if (tracks.keyFlags[key] & COMPLETED && hasTrait(rules.units[tracks.keyType[key]], 'spreadsCreep'))
      return Math.max(startFrame, tracks.keyFrame[key])
  return Infinity
}

function findCreepPatches(match: Match, wallRules: WallRules): CreepPatch[] {
  const { rules, players, terrain } = match
  if (players.every(({ race }) => race !== 'Zerg')) return []
  const context = { map: terrain.map, rules, wallRules, start: [0, 0] as const }
  const intervalsByPlayer = players.map(({ slot }) => getBuildingIntervals(match, slot))
  const starts = players.map(({ slot }) => findPlayerStart(match, slot))
  const creepFreeIntervals = intervalsByPlayer
    .flat()
    .filter(({ building }) => rules.units[building.type].race !== 'Zerg')
  return intervalsByPlayer.flatMap((intervals, playerIndex) => {
    const ownStart = starts[playerIndex]
    const isAtOtherEntrance = (position: Pixel): boolean =>
      starts.some(
        (start) =>
          start &&
          getDistance(start.position, position) < (ownStart ? getDistance(ownStart.position, position) : Infinity) &&
          getEntrances(match, start).some(
            ({ center }) => getDistance(center, position) <= MAX_ENTRANCE_DISTANCE_PIXELS,
          ),
      )
    return intervals.flatMap((interval) => {
      const { building, endFrame } = interval
      if (!hasTrait(rules.units[building.type], 'spreadsCreep')) return []
      if (!isAtOtherEntrance(getFootprintCenter(rules, building))) return []
      const frame = findCreepFrame(match, interval)
      if (frame >= endFrame) return []
      // A building that stood meanwhile was placed before the creep arrived, and remains legal.
      const builtTiles = creepFreeIntervals
        .filter((other) => other.startFrame < endFrame && other.endFrame > frame)
        .flatMap((other) => getFootprintTiles(context, other.building))
      const tiles = new CreepCoverage(context).getCreepTiles(building).difference(new Set(builtTiles))
      return { frame, endFrame, tiles: [...tiles] }
    })
  })
}

const patchesByTracks = new WeakMap<UnitTracks, CreepPatch[]>()

/** Returns the creep of each building that stands at another player's entrance rather than its owner's. Memoized. */
export const getEnemyCreepPatches = (match: Match, wallRules: WallRules): readonly CreepPatch[] =>
  patchesByTracks.getOrInsertComputed(match.tracks, () => findCreepPatches(match, wallRules))
