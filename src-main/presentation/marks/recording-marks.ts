// What a bot believed and planned, drawn over the replay's own units.
import type { Pixel } from '../../analysis/grid/coordinates.ts'
import { createMessage } from '../../analysis/model/message.ts'
import type { UnitType } from '../../analysis/model/rules.ts'
import { hasTrait } from '../../analysis/model/unit-types.ts'
import { createText, type Shape } from '../display-list/shapes.ts'
import { isOnScreen, type Viewport } from '../display-list/viewport.ts'
import { formatMessage } from '../messages/format-message.ts'
import { createRouteMarks, ROUTE_COLORS } from './route-marks.ts'
import { getMarkerRadius } from './unit-marks.ts'

export const BELIEF_COLORS = { visible: '#ffffff', remembered: '#ff9f43' }

export interface BelievedEnemy {
  readonly type: UnitType
  readonly position: Pixel
  /** 0 while the enemy is visible. */
  readonly ageSeconds: number
}

/** Labels are at least this far apart on the screen, on each axis. */
const [LABEL_WIDTH, LABEL_HEIGHT] = [130, 22]
const RING_GAP = 3

export const getPlanColor = (method: string): string =>
  method === 'planRetreat' || method === 'findSafePosition'
    ? ROUTE_COLORS.wait
    : method === 'findAttackPosition'
      ? ROUTE_COLORS.other
      : ROUTE_COLORS.safe

/** Rings each enemy. A remembered one that has a weapon is labeled with its age, where there is room. */
export function createBeliefMarks(viewport: Viewport, enemies: readonly BelievedEnemy[]): Shape[] {
  const [rings, labels]: Shape[][] = [[], []]
  const labelPositions: Pixel[] = []
  for (const { type, position, ageSeconds } of enemies) {
    const point = viewport.projectPoint(position)
    const scale = point[2]
    if (!isOnScreen(viewport, point, LABEL_WIDTH)) continue
    const stroke = ageSeconds > 0 ? { color: BELIEF_COLORS.remembered, dash: [3, 3] } : { color: BELIEF_COLORS.visible }
    const radius = getMarkerRadius(type, scale) + RING_GAP
    rings.push({ kind: 'disc', position, radius, stroke: { ...stroke, width: 1.5, hasCasing: false } })
    const isNearLabel = ([x, y]: Pixel): boolean =>
      Math.abs(x - position[0]) * scale < LABEL_WIDTH && Math.abs(y - position[1]) * scale < LABEL_HEIGHT
    const isArmed = (type.groundWeapon ?? type.airWeapon) !== null && !hasTrait(type, 'worker')
    if (ageSeconds === 0 || !isArmed || labelPositions.some(isNearLabel)) continue
    labelPositions.push(position)
    const message = createMessage('recording.age', { unit: { unit: type.label }, seconds: Math.ceil(ageSeconds) })
    labels.push(
      createText(position, formatMessage(message), { color: BELIEF_COLORS.remembered, size: 11, offsetY: radius + 8 }),
    )
  }
  return [...rings, ...labels]
}

export const createPlanMarks = (method: string, paths: readonly (readonly Pixel[])[], isDashed: boolean): Shape[] =>
  paths.flatMap((waypoints) => createRouteMarks({ waypoints }, getPlanColor(method), isDashed))
