// Adds offsets to a simulated trajectory, so that the result is still a movement that the unit could make.
import { getDistance, type Frame, type Pixel } from '../../../../grid/coordinates.ts'
import { getLength, getPolylineLength } from '../../../../grid/distances.ts'
import { hasTrait } from '../../../../model/unit-types.ts'
import { findTurnFrames } from '../../../../tracking/movement/create-keyframes.ts'
import type { UnitForm } from '../../../../tracking/movement/movement-spec.ts'
import { Trajectory } from '../../../../tracking/movement/trajectory.ts'
import { findIndexAfter } from '../../../../tracking/timeline.ts'
import { COMPLETED, FLYING, NEVER } from '../../../../tracking/unit-tracks.ts'
import type { GroundRouter } from './ground-router.ts'
import type { UnitTimeline } from './unit-timeline.ts'

export interface PositionOffset {
  readonly frame: Frame
  readonly dx: number
  readonly dy: number
}

/** An offset that the steps below adjust, unless `isFixed` is set. The offset between two is interpolated. */
interface Knot {
  readonly frame: Frame
  dx: number
  dy: number
  readonly isFixed: boolean
  readonly isFlying: boolean
}

/** While a unit is simulated as stationary, offsets within this distance of their mean are replaced by it. */
const POOLING_RADIUS_PIXELS = 40
/** The offset changes at no more than this fraction of the unit's top speed. */
const MAX_DRIFT_FACTOR = 0.8

const canMove = ({ type, flags, isImmobile }: UnitForm): boolean =>
  (flags & COMPLETED) !== 0 && !isImmobile && type.speed > 0 && !hasTrait(type, 'building')

function computeMeanOffset(offsets: readonly Omit<PositionOffset, 'frame'>[]): { dx: number; dy: number } {
  let [dx, dy] = [0, 0]
  for (const offset of offsets) {
    dx += offset.dx / offsets.length
    dy += offset.dy / offsets.length
  }
  return { dx, dy }
}

/** A unit that cannot move has one offset throughout, which is 0 before it first moves and while it is a building. */
function createKnots({ forms, horizonFrame }: UnitTimeline, offsets: readonly PositionOffset[]): Knot[] {
  const knots: Knot[] = [{ frame: forms[0].frame, dx: 0, dy: 0, isFixed: true, isFlying: true }]
  for (let index = 0, hasMoved = false; index < forms.length && forms[index].frame <= horizonFrame; index++) {
    const form = forms[index]
    const isFlying = (form.flags & FLYING) !== 0
    const firstIndex = index
    while (!canMove(form) && index + 1 < forms.length && !canMove(forms[index + 1])) index++
    const hasPosition = forms.slice(firstIndex, index + 1).some(({ position }) => position)
    const endFrame = Math.min(forms[index + 1]?.frame ?? NEVER, horizonFrame + 1)
    const formOffsets = offsets.slice(findIndexAfter(offsets, form.frame), findIndexAfter(offsets, endFrame - 1))
    if (canMove(form)) {
      hasMoved = true
      for (const { frame, dx, dy } of formOffsets) knots.push({ frame, dx, dy, isFixed: false, isFlying })
      continue
    }
    const isPinned = hasPosition || !hasMoved
    const { dx, dy } = computeMeanOffset(isPinned ? [] : formOffsets.length ? formOffsets : knots.slice(-1))
    for (const frame of [form.frame, endFrame])
      knots.push({ frame, dx, dy, isFixed: true, isFlying: isFlying || isPinned })
  }
  return knots
}

function poolStationaryKnots(knots: readonly Knot[], trajectory: Trajectory): void {
  for (let start = 0, end = 1; start < knots.length; start = end++) {
    if (knots[start].isFixed) continue
    const { x, y } = trajectory.seekFrame(knots[start].frame)
    let { dx, dy } = knots[start]
    for (; end < knots.length && !knots[end].isFixed; end++) {
      trajectory.seekFrame(knots[end].frame)
      if (trajectory.x !== x || trajectory.y !== y) break
      if (getLength(knots[end].dx - dx, knots[end].dy - dy) > POOLING_RADIUS_PIXELS) break
      dx += (knots[end].dx - dx) / (end - start + 1)
      dy += (knots[end].dy - dy) / (end - start + 1)
    }
    for (let index = start; index < end; index++) {
      knots[index].dx = dx
      knots[index].dy = dy
    }
  }
}

/** Moves `knot` toward `neighbor` until the offset changes by at most `maxDrift` pixels per frame between them. */
function limitDrift(knot: Knot, neighbor: Knot, maxDrift: number): void {
  const distance = getLength(knot.dx - neighbor.dx, knot.dy - neighbor.dy)
  const maxDistance = maxDrift * Math.abs(knot.frame - neighbor.frame)
  if (knot.isFixed || distance <= maxDistance) return
  knot.dx = neighbor.dx + ((knot.dx - neighbor.dx) * maxDistance) / distance
  knot.dy = neighbor.dy + ((knot.dy - neighbor.dy) * maxDistance) / distance
}

/** Moves each ground knot to free ground, or to offset 0 if that is across a cliff from the simulated position. */
function keepKnotsReachable(knots: readonly Knot[], trajectory: Trajectory, router: GroundRouter): void {
  let previous = { x: NaN, y: NaN, dx: NaN, dy: NaN, knot: knots[0] }
  for (const knot of knots) {
    if (knot.isFlying) continue
    const { x, y } = trajectory.seekFrame(knot.frame)
    const { dx, dy } = knot
    const isUnchanged = x === previous.x && y === previous.y && dx === previous.dx && dy === previous.dy
    if (
      isUnchanged &&
      (knot.isFixed || !router.isInBuilding([x + previous.knot.dx, y + previous.knot.dy], knot.frame))
    ) {
      knot.dx = previous.knot.dx
      knot.dy = previous.knot.dy
      continue
    }
    const position = router.findValidPosition(x + dx, y + dy, false)
    const [freeX, freeY] = router.findFreePosition(
      router.findTerrainPath([x, y], position) ? position : [x, y],
      knot.frame,
    )
    knot.dx = freeX - x
    knot.dy = freeY - y
    previous = { x, y, dx, dy, knot }
  }
}

function appendPath(trajectory: Trajectory, waypoints: readonly Pixel[], startFrame: Frame, endFrame: Frame): void {
  if (waypoints.length === 2) return trajectory.appendSegment(startFrame, endFrame, waypoints[1][0], waypoints[1][1])
  const totalLength = getPolylineLength(waypoints)
  for (let index = 1, length = 0, frame = startFrame; index < waypoints.length; index++) {
    length += getDistance(waypoints[index - 1], waypoints[index])
    const arrivalFrame = startFrame + Math.round(((endFrame - startFrame) * length) / totalLength)
    trajectory.appendSegment(frame, arrivalFrame, waypoints[index][0], waypoints[index][1])
    frame = arrivalFrame
  }
}

function traceTrajectory(
  { trajectory, forms }: UnitTimeline,
  knots: readonly Knot[],
  router: GroundRouter,
): Trajectory {
  // Routing is the slow part, so points on a straight stretch are skipped.
  const pointFrames = findTurnFrames(trajectory)
    .concat(trajectory.visibilityChanges)
    .sort((a, b) => a - b)
  const result = new Trajectory(
    trajectory.getFrame(0),
    trajectory.getX(0),
    trajectory.getY(0),
    pointFrames.length + 2 * knots.length,
  )
  for (const frame of trajectory.visibilityChanges) result.visibilityChanges.push(frame)
  let position: Pixel = [trajectory.getX(0), trajectory.getY(0)]
  let positionFrame = trajectory.getFrame(0)
  for (let pointIndex = 0, knotIndex = 1, formIndex = 0; pointIndex < pointFrames.length || knotIndex < knots.length;) {
    const pointFrame = pointIndex < pointFrames.length ? pointFrames[pointIndex] : NEVER
    const knotFrame = knotIndex < knots.length ? knots[knotIndex].frame : NEVER
    const frame = Math.min(pointFrame, knotFrame)
    const previous = knots[knotIndex - 1]
    const next = knots[Math.min(knotIndex, knots.length - 1)]
    if (pointFrame === frame) pointIndex++
    if (knotFrame === frame) knotIndex++
    if (frame <= positionFrame) continue
    const fraction = next.frame > previous.frame ? (frame - previous.frame) / (next.frame - previous.frame) : 1
    const dx = previous.dx + fraction * (next.dx - previous.dx)
    const dy = previous.dy + fraction * (next.dy - previous.dy)
    const { x, y } = trajectory.seekFrame(frame)
    while (formIndex + 1 < forms.length && forms[formIndex + 1].frame <= frame) formIndex++
    const form = forms[formIndex]
    const ignoresTerrain =
      (form.flags & FLYING) !== 0 || trajectory.isHidden(frame - 1) || (!dx && !dy && !canMove(form))
    const target = router.findValidPosition(x + dx, y + dy, ignoresTerrain)
    if (getDistance(position, target) >= 1) {
      // An interpolated offset can lead into a building or across a cliff. The next knot is on free ground again.
      const isOptional = !ignoresTerrain && knotFrame !== frame && knotFrame < NEVER && !trajectory.isHidden(frame)
      if (isOptional && router.isInBuilding(target, frame)) continue
      const waypoints = ignoresTerrain ? null : router.findTerrainPath(position, target)
      if (isOptional && !waypoints) continue
      appendPath(result, waypoints ? router.avoidBuildings(waypoints, frame) : [position, target], positionFrame, frame)
      position = target
    }
    positionFrame = frame
  }
  return result
}

/** Returns the trajectory of `unit` plus `offsets`, which are sorted by frame. */
export function applyOffsets(router: GroundRouter, unit: UnitTimeline, offsets: readonly PositionOffset[]): Trajectory {
  const knots = createKnots(unit, offsets)
  const maxDrift = MAX_DRIFT_FACTOR * unit.forms.reduce((speed, { type }) => Math.max(speed, type.speed), 0)
  poolStationaryKnots(knots, unit.trajectory)
  for (let index = knots.length - 2; index >= 0; index--) limitDrift(knots[index], knots[index + 1], maxDrift)
  for (let index = 1; index < knots.length; index++) limitDrift(knots[index], knots[index - 1], maxDrift)
  keepKnotsReachable(knots, unit.trajectory, router)
  return traceTrajectory(unit, knots, router)
}
