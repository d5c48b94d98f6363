// Chooses the wall against the opponent's earliest ground attack.
import type { GameAnalysis } from '../game-analysis.ts'
import type { Tile } from '../grid/coordinates.ts'
import type { Race } from '../model/rules.ts'
import { getGroundUnitTypes } from '../walls/geometry/obstacle-graph.ts'
import type { Wall, WallRequest, WallSearchResult } from '../walls/wall.ts'
import type { Approach } from './approaches.ts'

export interface CounterWall {
  readonly wall: Wall
  readonly place: 'main' | 'natural'
  readonly start: Tile
  readonly against: number
  /** The seconds from the wall's completion to the attack. Negative if the wall is too late. */
  readonly marginSeconds: number
}

const WALLS_PER_SEARCH = 20
const SEARCH_TIME_LIMIT_MS = 5000

/**
 * Prefers a wall that is complete in time, then a closed wall to a door, then the search's own order. If none is in
 * time, returns the fastest. A detour stops nothing, so it is never chosen.
 */
export async function planCounterWall(
  { rules }: GameAnalysis,
  attack: Approach,
  race: Race,
  start: Tile,
  searchWalls: (request: WallRequest) => Promise<WallSearchResult>,
): Promise<CounterWall | null> {
  const against = getGroundUnitTypes(rules).find(({ name }) => name === attack.unit)?.id
  if (against === undefined) return null
  const candidates: CounterWall[] = []
  for (const place of ['natural', 'main'] as const) {
    const request = { start, place, race, against, count: WALLS_PER_SEARCH, timeLimit: SEARCH_TIME_LIMIT_MS }
    for (const wall of (await searchWalls(request)).walls) {
      const marginSeconds = attack.seconds - wall.timing.completed / rules.framesPerSecond
      if (wall.kind !== 'detour') candidates.push({ wall, place, start, against, marginSeconds })
    }
  }
  const timelyWalls = candidates.filter(({ marginSeconds }) => marginSeconds >= 0)
  return (
    timelyWalls.find(({ wall }) => wall.kind === 'closed') ??
    timelyWalls.at(0) ??
    candidates.sort((a, b) => b.marginSeconds - a.marginSeconds).at(0) ??
    null
  )
}
