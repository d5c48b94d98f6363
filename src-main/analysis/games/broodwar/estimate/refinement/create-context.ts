import type { Frame } from '../../../../grid/coordinates.ts'
import type { MovementSpec } from '../../../../tracking/movement/movement-spec.ts'
import type { MovementResult } from '../../../../tracking/movement/simulate-movement.ts'
import type { EstimationInput } from '../estimation-input.ts'
import { createLifecycleIndexLookup, type UnitLifecycle } from '../lifecycle/unit-lifecycle.ts'
import type { NetworkEvaluator } from '../models/network-evaluator.ts'
import { DEAD_PROBABILITY } from '../survival/estimate-deaths.ts'
import type { GroundRouter } from './ground-router.ts'
import type { RefinementContext } from './refinement-context.ts'
import { UnitTimeline } from './unit-timeline.ts'
import { NEVER } from '../../../../tracking/unit-tracks.ts'

/** A unit is followed for this long after the survival trees rule it out, in case they are wrong. */
const HORIZON_MARGIN_FRAMES = 480

/** Returns the last frame at which the death network may place the unit's death. `frames` is the game's length. */
export function getHorizonFrame({ survivalCurve, deadByFrame }: UnitLifecycle, frames: Frame): Frame {
  const lastSample = survivalCurve.at(-1)
  const isRuledOut = lastSample && lastSample.probability <= DEAD_PROBABILITY
  return Math.min(deadByFrame, frames, isRuledOut ? lastSample.frame + HORIZON_MARGIN_FRAMES : NEVER)
}

/** `movements` has one entry per lifecycle, and `specs` one for each of the first lifecycles, which were simulated. */
export function createRefinementContext(
  game: EstimationInput,
  lifecycles: readonly UnitLifecycle[],
  specs: readonly MovementSpec[],
  movements: readonly MovementResult[],
  router: GroundRouter,
  evaluateNetwork: NetworkEvaluator,
): RefinementContext {
  const teams = [...new Set(game.players.map(({ team }) => team))]
  const teamBySlot: number[] = []
  for (const { slot, team } of game.players) teamBySlot[slot] = teams.indexOf(team)
  const timelines = lifecycles.map(
    (lifecycle, index) =>
      new UnitTimeline(
        lifecycle,
        (specs.at(index) ?? lifecycle).forms,
        movements[index].trajectory,
        teamBySlot[lifecycle.slot],
        getHorizonFrame(lifecycle, game.frames),
      ),
  )
  const getLifecycleIndex = createLifecycleIndexLookup(game, lifecycles)
  const timelinesById = game.taggedUnits.map((taggedUnit) => timelines.at(getLifecycleIndex(taggedUnit) ?? Infinity))
  return {
    game,
    evaluateNetwork,
    router,
    timelines,
    getTimeline: (taggedUnit) => (taggedUnit ? timelinesById[taggedUnit.id] : undefined),
    teamBySlot,
    teamCount: teams.length,
  }
}
