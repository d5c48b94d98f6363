// Plans main-to-main trips in each view, and measures them against the engine's enemies as they moved.
import type { Match } from '../../src-main/analysis/model/match.ts'
import { findUnitType } from '../../src-main/analysis/model/unit-types.ts'
import { RoutePlanner } from '../../src-main/analysis/routes/route-planner.ts'
import type { RouteQuery } from '../../src-main/analysis/routes/route.ts'
import { InfluenceModel } from '../../src-main/analysis/threat/influence-model.ts'
import { ThreatModel } from '../../src-main/analysis/threat/threat-model.ts'
import { getLastFrame, type GamePair } from './corpus.ts'

export const UNIT_BY_LAYER = { air: 'Terran_Dropship', ground: 'Protoss_Dragoon' }
export type Layer = keyof typeof UNIT_BY_LAYER

/** `exact` plans on the engine's states, and the others on the estimate. */
export const MODES = ['shortest', 'exact', 'everything', 'known'] as const
export type Mode = (typeof MODES)[number]

export interface TripOutcome {
  /** What the planner reported. */
  readonly exposure: number
  readonly unseenExposure: number
  readonly lossProbability: number
  readonly frames: number
  /** The damage on the engine's states, and the hit points and shields that the unit has. */
  readonly damage: number
  readonly health: number
}

const [FIRST_DEPARTURE_FRAME, DEPARTURE_STEP_FRAMES, MIN_REMAINING_FRAMES] = [9600, 2400, 2000]

const createPlanner = (match: Match): RoutePlanner =>
  new RoutePlanner(match, new ThreatModel(match), new InfluenceModel(match))

/** Returns the outcome of each trip of `game` in each of `modes`. Omits a trip that a wall closes in any of them. */
export function runTrips<Name extends Mode>(
  { estimate, truth }: GamePair,
  layer: Layer,
  modes: readonly Name[],
  firstFrame = FIRST_DEPARTURE_FRAME,
): Record<Name, TripOutcome>[] {
  const [estimatePlanner, truthPlanner] = [createPlanner(estimate), createPlanner(truth)]
  const { id: unit, hp, shields } = findUnitType(truth.rules, UNIT_BY_LAYER[layer])
  const players = truth.players.filter(({ observer }) => !observer)
  const trips: Record<Name, TripOutcome>[] = []
  for (const [{ slot: player, start: from }, { start: to }] of [players, players.toReversed()])
    for (let frame = firstFrame; frame < getLastFrame(truth) - MIN_REMAINING_FRAMES; frame += DEPARTURE_STEP_FRAMES) {
      if (!from || !to) continue
      const outcomes = modes.flatMap((mode): [Name, TripOutcome][] => {
        const viewpoint = { frame, player, view: mode === 'known' ? 'known' : 'everything' } as const
        const query: RouteQuery = { from, to, unit, viewpoint, planner: mode === 'shortest' ? 'shortest' : 'safest' }
        const route = (mode === 'exact' ? truthPlanner : estimatePlanner).planRoute(query)
        if (route.status !== 'complete') return []
        const { waypoints, waypointFrames, exposure, unseenExposure, lossProbability, frames } = route
        const damage = truthPlanner.measurePolyline(waypoints, unit, { frame, player }, { waypointFrames }).exposure
        return [[mode, { exposure, unseenExposure, lossProbability, frames, damage, health: hp + shields }]]
      })
      if (outcomes.length === modes.length) trips.push(Object.fromEntries(outcomes) as Record<Name, TripOutcome>)
    }
  return trips
}
