import type { Pixel } from '../../grid/coordinates.ts'
import type { Message } from '../../model/message.ts'
import type { FindingMark } from '../finding.ts'

export const createCircleMark = (
  role: FindingMark['role'],
  center: Pixel,
  radius: number,
  label: Message,
): FindingMark => ({ shape: 'circle', role, center, radius, label })

export const createPathMark = (
  role: FindingMark['role'],
  waypoints: readonly Pixel[],
  unit: number | undefined,
  label: Message,
): FindingMark => ({ shape: 'path', role, waypoints, unit, label })
