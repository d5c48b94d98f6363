import { createCoordinateSystem } from '../../model/coordinate-system.ts'
import { createMessage, type Message } from '../../model/message.ts'
import { describePoint, describeUnit } from '../../model/message-params.ts'
import type { Tile } from '../../grid/coordinates.ts'
import type { BuildingChange, WallContext } from '../wall.ts'

export function describeChange(
  { map, rules, coordinateSystem }: WallContext,
  { replaced, building }: BuildingChange,
): Message {
  const { usesCells, convertTile } = coordinateSystem ?? createCoordinateSystem(rules, map)
  const describeTile = (tile: Tile): Message =>
    createMessage('wall.tile', { usesCells, point: describePoint(convertTile(tile)) })
  const describeAxis = (tileCount: number, direction: string): Message[] =>
    tileCount ? [createMessage('wall.offset', { count: Math.abs(tileCount), usesCells, direction })] : []
  const params = { unit: describeUnit(rules.units[building.type]), tile: describeTile((replaced ?? building).tile) }
  if (!replaced) return createMessage('wall.addFix', params)
  const [x, y] = [building.tile[0] - replaced.tile[0], building.tile[1] - replaced.tile[1]]
  const offset = [...describeAxis(x, x < 0 ? 'left' : 'right'), ...describeAxis(y, y < 0 ? 'up' : 'down')]
  return offset.length ? createMessage('wall.moveFix', { ...params, offset }) : createMessage('wall.raiseFix', params)
}
