// Finds the entrance that a better wall would have closed in time.
import type { GameAnalysis } from '../game-analysis.ts'
import { type Frame, type Pixel, isSameTile } from '../grid/coordinates.ts'
import { getActiveBaseOwnerships } from '../review/bases/base-ownership.ts'
import { MAX_WALL_EVENT_SECONDS } from '../review/bases/wall-moments.ts'
import { isLostBattle } from '../review/findings/battles/battle-findings.ts'
import { getBattles } from '../review/findings/battles/battles.ts'
import { sumValues } from '../review/findings/battles/forces.ts'
import { secondsToFrames } from '../review/samples.ts'
import { getBuildingIntervals, getIntervalsAt } from '../walls/replay/building-intervals.ts'
import { findPlayerWall } from '../walls/replay/find-player-wall.ts'
import { getEnemyRusherType } from '../walls/replay/wall-detector.ts'
import { computeWallHistory } from '../walls/replay/wall-history.ts'
import { findPlayerStart, getEntrances, type Entrance } from '../walls/starts.ts'
import type { Building } from '../walls/wall.ts'

export interface WallBreach {
  readonly place: Entrance['place']
  readonly position: Pixel
  /** The enemy's unit type. */
  readonly against: number
  /** The player's wall. Empty if there was none. */
  readonly buildings: readonly Building[]
  /** When the wall's first building was started, or without a wall, the player's first building. */
  readonly startFrame: Frame
  /** A better wall must be complete by this frame. */
  readonly deadlineFrame: Frame
}

/** Returns the wall that was open and unplugged when the first enemy arrived. */
function findLeakingWall({ match, wallRules }: GameAnalysis, player: number): WallBreach | null {
  const { events } = computeWallHistory(match, wallRules, player, secondsToFrames(match, MAX_WALL_EVENT_SECONDS))
  const leak = events.find(({ kind }) => kind === 'leak')
  const wall = leak && findPlayerWall(match, wallRules, player, leak.frame)
  if (!wall || wall.closed) return null
  const pieces = getIntervalsAt(getBuildingIntervals(match, player), leak.frame).filter(
    ({ building, startFrame }) => startFrame > 0 && wall.buildings.some(({ tile }) => isSameTile(tile, building.tile)),
  )
  if (pieces.length === 0) return null
  return {
    place: wall.place,
    position: wall.centre,
    against: wall.against,
    buildings: pieces.map(({ building }) => building),
    startFrame: Math.min(...pieces.map(({ startFrame }) => startFrame)),
    // The same buildings in other positions take no longer.
    deadlineFrame: Infinity,
  }
}

/** Returns the entrance without a wall, behind which the player lost an early battle to the enemy's first unit type. */
function findMissingWall({ match, wallRules }: GameAnalysis, player: number): WallBreach | null {
  const against = getEnemyRusherType(match, wallRules, player)
  const battle = getBattles(match, player).find(
    (candidate) =>
      candidate.isAtHome &&
      candidate.frame <= secondsToFrames(match, MAX_WALL_EVENT_SECONDS) &&
      isLostBattle(match, candidate) &&
      2 * sumValues(candidate.enemyForce.filter(({ type }) => type === against)) > sumValues(candidate.enemyForce),
  )
  const start = findPlayerStart(match, player)
  if (!battle || !start || findPlayerWall(match, wallRules, player, battle.frame)) return null
  const baseCount = getActiveBaseOwnerships(match, battle.frame).filter((base) => base.player === player).length
  const entrance = getEntrances(match, start).find(({ place }) => place === (baseCount > 1 ? 'natural' : 'main'))
  const startFrame = Math.min(...getBuildingIntervals(match, player).map(({ startFrame }) => startFrame || Infinity))
  return entrance && startFrame < battle.frame
    ? {
        place: entrance.place,
        position: entrance.center,
        against,
        buildings: [],
        startFrame,
        deadlineFrame: battle.frame,
      }
    : null
}

export const findWallBreach = (analysis: GameAnalysis, player: number): WallBreach | null =>
  analysis.terrain.map.isPlaceholder ? null : (findLeakingWall(analysis, player) ?? findMissingWall(analysis, player))
