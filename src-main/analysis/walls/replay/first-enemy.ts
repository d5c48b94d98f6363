import { TILE_SIZE, type Frame, type Pixel } from '../../grid/coordinates.ts'
import type { StartLocation } from '../../model/map-data.ts'
import type { Match } from '../../model/match.ts'
import { areEnemies } from '../../model/replay-info.ts'
import { getPlayer } from '../../model/sides.ts'
import { hasTrait, isArmy } from '../../model/unit-types.ts'
import { interpolateCoordinate } from '../../tracking/snapshot.ts'
import { COMPLETED, FLYING, HIDDEN } from '../../tracking/unit-tracks.ts'
import { getStartObstacleGraph } from '../geometry/obstacle-graph.ts'
import type { WallRules } from '../wall-rules.ts'

/** An enemy within this walking distance in front of a wall counts as arrived. */
const ARRIVAL_DISTANCE_PIXELS = 5 * TILE_SIZE
const SAMPLE_INTERVAL_FRAMES = 12

/**
 * Returns the first frame at which an enemy ground combat unit's walking distance to `start` is less than that of
 * `point` plus `ARRIVAL_DISTANCE_PIXELS`; null if that never happens.
 */
export function findFirstEnemyFrame(
  match: Match,
  wallRules: WallRules,
  slot: number,
  start: StartLocation,
  point: Pixel,
): Frame | null {
  const { tracks, rules, players, terrain } = match
  const startDistances = getStartObstacleGraph({
    map: terrain.map,
    rules,
    wallRules,
    start: start.tile,
  }).insideDistances
  const arrivalDistance = startDistances.getDistanceNear(point) + ARRIVAL_DISTANCE_PIXELS
  const enemySlots = players.filter((player) => areEnemies(player, getPlayer(match, slot))).map((enemy) => enemy.slot)
  const isGroundAttackerByType = rules.units.map(
    (type) => isArmy(type) && type.groundWeapon !== null && !hasTrait(type, 'flyer'),
  )
  let firstFrame = tracks.frames + 1
  for (let unit = 0; unit < tracks.count; unit++) {
    if (!enemySlots.includes(tracks.owner[unit])) continue
    for (
      let keyframe = tracks.firstKey[unit];
      keyframe < tracks.firstKey[unit + 1] && tracks.keyFrame[keyframe] < firstFrame;
      keyframe++
    ) {
      if (
        !isGroundAttackerByType[tracks.keyType[keyframe]] ||
        (tracks.keyFlags[keyframe] & (COMPLETED | FLYING | HIDDEN)) !== COMPLETED
      )
        continue
      const endFrame =
        keyframe + 1 < tracks.firstKey[unit + 1] ? tracks.keyFrame[keyframe + 1] : tracks.keyFrame[keyframe] + 1
      for (
        let frame = tracks.keyFrame[keyframe];
        frame < Math.min(endFrame, firstFrame);
        frame += SAMPLE_INTERVAL_FRAMES
      )
        if (
          startDistances.getDistanceAt(
            interpolateCoordinate(tracks, tracks.keyX, unit, keyframe, frame),
            interpolateCoordinate(tracks, tracks.keyY, unit, keyframe, frame),
          ) < arrivalDistance
        )
          firstFrame = frame
    }
  }
  return firstFrame > tracks.frames ? null : firstFrame
}
