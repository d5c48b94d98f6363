import type { Activity } from './activity.ts'
import type { GameType, Header, HeaderPlayer } from './header.ts'
import type { Replay } from './replay.ts'

const GAME_TYPES_WITH_HEADER_TEAMS: readonly GameType[] = [
  'Top vs Bottom',
  'Team Melee',
  'Team Free For All',
  'Team Capture The Flag',
]

/** Whether the lobby's teams are the game's. */
export const hasHeaderTeams = ({ gameType, players }: Header): boolean =>
  GAME_TYPES_WITH_HEADER_TEAMS.includes(gameType) && new Set(players.map(({ team }) => team)).size > 1

/** Whether `a` and `b` were mutually allied for more than half of the frames in which both were in the game. */
function isMostlyAllied(replay: Replay, activity: Activity, a: HeaderPlayer, b: HeaderPlayer): boolean {
  const isInitiallyAllied =
    replay.usesMapSettings && a.team === b.team && replay.scenario.alliedForces[a.team - 1] === true
  const endFrame = Math.min(...[a, b].map(({ slot }) => activity.slots[slot].departure?.frame ?? replay.header.frames))
  let [isAAlliedToB, isBAlliedToA] = [isInitiallyAllied, isInitiallyAllied]
  let lastChangeFrame = 0
  let alliedFrames = 0
  for (const { frame, slot, allies } of activity.alliances) {
    if (frame >= endFrame) break
    if (isAAlliedToB && isBAlliedToA) alliedFrames += frame - lastChangeFrame
    lastChangeFrame = frame
    if (slot === a.slot) isAAlliedToB = allies.includes(b.slot)
    if (slot === b.slot) isBAlliedToA = allies.includes(a.slot)
  }
  if (isAAlliedToB && isBAlliedToA) alliedFrames += endFrame - lastChangeFrame
  return alliedFrames * 2 > endFrame
}

/** Returns the 1-based team number of each of `players`, which must exclude observers. */
export function resolveTeams(replay: Replay, activity: Activity, players: readonly HeaderPlayer[]): number[] {
  if (hasHeaderTeams({ ...replay.header, players })) return players.map(({ team }) => team)

  const teams: HeaderPlayer[][] = []
  for (const player of players) {
    const team = teams.find((members) => members.every((member) => isMostlyAllied(replay, activity, player, member)))
    if (team) team.push(player)
    else teams.push([player])
  }
  // A game has at least two teams. Observer maps put both players in one force and end their alliance with a trigger.
  if (teams.length === 1) return players.map((_, index) => index + 1)
  return players.map((player) => teams.findIndex((members) => members.includes(player)) + 1)
}
