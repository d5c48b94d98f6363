import { TILE_SIZE, type Pixel } from '../../grid/coordinates.ts'
import type { Action, ActionLog, CameraTrack } from '../../review/mechanics/actions.ts'
import type { GameEvent } from './replay/game-events.ts'
import { EVENT } from './replay/layouts.ts'
import type { Replay } from './replay/replay.ts'

const RECALL_GROUP_ACTION = 2
const CAMERA_UNITS_PER_CELL = 256
const COMMAND_UNITS_PER_CELL = 4096
/** The event kinds that count toward actions per minute. */
const ACTION_EVENT_KINDS = [EVENT.command, EVENT.repeat, EVENT.selection, EVENT.controlGroup]

/** A user is mapped to the owner of the unit that they last selected before their first command. */
function findSlot(events: readonly GameEvent[], ownersByTag: ReadonlyMap<number, number>): number | undefined {
  let slot: number | undefined
  for (const { kind, add } of events) {
    if (add?.length) slot = ownersByTag.get(add[0]) || slot
    if (kind === EVENT.command && slot) return slot
  }
}

/** Returns the events of each user who controls a player. Game events identify a user, not a player. */
export function listUserEvents({ game, tracker }: Replay): { slot: number; events: GameEvent[] }[] {
  const ownersByTag = new Map(tracker.flatMap((event) => (event.kind === 'born' ? [[event.tag, event.player]] : [])))
  return [...Map.groupBy(game?.events ?? [], ({ user }) => user).values()].flatMap((events) => {
    const slot = findSlot(events, ownersByTag)
    return slot ? { slot, events } : []
  })
}

/** `height` is the map's, in cells. */
const toPixel = ({ x = 0, y = 0 }: GameEvent, unitsPerCell: number, height: number): Pixel => [
  (x / unitsPerCell) * TILE_SIZE,
  Math.max(0, height - y / unitsPerCell) * TILE_SIZE,
]

export function toActions(events: readonly GameEvent[], height: number): Action[] {
  let command: GameEvent | undefined
  return events
    .filter(({ kind }) => ACTION_EVENT_KINDS.includes(kind))
    .map((event): Action => {
      const { loop: frame, kind, group = 0, action } = event
      if (kind === EVENT.selection) return { frame, kind: 'select', id: 0 }
      if (kind === EVENT.controlGroup)
        return { frame, kind: action === RECALL_GROUP_ACTION ? 'recallGroup' : 'assignGroup', id: group }
      if (kind === EVENT.command) command = event
      // Ability ids change between patches. A repeated ability without a target trains one more unit.
      const isOrder = command?.x !== undefined && command.ability !== undefined && !command.target
      const position = event.x === undefined ? undefined : toPixel(event, COMMAND_UNITS_PER_CELL, height)
      return { frame, kind: isOrder ? 'order' : 'other', id: command?.ability ?? 0, position }
    })
}

function readCamera(events: readonly GameEvent[], height: number): CameraTrack | null {
  const moves = events.filter(({ kind, x }) => kind === EVENT.camera && x !== undefined)
  if (moves.length === 0) return null
  return {
    frames: Int32Array.from(moves, ({ loop }) => loop),
    x: Uint16Array.from(moves, (move) => toPixel(move, CAMERA_UNITS_PER_CELL, height)[0]),
    y: Uint16Array.from(moves, (move) => toPixel(move, CAMERA_UNITS_PER_CELL, height)[1]),
  }
}

export const listActions = (replay: Replay): ActionLog[] =>
  listUserEvents(replay).map(({ slot, events }) => ({
    slot,
    actions: toActions(events, replay.height),
    camera: readCamera(events, replay.height),
  }))
