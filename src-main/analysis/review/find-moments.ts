import type { Match } from '../model/match.ts'
import type { RoutePlanner } from '../routes/route-planner.ts'
import type { ThreatModel } from '../threat/threat-model.ts'
import { compareByFrame } from '../tracking/timeline.ts'
import type { WallRules } from '../walls/wall-rules.ts'
import { findCostlyMoves } from './movement/costly-moves.ts'
import { findDrops } from './movement/drops.ts'
import { findExpansions } from './bases/expansions.ts'
import { findFightMoments } from './fights/fight-moments.ts'
import { hasRecordedDeaths } from './fights/losses.ts'
import type { Moment } from './moment.ts'
import { findMoveOuts } from './movement/move-outs.ts'
import { findRunBys } from './movement/run-bys.ts'
import { findScouts } from './movement/scouts.ts'
import { findWallMoments } from './bases/wall-moments.ts'

/** Finds the notable events of a game, sorted by frame. Wall moments are omitted without `wallRules`. */
export function findMoments(match: Match, threat: ThreatModel, planner: RoutePlanner, wallRules?: WallRules): Moment[] {
  const slots = match.players.filter(({ observer }) => !observer).map(({ slot }) => slot)
  // An estimate from commands alone often walks units past defenders that were really dropped, or were dead already.
  const raids = slots.flatMap((slot) => [
    ...findDrops(match, slot),
    ...(hasRecordedDeaths(match) ? findRunBys(match, slot, threat) : []),
  ])
  return [
    ...findScouts(match),
    ...findExpansions(match),
    ...raids,
    ...slots.flatMap((slot) => (wallRules ? findWallMoments(match, slot, wallRules) : [])),
    ...findFightMoments(match, raids),
    ...slots.flatMap((slot) => [...findMoveOuts(match, slot), ...findCostlyMoves(match, slot, threat, planner)]),
  ]
    .map((moment): Moment => ({ ...moment, source: match.tracks.source }))
    .sort(compareByFrame)
}
