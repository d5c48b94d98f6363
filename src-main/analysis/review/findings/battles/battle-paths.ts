// The paths that a battle's advice draws on the map.
import { getDistance, type Pixel } from '../../../grid/coordinates.ts'
import { getPolylineLength } from '../../../grid/distances.ts'
import { slicePolyline } from '../../../grid/polylines.ts'
import type { Match } from '../../../model/match.ts'
import { createMessage } from '../../../model/message.ts'
import { findGroundPath } from '../../../terrain/ground-distance/ground-paths.ts'
import { getActiveBaseOwnerships } from '../../bases/base-ownership.ts'
import type { FindingMark } from '../../finding.ts'
import { createPathMark } from '../marks.ts'
import type { PlayerContext } from '../review-context.ts'
import type { Battle } from './battles.ts'
import { selectMainUnits } from './forces.ts'

/** A longer arrow would make the camera show the battle too small. */
const RETREAT_MARK_PIXELS = 640

/** Returns a walkable line from `from` to `to`, or a straight one if there is none. */
export const findWalkingPath = ({ terrain }: Match, from: Pixel, to: Pixel): readonly Pixel[] =>
  findGroundPath(terrain, from, to)?.path ?? [from, to]

/** Marks the direction of retreat from `battle`, on the path to the player's nearest base. */
export function markRetreat(
  { match, player }: PlayerContext,
  { frame, position, force, isAtHome }: Battle,
): FindingMark[] {
  const [base] = getActiveBaseOwnerships(match, frame)
    .filter((ownership) => ownership.player === player.slot)
    .map((ownership) => ownership.base.position)
    .sort((a, b) => getDistance(a, position) - getDistance(b, position))
  if (!base || isAtHome) return []
  const path = findWalkingPath(match, position, base)
  const endFraction = Math.min(1, RETREAT_MARK_PIXELS / getPolylineLength(path))
  const unit = selectMainUnits(match, force).at(0)?.type
  return [createPathMark('advice', slicePolyline(path, 0, endFraction), unit, createMessage('mark.retreat'))]
}
