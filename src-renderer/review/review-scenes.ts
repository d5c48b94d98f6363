// Converts the parts of a review to what the map shows for each.
import type {
  FindingMark,
  Frame,
  Message,
  Pixel,
  ScoutingItem,
  ScoutingRoute,
  UnitType,
} from '../../src-preload/contract/index.ts'
import type { GameSession } from '../session/game-session.svelte.ts'

/** A time range and its drawing. A `Finding` is one. */
export interface ReviewScene {
  readonly frame: Frame
  readonly endFrame: Frame
  readonly marks: readonly FindingMark[]
}

/** Returns the unit type that travels the paths of `scene`, if it has any. */
export function findPathUnit({ rules }: GameSession, { marks }: ReviewScene): UnitType | undefined {
  const id = marks.find((mark) => mark.shape === 'path')?.unit
  return id === undefined ? undefined : rules.units[id]
}

const EVENT_RADIUS_PIXELS = 260
const BUILDING_RADIUS_PIXELS = 128

export const createEventScene = (
  frame: Frame,
  endFrame: Frame,
  center: Pixel | null,
  label: Message,
  role: FindingMark['role'] = 'problem',
): ReviewScene => ({
  frame,
  endFrame,
  marks: center ? [{ shape: 'circle', role, center, radius: EVENT_RADIUS_PIXELS, label }] : [],
})

export function createScoutingScene(
  { rules }: GameSession,
  item: ScoutingItem,
  route: ScoutingRoute | null,
): ReviewScene {
  const marks: FindingMark[] = [
    { shape: 'circle', role: 'problem', center: item.position, radius: BUILDING_RADIUS_PIXELS, label: item.name },
  ]
  if (!route) return { frame: item.frame, endFrame: item.deadlineFrame, marks }
  const label: Message = { code: 'mark.scout', params: { unit: { unit: rules.units[route.unit].label } } }
  marks.push({ shape: 'path', role: 'advice', waypoints: route.waypoints, unit: route.unit, label })
  return { frame: route.departureFrame, endFrame: item.deadlineFrame, marks }
}
