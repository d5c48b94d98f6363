import type { Frame } from '../../../grid/coordinates.ts'
import { createMessage, type Message } from '../../../model/message.ts'
import type { Player } from '../../../model/replay-info.ts'
import type { VisionShare } from '../../../model/vision-share.ts'
import { isRunByPlayer, MAP_REVEALER, type VisionTrigger } from '../map/vision-triggers.ts'
import { KIND } from './command-kinds.ts'
import { decodeCommand } from './decode-command.ts'
import { PLAYER_SLOTS, type HeaderPlayer } from './header.ts'
import type { Replay } from './replay.ts'
import { hasHeaderTeams } from './teams.ts'

/** A map's force shares vision among its humans only. In the game types without teams, nobody shares at the start. */
function isInitiallyShared({ header, scenario, usesMapSettings }: Replay, a: HeaderPlayer, b: HeaderPlayer): boolean {
  if (a.team !== b.team) return false
  if (!usesMapSettings) return hasHeaderTeams(header)
  return scenario.visionSharingForces[a.team - 1] === true && !a.computer && !b.computer
}

const listTriggers = ({ scenario, usesMapSettings }: Replay, { slot, team }: HeaderPlayer): VisionTrigger[] =>
  usesMapSettings ? scenario.visionTriggers.filter((trigger) => isRunByPlayer(trigger, slot, team)) : []

/** Returns, by slot, whether that player shares vision with the one who runs `triggers`. The last change applies. */
const mergeChanges = (triggers: readonly VisionTrigger[]): Map<number, boolean> =>
  new Map(triggers.flatMap(({ changes }) => changes.map(({ slot, isShared }) => [slot, isShared] as const)))

/**
 * Returns each player's initial viewers, then those of each `vision` command, which is independent of alliances. The
 * map's triggers override the initial viewers, and those that repeat also override the commands.
 */
export function listVisionShares(replay: Replay): VisionShare[] {
  const { commands, header } = replay
  const viewers = header.players.map((player) => {
    const triggers = listTriggers(replay, player)
    const repeatedChanges = mergeChanges(triggers.filter(({ isPreserved }) => isPreserved))
    return { player, initialChanges: mergeChanges(triggers), repeatedChanges }
  })
  const shares: VisionShare[] = []
  const addShare = (frame: Frame, slot: number, isViewer: (viewer: (typeof viewers)[number]) => boolean): void => {
    const viewerSlots = viewers
      .filter((viewer) => viewer.repeatedChanges.get(slot) ?? isViewer(viewer))
      .map(({ player }) => player.slot)
    shares.push({ frame, slot, viewerSlots })
  }
  for (const sender of header.players)
    addShare(
      0,
      sender.slot,
      ({ player, initialChanges }) => initialChanges.get(sender.slot) ?? isInitiallyShared(replay, sender, player),
    )
  for (let index = 0; index < commands.count; index++) {
    const slot = commands.slot[index]
    if (commands.kind[index] !== KIND.vision || slot >= PLAYER_SLOTS) continue
    const command = decodeCommand(commands, index)
    if (command.kind === 'vision')
      addShare(commands.frame[index], slot, ({ player }) => command.slots.includes(player.slot))
  }
  return shares
}

/** Warns if the map changes the vision of one of `players` in a way that `listVisionShares` omits. */
export function listVisionWarnings(replay: Replay, players: readonly Player[]): Message[] {
  const isAffected = (player: HeaderPlayer): boolean =>
    players.some(({ slot, observer }) => slot === player.slot && !observer) &&
    (listTriggers(replay, player).some(({ isUndecidable }) => isUndecidable) ||
      replay.scenario.units.some(({ type, owner }) => type === MAP_REVEALER && owner === player.slot))
  return replay.usesMapSettings && replay.header.players.some(isAffected)
    ? [createMessage('warning.unknownVision')]
    : []
}
