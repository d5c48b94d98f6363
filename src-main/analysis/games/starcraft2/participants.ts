// The player ids and the teams of a replay's participants, which `replay.details` omits or gives only as in the lobby.
import type { Replay } from './replay/replay.ts'

const MAX_ID = 15
/** The markers that a co-op mission creates for each commander. */
const COMMANDER_MARKER_PATTERN = /^(ACHeroSpawnPlacement|CoopCaster|SoACaster)/

export const isCooperative = ({ tracker }: Replay): boolean =>
  tracker.some((event) => event.kind === 'born' && COMMANDER_MARKER_PATTERN.test(event.name))

/**
 * Returns the player id of each participant. Ids ascend, and skip the lobby's empty slots. Builds before 2.0.10 have no
 * setup events, so the ids come from the players with statistics, or else from the owners of the first units.
 */
export function resolvePlayerIds({ participants, tracker }: Replay): number[] {
  for (const kind of ['setup', 'stats', 'born'] as const) {
    const ids = new Set<number>()
    for (const event of tracker) {
      if (event.kind === kind && event.player > 0 && event.player <= MAX_ID && (kind !== 'born' || event.loop === 0))
        ids.add(event.player)
    }
    if (ids.size === participants.length) return [...ids].sort((a, b) => a - b)
  }
  return participants.map((_, index) => index + 1)
}

/**
 * Returns the team of each participant. A map's triggers can override the lobby's teams, which then contradict the
 * results or leave the game with one side. `isObserver` is indexed like the participants.
 */
export function resolveTeams(replay: Replay, isObserver: readonly boolean[]): number[] {
  const { participants } = replay
  const players = participants.filter((_, index) => !isObserver[index])
  const winners = players.filter(({ result }) => result === 'win')
  const countTeams = (group: typeof players): number => new Set(group.map(({ team }) => team)).size
  if (isCooperative(replay)) {
    const hasHumanWinner = winners.some(({ computer }) => !computer)
    return participants.map(({ computer, result }) => (!computer || (hasHumanWinner && result === 'win') ? 0 : 1))
  }
  const hasOneOutcome = new Set(players.map(({ result }) => result)).size === 1
  // Tournament maps put their observers in player slots, and everyone on one team.
  const isObservedDuel = players.length === 2 && participants.length > 2
  const isLobbyValid = countTeams(players) > 1 ? countTeams(winners) <= 1 : hasOneOutcome && !isObservedDuel
  if (isLobbyValid) return participants.map(({ team }) => team & MAX_ID)
  const hasWinningTeam = winners.length > 1 && winners.length < players.length
  return participants.map(({ result }, index) => (hasWinningTeam ? Number(result !== 'win') : index))
}
