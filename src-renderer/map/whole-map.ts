import { getDistance } from '../../src-preload/contract/shared-values.ts'
import { DEFAULT_TILT_RADIANS, type CameraRig, type Pose } from '../scene/camera-rig.ts'
import type { GameSession } from '../session/game-session.svelte.ts'

/**
 * The fraction of the map's depth reserved below it for the legend in the flat view. In the 3D view the terrain skirt
 * fills that space.
 */
const LEGEND_MARGIN_FRACTION = 0.055

export function getWholeMapPose(
  camera: CameraRig,
  [topLeft, [right, bottom]]: GameSession['extent'],
  isFlat: boolean,
): Pose {
  const legendMargin = isFlat ? LEGEND_MARGIN_FRACTION * (bottom - topLeft[1]) : 0
  return camera.computeFittingPose(topLeft, [right, bottom + legendMargin], isFlat ? 0 : DEFAULT_TILT_RADIANS)
}

/** Whether the camera's pose matches `getWholeMapPose` within a small tolerance. */
export function isAtWholeMapPose(camera: CameraRig, extent: GameSession['extent'], isFlat: boolean): boolean {
  const [currentPose, wholeMapPose] = [camera.pose, getWholeMapPose(camera, extent, isFlat)]
  const angleDifference =
    Math.abs(currentPose.tilt - wholeMapPose.tilt) + Math.abs(currentPose.turn - wholeMapPose.turn)
  return (
    getDistance(currentPose.target, wholeMapPose.target) + Math.abs(currentPose.distance - wholeMapPose.distance) < 2 &&
    angleDifference < 0.01
  )
}

export function flyToWholeMap({ stage, extent }: GameSession, isFlat: boolean): void {
  const { camera } = stage
  stage.isFollowing = false
  camera?.flyTo(getWholeMapPose(camera, extent, isFlat))
}
