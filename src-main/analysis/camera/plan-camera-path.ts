import { getDistance } from '../grid/coordinates.ts'
import type { CameraPath, Framing } from '../model/camera-path.ts'
import type { Match } from '../model/match.ts'
import type { CameraQuery } from '../model/requests/camera.ts'
import type { ActionLog } from '../review/mechanics/actions.ts'
import { directCamera } from './director.ts'
import { locateActions, locateArmy, locateScreen, locateUnit, SCREEN_RADIUS_PIXELS, type Steps } from './subjects.ts'

/** In playback time, so that every duration in steps looks the same at any speed. */
const STEP_SECONDS = 0.25
/** A jump of the subject by more than this, plus what a fast unit covers in one step, is a cut. */
const MIN_CUT_PIXELS = 520
const FAST_UNIT_PIXELS_PER_FRAME = 7
/** With reduced motion, the view stays until the subject is this fraction of its radius from the center. */
const DEAD_ZONE_FRACTION = 0.75

/** For each subject, the half width of the smoothing window at normal speed and the shortest shot, in steps. */
const SMOOTHING = {
  director: { windowSteps: 8, minShotSteps: 8 },
  army: { windowSteps: 8, minShotSteps: 8 },
  actions: { windowSteps: 6, minShotSteps: 6 },
  screen: { windowSteps: 2, minShotSteps: 2 },
  unit: { windowSteps: 3, minShotSteps: 1 },
}

function locateSubject(
  match: Match,
  logs: readonly ActionLog[],
  subject: CameraQuery['subject'],
  steps: Steps,
): (Framing | null)[] {
  if (subject.kind === 'director') return directCamera(match, steps)
  if (subject.kind === 'unit') return subject.unit < match.tracks.count ? locateUnit(match, subject.unit, steps) : []
  if (subject.kind === 'army') return locateArmy(match, subject.player, steps)
  const log = logs.find(({ slot }) => slot === subject.player)
  if (subject.kind === 'actions') return log ? locateActions(log, steps) : []
  return log?.camera ? locateScreen(log.camera, steps) : []
}

/**
 * Splits `framings` at each jump longer than `cutPixels`. A shot shorter than `minShotSteps` is skipped: the camera
 * stays where the shot before it ended.
 */
function splitIntoShots(framings: readonly Framing[], cutPixels: number, minShotSteps: number): Framing[][] {
  const isCut = (from: Framing, to: Framing): boolean => getDistance(from.center, to.center) > cutPixels
  const shots: Framing[][] = []
  for (let start = 0, end = 1; start < framings.length; start = end++) {
    while (end < framings.length && !isCut(framings[end - 1], framings[end])) end++
    const previousShot = shots.at(-1)
    const lastFraming = previousShot?.at(-1)
    const isShort = end - start < minShotSteps
    if (!previousShot || !lastFraming || (!isShort && isCut(lastFraming, framings[start])))
      shots.push(framings.slice(start, end))
    else for (let step = start; step < end; step++) previousShot.push(isShort ? lastFraming : framings[step])
  }
  return shots
}

/** Applies a triangular window that is centered on each step, so that the camera does not lag. */
function smoothShot(shot: readonly Framing[], windowSteps: number): CameraPath['keys'] {
  return shot.map((_, step) => {
    let [x, y, radius] = [0, 0, 0]
    for (let offset = 1 - windowSteps; offset < windowSteps; offset++) {
      const framing = shot[Math.max(0, Math.min(shot.length - 1, step + offset))]
      const weight = (windowSteps - Math.abs(offset)) / windowSteps ** 2
      x += weight * framing.center[0]
      y += weight * framing.center[1]
      radius += weight * framing.radius
    }
    return { center: [x, y], radius, isCut: step === 0 }
  })
}

function replacePansWithCuts(keys: CameraPath['keys']): CameraPath['keys'] {
  let heldKey = keys[0]
  return keys.map((key) => {
    const isCut = key.isCut || getDistance(key.center, heldKey.center) > DEAD_ZONE_FRACTION * heldKey.radius
    if (isCut) heldKey = key
    return { ...heldKey, isCut }
  })
}

/** Returns null if the game has no position for `subject` at any time. */
export function planCameraPath(
  match: Match,
  logs: readonly ActionLog[],
  { subject, speed, isMotionReduced }: CameraQuery,
): CameraPath | null {
  const timeScale = Math.max(1, speed)
  const stepFrames = Math.round(STEP_SECONDS * timeScale * match.rules.framesPerSecond)
  const stepCount = Math.ceil(match.tracks.frames / stepFrames) + 1
  const locations = locateSubject(match, logs, subject, { stepFrames, stepCount })
  const firstLocation = locations.find((location) => location !== null)
  if (!firstLocation) return null
  const start = 'player' in subject ? match.players.find(({ slot }) => slot === subject.player)?.start : null
  let lastLocation = start ? { center: start, radius: SCREEN_RADIUS_PIXELS } : firstLocation
  const framings = locations.map((location) => {
    lastLocation = location ?? lastLocation
    return { center: lastLocation.center, radius: lastLocation.radius * timeScale ** 0.25 }
  })
  const { windowSteps, minShotSteps } = SMOOTHING[subject.kind]
  const keys = splitIntoShots(framings, MIN_CUT_PIXELS + FAST_UNIT_PIXELS_PER_FRAME * stepFrames, minShotSteps).flatMap(
    (shot) => smoothShot(shot, Math.ceil(windowSteps / Math.sqrt(timeScale))),
  )
  return { stepFrames, keys: isMotionReduced ? replacePansWithCuts(keys) : keys }
}
