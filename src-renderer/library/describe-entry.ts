import type { LibraryEntry, ReplayInfo } from '../../src-preload/contract/index.ts'

/** Returns a title such as `Flash vs Jaedong`, or the map's name if there are no players. */
export function formatReplayTitle({ players, map }: ReplayInfo): string {
  const participants = players.filter(({ observer }) => !observer)
  const teams = Map.groupBy(participants, ({ team }) => team).values()
  const sides = Array.from(teams, (team) => team.map(({ name }) => name).join(', '))
  return sides.join(' vs ') || map.name
}

/** Returns the user's override of the winning team, or else the detected one. */
export const getWinnerTeam = ({ winnerTeam, info }: LibraryEntry): number | null => winnerTeam ?? info.winner.team

/** Returns the game's result for the user, or null if they did not play in it or the winner is unknown. */
export function getUserOutcome(
  entry: LibraryEntry,
  myNames: readonly string[],
): { isWin: boolean; isEstimated: boolean } | null {
  const userPlayer = entry.info.players.find(({ name, observer }) => !observer && myNames.includes(name))
  const winner = getWinnerTeam(entry)
  if (!userPlayer || winner === null) return null
  return {
    isWin: userPlayer.team === winner,
    isEstimated: entry.winnerTeam === null && entry.info.winner.source === 'estimated',
  }
}
