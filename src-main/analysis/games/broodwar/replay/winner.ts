import type { Frame } from '../../../grid/coordinates.ts'
import type { Player, WinnerInfo } from '../../../model/replay-info.ts'
import { createMessage, type Message } from '../../../model/message.ts'
import { BROOD_WAR } from '../rules.ts'
import type { Activity } from './activity.ts'
import { KIND } from './command-kinds.ts'
import type { Replay } from './replay.ts'

const createEstimate = (team: number | null, reason: Message): WinnerInfo => ({ source: 'estimated', team, reason })

/** The kinds of command that need a unit of one's own. A defeated player can still select, chat and leave. */
const ORDER_KINDS: readonly number[] = [KIND.rightClick, KIND.targetedOrder, KIND.train, KIND.unitMorph, KIND.build]
/** If the side that stayed stopped giving orders this long before the other, the winner is unknown. */
const UNKNOWN_WINNER_IDLE_FRAMES = 30 * BROOD_WAR.framesPerSecond
/** After this long, that side is taken as defeated. */
const DEFEATED_IDLE_FRAMES = 120 * BROOD_WAR.framesPerSecond

/** Returns the frame of the last order of `player`, or 0 if there is none. */
function findLastOrderFrame({ commands }: Replay, { slot, computer }: Player): Frame {
  if (computer) return 0
  const index = commands.kind.findLastIndex((kind, row) => commands.slot[row] === slot && ORDER_KINDS.includes(kind))
  return index < 0 ? 0 : commands.frame[index]
}

/**
 * Estimates the winner, since a replay records no result. The side that stayed longest wins, unless it had stopped
 * playing: a defeated player can stay after the winner leaves.
 */
export function estimateWinner(replay: Replay, activity: Activity, allPlayers: readonly Player[]): WinnerInfo {
  if (!replay.hasReadableCommands) return createEstimate(null, createMessage('winner.unreadableCommands'))
  const players = allPlayers.filter(({ observer }) => !observer)
  const estimate = estimateFromDepartures(activity, players)
  const stayingSide = players.filter(({ team }) => team === estimate.team)
  // A replay holds no orders of a computer.
  if (estimate.team === null || stayingSide.some(({ computer }) => computer)) return estimate

  const lastOrders = players
    .map((player) => ({ team: player.team, frame: findLastOrderFrame(replay, player) }))
    .sort((a, b) => b.frame - a.frame)
  const idleFrames = lastOrders[0].frame - (lastOrders.find(({ team }) => team === estimate.team)?.frame ?? 0)
  if (idleFrames < UNKNOWN_WINNER_IDLE_FRAMES) return estimate
  return idleFrames < DEFEATED_IDLE_FRAMES
    ? createEstimate(null, createMessage('winner.stayedIdle'))
    : createEstimate(lastOrders[0].team, createMessage('winner.opponentsStopped'))
}

/** The player who saved the replay has no leave command, because the recording ends when that player leaves. */
function estimateFromDepartures(activity: Activity, players: readonly Player[]): WinnerInfo {
  const remainingPlayers = players.filter(({ slot }) => !activity.slots[slot].departure)
  const remainingTeams = new Set(remainingPlayers.map(({ team }) => team))
  if (remainingTeams.size === 1 && remainingPlayers.length < players.length)
    return createEstimate(remainingPlayers[0].team, createMessage('winner.opponentsLeft'))

  // A computer never leaves, so the player who saved a game against one may have won it.
  const otherPlayers = remainingPlayers.filter(({ slot }) => slot !== activity.savedBy)
  const savingPlayer = remainingPlayers.find(({ slot }) => slot === activity.savedBy)
  if (
    savingPlayer &&
    remainingTeams.size === 2 &&
    otherPlayers.every(({ team, computer }) => team !== savingPlayer.team && !computer)
  ) {
    return createEstimate(otherPlayers[0].team, createMessage('winner.saverLeft', { player: savingPlayer.name }))
  }
  return createEstimate(null, createMessage('winner.undecided'))
}
