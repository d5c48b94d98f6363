// The automatic camera. It reads the whole game, so it arrives before the action. Scores are in minerals plus gas.
import { getDistance } from '../grid/coordinates.ts'
import type { Framing } from '../model/camera-path.ts'
import type { Match } from '../model/match.ts'
import { hasTrait } from '../model/unit-types.ts'
import { getUnitValue } from '../model/unit-value.ts'
import { getFights, type Fight } from '../review/fights/fights.ts'
import { getUnitPosition } from '../tracking/snapshot.ts'
import { selectShots, type ShotCandidate } from './select-shots.ts'
import { computeFramingCluster, locateArmy, SCREEN_RADIUS_PIXELS, type Steps } from './subjects.ts'

interface Candidate extends ShotCandidate {
  getFraming(step: number): Framing
}

/** A loss scores from this many steps before it until `TRAILING_STEPS` after it. */
const LEAD_STEPS = 16
const TRAILING_STEPS = 4
const CONSTRUCTION_STEPS = 24
/** The fraction of a building's cost that its construction scores. */
const CONSTRUCTION_WEIGHT = 0.2
/** An army scores this much per step at most: less than the loss of one worker does. */
const MAX_ARMY_SCORE = 1.5
/** An army of this value scores half as much as the largest. */
const HALF_SCORE_ARMY_VALUE = 500
const MOVEMENT_WINDOW_STEPS = 8
const MIN_MOVEMENT_PIXELS = 150
const STATIONARY_ARMY_WEIGHT = 0.2
const CUT_COST = 12

function createFightCandidate({ losses }: Fight, { stepFrames }: Steps): Candidate {
  const lossSteps = losses.map(({ frame }) => Math.round(frame / stepFrames))
  const firstStep = Math.max(0, Math.min(...lossSteps) - LEAD_STEPS)
  const scores = new Array<number>(Math.max(...lossSteps) + TRAILING_STEPS - firstStep).fill(0)
  for (const [index, lossStep] of lossSteps.entries())
    for (let step = Math.max(0, lossStep - LEAD_STEPS); step < lossStep + TRAILING_STEPS; step++)
      scores[step - firstStep] += losses[index].value / (LEAD_STEPS + TRAILING_STEPS)
  const getFraming = (step: number): Framing =>
    computeFramingCluster(
      losses.map(({ position, value }, index) => ({
        position,
        weight: Math.max(1, value) / (1 + ((2 * (lossSteps[index] - step)) / LEAD_STEPS) ** 4),
      })),
    )
  return { firstStep, scores, getFraming }
}

/** Shows the player's army, and the start location while there is none. */
function createArmyCandidate(match: Match, { slot, start }: Match['players'][number], steps: Steps): Candidate {
  const clusters = locateArmy(match, slot, steps)
  const scores = clusters.map((cluster, step) => {
    if (!cluster) return 0
    const later = clusters.at(step + MOVEMENT_WINDOW_STEPS)
    const isMoving = later && getDistance(later.center, cluster.center) >= MIN_MOVEMENT_PIXELS
    const score = (MAX_ARMY_SCORE * cluster.weight) / (cluster.weight + HALF_SCORE_ARMY_VALUE)
    return isMoving ? score : score * STATIONARY_ARMY_WEIGHT
  })
  const home = { center: start ?? ([0, 0] as const), radius: SCREEN_RADIUS_PIXELS }
  return { firstStep: 0, scores, getFraming: (step) => clusters[step] ?? home }
}

function listConstructionCandidates(match: Match, { stepFrames }: Steps): Candidate[] {
  const { tracks, rules } = match
  return [...tracks.owner.keys()].flatMap((unit) => {
    const key = tracks.firstKey[unit]
    const [type, frame] = [rules.units[tracks.keyType[key]], tracks.keyFrame[key]]
    if (!hasTrait(type, 'building') || frame === 0) return []
    const framing = { center: getUnitPosition(tracks, unit, frame), radius: SCREEN_RADIUS_PIXELS }
    const score = (CONSTRUCTION_WEIGHT * getUnitValue(match, type)) / CONSTRUCTION_STEPS
    return {
      firstStep: Math.max(0, Math.round(frame / stepFrames) - TRAILING_STEPS),
      // The steps without a score let the camera stay until something else happens.
      scores: Array.from({ length: 4 * CONSTRUCTION_STEPS }, (_, step) => (step < CONSTRUCTION_STEPS ? score : 0)),
      getFraming: () => framing,
    }
  })
}

/** Returns what the director shows at each step: fights first, then moving armies and new buildings. */
export function directCamera(match: Match, steps: Steps): Framing[] {
  const players = match.players.filter(({ observer }) => !observer)
  if (players.length === 0) return []
  const candidates = [
    ...players.map((player) => createArmyCandidate(match, player, steps)),
    ...getFights(match).map((fight) => createFightCandidate(fight, steps)),
    ...listConstructionCandidates(match, steps),
  ]
  return selectShots(candidates, steps.stepCount, CUT_COST).map((candidate, step) => candidate.getFraming(step))
}
