import { findMoments } from '../../src-main/analysis/review/find-moments.ts'
import { RoutePlanner } from '../../src-main/analysis/routes/route-planner.ts'
import { InfluenceModel } from '../../src-main/analysis/threat/influence-model.ts'
import { ThreatModel } from '../../src-main/analysis/threat/threat-model.ts'
import { parseAsciiMap } from './maps.ts'
import { createMatch, createUnit, secondsToFrames } from './matches.ts'

/**
 * 96 × 96 tiles. Ann's main is at the top left and Bob's at the bottom right, each with an adjacent natural and a more
 * distant third base.
 */
export const DUEL_MAP = parseAsciiMap(
  `
  .M.....#................M.......
  M..S...#.................M......
  M......#......................M.
  G......#.....................M.M
  .......#.......................M
  ##.#####........................
  .......#........................
  M......#........................
  M...............................
  M...............................
  G......#........................
  ########........................
  ................................
  ................................
  ................................
  ................................
  ................................
  ................................
  ................................
  ................................
  ........................########
  ........................#......G
  ...............................M
  ...............................M
  ........................#......M
  ........................#.......
  ........................#####.##
  M.......................#.......
  M.M.....................#......G
  .M......................#......M
  ......M.................#...S..M
  .......M................#.....M.`,
  3,
)

export function findMatchMoments(match, wallRules = undefined) {
  const threat = new ThreatModel(match)
  return findMoments(match, threat, new RoutePlanner(match, threat, new InfluenceModel(match)), wallRules)
}

/** Creates a match on `DUEL_MAP` with `units` and a town hall for each player. */
export const createDuelMatch = (units, options = {}) =>
  createMatch(
    [...DUEL_MAP.starts.map(({ position }, slot) => createUnit(slot, 'Command Center', position)), ...units],
    {
      map: DUEL_MAP,
      ...options,
    },
  )

/**
 * Creates `count` units in a grid formation that follow `waypoints`, given as `[second, position, changes?]`, and die
 * at `deathSeconds` if it is set.
 */
export function createSquad(owner, type, count, waypoints, { deathSeconds = undefined, ...state } = {}) {
  return Array.from({ length: count }, (_, index) => {
    const applyFormationOffset = ([x, y]) => [x + 8 * (index % 4), y + 8 * (index >> 2)]
    const keyframes = waypoints.map(([second, position, change]) => ({
      frame: secondsToFrames(second),
      position: applyFormationOffset(position),
      ...change,
    }))
    return createUnit(owner, type, keyframes[0].position, {
      ...state,
      keyframes,
      death: deathSeconds && secondsToFrames(deathSeconds),
    })
  })
}
