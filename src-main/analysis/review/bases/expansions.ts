import type { Match } from '../../model/match.ts'
import { getPlayer } from '../../model/sides.ts'
import { getBaseOwnerships } from './base-ownership.ts'
import type { MomentCandidate } from '../moment.ts'
import { describeBaseClockPosition, findStartLayout } from '../locations.ts'
import { secondsToFrames } from '../samples.ts'
import { getPlayerName } from '../describe-units.ts'
import { createMessage } from '../../model/message.ts'

/** A town hall that exists for less time than this is treated as canceled. */
const MIN_OWNERSHIP_SECONDS = 20

/** Returns a moment for each base that a player takes or retakes, other than their main. */
export function findExpansions(match: Match): MomentCandidate[] {
  const ownerships = getBaseOwnerships(match).filter(
    ({ frame, endFrame }) => endFrame - frame >= secondsToFrames(match, MIN_OWNERSHIP_SECONDS),
  )
  return ownerships.flatMap((ownership, index): MomentCandidate[] => {
    const { player, base, frame } = ownership
    const layout = findStartLayout(match, getPlayer(match, player))
    const previousOwnerships = ownerships
      .slice(0, index)
      .filter((candidate) => candidate.player === player && candidate.base === base)
    if (frame === 0 || base.id === layout?.main || previousOwnerships.some((candidate) => candidate.endFrame >= frame))
      return []

    // Includes bases that were lost, so that a player's ordinals ("a third") never repeat.
    const baseCount = new Set(
      ownerships.slice(0, index + 1).flatMap((candidate) => (candidate.player === player ? [candidate.base] : [])),
    ).size
    const isNatural = base.id === layout?.natural
    const clockPosition = describeBaseClockPosition(match, base)
    const params = {
      player: getPlayerName(match, player),
      isNatural,
      baseCount,
      location: clockPosition
        ? createMessage('location.atClockPosition', { clockPosition })
        : createMessage('location.inMiddle'),
    }
    const message = createMessage(previousOwnerships.length > 0 ? 'moment.retakesBase' : 'moment.takesBase', params)
    const importance = Math.max(0.1, 0.5 - 0.05 * baseCount)
    return [
      {
        frame,
        endFrame: frame + secondsToFrames(match, 10),
        kind: 'expansion',
        player,
        position: base.position,
        message,
        importance,
      },
    ]
  })
}
