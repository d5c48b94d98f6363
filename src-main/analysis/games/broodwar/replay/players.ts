import { formatOpener } from '../../../model/opener.ts'
import type { Player } from '../../../model/replay-info.ts'
import type { Race } from '../../../model/rules.ts'
import { getStartPositions } from '../map/chk.ts'
import { BROOD_WAR } from '../rules.ts'
import type { Activity, SlotActivity } from './activity.ts'
import { decodeCommand } from './decode-command.ts'
import { estimateEarlyBuildings } from './early-buildings.ts'
import type { HeaderPlayer } from './header.ts'
import type { Replay } from './replay.ts'
import { resolveTeams } from './teams.ts'

const FRAMES_PER_MINUTE = BROOD_WAR.framesPerSecond * 60

/** An observer in a player's slot has 50 minerals to spend, and may click several times to spend them. */
const MAX_OBSERVER_PRODUCTION_COUNT = 5

const hasNoProduction = ({ productionCount }: SlotActivity): boolean => productionCount === 0

const hasTokenProduction = ({ productionCount, lastProductionFrame, buildIndexes }: SlotActivity): boolean =>
  productionCount <= MAX_OBSERVER_PRODUCTION_COUNT ||
  (lastProductionFrame < FRAMES_PER_MINUTE && buildIndexes.length === 0)

/**
 * An observer is a human who stays for two minutes and produces next to nothing, provided that at least two other players
 * remain. If too few do, only the players with no production at all are considered.
 */
function findObservers({ header, hasReadableCommands }: Replay, { slots }: Activity): HeaderPlayer[] {
  if (!hasReadableCommands) return []
  const stayingHumans = header.players.filter(
    ({ slot, computer }) => !computer && (slots[slot].departure?.frame ?? header.frames) >= 2 * FRAMES_PER_MINUTE,
  )
  return (
    [hasTokenProduction, hasNoProduction]
      .map((isIdle) => stayingHumans.filter(({ slot }) => isIdle(slots[slot])))
      .find((idlePlayers) => header.players.length - idlePlayers.length >= 2) ?? []
  )
}

function inferRaceFromFirstUnit({ commands }: Replay, { firstProductionIndex }: SlotActivity): Race | null {
  const command = firstProductionIndex < 0 ? null : decodeCommand(commands, firstProductionIndex)
  return command && 'type' in command ? (BROOD_WAR.units.at(command.type)?.race ?? null) : null
}

export function describePlayers(replay: Replay, activity: Activity): Player[] {
  const observers = findObservers(replay, activity)
  const activePlayers = replay.header.players.filter((player) => !observers.includes(player))
  const teams = resolveTeams(replay, activity, activePlayers)
  const starts = getStartPositions(replay.scenario)
  return replay.header.players.map((player) => {
    const { slot, name, computer, color } = player
    const isObserver = observers.includes(player)
    const { commandCount, lastFrame, buildIndexes } = activity.slots[slot]
    return {
      slot,
      name,
      race: player.race ?? inferRaceFromFirstUnit(replay, activity.slots[slot]) ?? 'Terran',
      team: isObserver ? Math.max(...teams) + 1 : teams[activePlayers.indexOf(player)],
      observer: isObserver,
      computer,
      color,
      apm: lastFrame ? Math.round((commandCount * FRAMES_PER_MINUTE) / lastFrame) : 0,
      opener: { source: 'estimated', buildings: formatOpener(estimateEarlyBuildings(replay.commands, buildIndexes)) },
      start: starts.get(slot) ?? null,
    }
  })
}
