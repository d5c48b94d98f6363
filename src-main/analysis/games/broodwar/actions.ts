import { TILE_SIZE, type Pixel } from '../../grid/coordinates.ts'
import type { Player } from '../../model/replay-info.ts'
import type { Action, ActionKind, ActionLog } from '../../review/mechanics/actions.ts'
import { decodeCommand, type Command } from './replay/decode-command.ts'
import type { Replay } from './replay/replay.ts'

/** Any other command is of the kind `other`. */
const ACTION_KINDS: Readonly<Partial<Record<Command['kind'], ActionKind>>> = {
  select: 'select',
  selectAdd: 'select',
  selectRemove: 'select',
  targetedOrder: 'order',
  stop: 'order',
  holdPosition: 'order',
  land: 'order',
  train: 'production',
  trainFighter: 'production',
  cancelTrain: 'cancel',
  unitMorph: 'singleUse',
  buildingMorph: 'singleUse',
  upgrade: 'singleUse',
  tech: 'singleUse',
  mergeArchon: 'singleUse',
  mergeDarkArchon: 'singleUse',
  liftOff: 'singleUse',
  cancelAddon: 'singleUse',
  cancelBuild: 'singleUse',
  cancelMorph: 'singleUse',
  cancelNuke: 'singleUse',
  cancelTech: 'singleUse',
  cancelUpgrade: 'singleUse',
}

function getTargetPosition(command: Command): Pixel | undefined {
  if ('tile' in command) return [command.tile[0] * TILE_SIZE, command.tile[1] * TILE_SIZE]
  return command.kind === 'rightClick' || command.kind === 'targetedOrder' ? command.position : undefined
}

/** A replay has every command of each person, and no camera. */
export function listActions({ commands }: Replay, players: readonly Player[]): ActionLog[] {
  const actionsBySlot = new Map(
    players.filter(({ observer }) => !observer).map(({ slot }): [number, Action[]] => [slot, []]),
  )
  for (let index = 0; index < commands.count; index++) {
    const command = decodeCommand(commands, index)
    const frame = commands.frame[index]
    const id = (commands.kind[index] << 8) | ('order' in command ? command.order : 0)
    actionsBySlot
      .get(commands.slot[index])
      ?.push(
        command.kind === 'hotkey'
          ? { frame, kind: command.action === 'select' ? 'recallGroup' : 'assignGroup', id: command.group }
          : { frame, kind: ACTION_KINDS[command.kind] ?? 'other', id, position: getTargetPosition(command) },
      )
  }
  return [...actionsBySlot].map(([slot, actions]) => ({ slot, actions, camera: null }))
}
