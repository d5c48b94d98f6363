import type { Player } from '../../../model/replay-info.ts'
import { hasTrait } from '../../../model/unit-types.ts'
import type { GameReconstruction } from '../../../tracking/game-reconstruction.ts'
import { START_LOCATION } from '../map/chk.ts'
import { decodeCommand } from '../replay/decode-command.ts'
import { KIND } from '../replay/command-kinds.ts'
import type { Replay } from '../replay/replay.ts'
import { createMessage, type Message } from '../../../model/message.ts'
import { STARTING_TYPES, UNIT_TYPES } from './ids.ts'

/** A player with a standard opening has ordered a worker before this frame. */
const OPENING_DEADLINE_FRAMES = 720

/**
 * Whether the player has no preplaced units but town halls and workers, and orders a worker first. Observer maps pass
 * this test: their triggers only create the standard starting units.
 */
function hasStandardOpening({ commands, scenario }: Replay, { slot, race }: Player): boolean {
  const preplacedUnits = scenario.units.filter(({ owner, type }) => owner === slot && type !== START_LOCATION)
  if (
    preplacedUnits.some(
      ({ type }) =>
        UNIT_TYPES[type] && !hasTrait(UNIT_TYPES[type], 'townHall') && !hasTrait(UNIT_TYPES[type], 'worker'),
    )
  )
    return false
  for (let index = 0; index < commands.count && commands.frame[index] < OPENING_DEADLINE_FRAMES; index++) {
    if (
      commands.slot[index] !== slot ||
      (commands.kind[index] !== KIND.train && commands.kind[index] !== KIND.unitMorph)
    )
      continue
    const command = decodeCommand(commands, index)
    return 'type' in command && command.type === STARTING_TYPES[race].worker
  }
  return false
}

function getUntrackedReason(replay: Replay, player: Player, players: readonly Player[]): Message | null {
  const { name, computer, start, team } = player
  if (!replay.hasReadableCommands) return createMessage('untracked.unreadableCommands', { player: name })
  if (computer) return createMessage('untracked.computerPlayer', { player: name })
  if (
    replay.header.gameType.startsWith('Team ') &&
    players.some((otherPlayer) => otherPlayer !== player && otherPlayer.team === team)
  )
    return createMessage('untracked.sharedUnits', { player: name })
  if (replay.usesMapSettings && !hasStandardOpening(replay, player))
    return createMessage('untracked.scriptedUnits', { player: name })
  return start ? null : createMessage('untracked.noStartLocation', { player: name })
}

/**
 * Partitions the non-observers into `tracked`, whose units can be inferred, and `untracked`, each with a user-facing
 * reason.
 */
export function partitionPlayers(
  replay: Replay,
  allPlayers: readonly Player[],
): { tracked: Player[] } & Pick<GameReconstruction, 'untracked'> {
  const players = allPlayers.filter(({ observer }) => !observer)
  const reasons = players.map((player) => getUntrackedReason(replay, player, players))
  return {
    tracked: players.filter((_, index) => !reasons[index]),
    untracked: players.flatMap(({ slot }, index) => (reasons[index] ? [{ slot, reason: reasons[index] }] : [])),
  }
}
