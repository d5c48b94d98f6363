import type { Frame, Pixel } from '../../analysis/grid/coordinates.ts'
import type { UnitType } from '../../analysis/model/rules.ts'
import { MELEE_RANGE_PIXELS } from '../../analysis/combat/damage.ts'
import { FLYING } from '../../analysis/tracking/unit-tracks.ts'
import { getTeamColor } from '../display-list/colors.ts'
import type { ScreenSegment, Shape, Sprite } from '../display-list/shapes.ts'
import { isOnScreen, type Viewport } from '../display-list/viewport.ts'
import { getDisplaySize, getElevation, MIN_ICON_SCALE, type UnitMarker } from './unit-marks.ts'

export interface Attack {
  readonly attacker: UnitMarker
  readonly target: UnitMarker
  /** Any number that is constant for the attacker. It staggers the shots of an army. */
  readonly seed: number
}

export interface EventMarker {
  readonly kind: 'death' | 'unload'
  readonly type: UnitType
  readonly position: Pixel
  readonly color: string
  readonly ageSeconds: number
}

const MUZZLE_HEIGHT_PIXELS = 14
const SHOT_FLIGHT_FRAMES = 10
const IMPACT_FRAMES = 3
const TRACER_LENGTH_FRACTION = 0.3
const MIN_HEAVY_SHOT_DAMAGE = 30
const SHOT_COLOR = '#fff3b8'
const EXPLOSION_SECONDS = 0.8
export const DEATH_MARK_SECONDS = 12
const UNLOAD_MARK_SECONDS = 3

/**
 * Marks each attack with a faint line in the attacker's color, along which a tracer flies once per cooldown. Without
 * `isAnimated`, only the lines are drawn.
 */
export function createShotMarks(
  viewport: Viewport,
  attacks: readonly Attack[],
  frame: Frame,
  isAnimated: boolean,
): Shape[] {
  const linesByColor = new Map<string, ScreenSegment[]>()
  const [lightTracers, heavyTracers, sparks]: ScreenSegment[][] = [[], [], []]
  for (const { attacker, target, seed } of attacks) {
    const from = viewport.projectPoint(attacker.position, getElevation(attacker) + MUZZLE_HEIGHT_PIXELS)
    const [toX, toY, scale] = viewport.projectPoint(target.position, getElevation(target) + MUZZLE_HEIGHT_PIXELS)
    const { groundWeapon, airWeapon } = attacker.type
    const weapon = (target.flags & FLYING ? airWeapon : groundWeapon) ?? airWeapon ?? groundWeapon
    if (!weapon || scale < MIN_ICON_SCALE || !isOnScreen(viewport, from, 400)) continue
    const [fromX, fromY] = from
    const isRanged = weapon.maxRange > MELEE_RANGE_PIXELS
    linesByColor.getOrInsert(attacker.color, []).push([fromX, fromY, toX, toY])
    if (!isAnimated) continue

    const cycleFrame = (frame + 7 * seed) % Math.max(weapon.cooldown, SHOT_FLIGHT_FRAMES + IMPACT_FRAMES)
    if (cycleFrame < SHOT_FLIGHT_FRAMES && isRanged) {
      const head = (cycleFrame + 1) / SHOT_FLIGHT_FRAMES
      const tail = Math.max(0, head - TRACER_LENGTH_FRACTION)
      const [dx, dy] = [toX - fromX, toY - fromY]
      const tracers = weapon.damage * weapon.hits >= MIN_HEAVY_SHOT_DAMAGE ? heavyTracers : lightTracers
      tracers.push([fromX + tail * dx, fromY + tail * dy, fromX + head * dx, fromY + head * dy])
    } else if (cycleFrame >= SHOT_FLIGHT_FRAMES && cycleFrame < SHOT_FLIGHT_FRAMES + IMPACT_FRAMES) {
      const size = (4 + Math.sqrt(weapon.damage)) * scale
      sparks.push([toX - size, toY, toX + size, toY], [toX, toY - size, toX, toY + size])
    }
  }
  const style = { kind: 'screenSegments', hasCasing: false } as const
  return [
    ...[...linesByColor].map(([color, segments]) => ({
      ...style,
      segments,
      color: getTeamColor(color),
      width: 1.2,
      alpha: 0.55,
    })),
    { ...style, segments: [...lightTracers, ...sparks], color: SHOT_COLOR, width: 1.6 },
    { ...style, segments: heavyTracers, color: SHOT_COLOR, width: 3.2 },
  ]
}

export const createCrossSprite = (color: string, size: number): Sprite => ({
  key: `cross ${color}${size}`,
  halfSize: size + 4,
  createShapes: () => [
    {
      kind: 'screenPath',
      origin: [0, 0],
      data: `M${-size} ${-size}L${size} ${size}M${size} ${-size}L${-size} ${size}`,
      stroke: { color: getTeamColor(color), width: size / 2 },
    },
  ],
})

export const createDeathMark = (
  { type, position, color }: Omit<EventMarker, 'kind' | 'ageSeconds'>,
  scale: number,
  alpha = 1,
): Shape => ({
  kind: 'sprite',
  position,
  sprite: createCrossSprite(color, Math.min(8, Math.max(3, Math.round(0.17 * getDisplaySize(type) * scale)))),
  alpha,
})

/** Marks a death with an explosion and then a fading cross, and an unloaded unit with a spreading ring. */
export function createEventMarks(viewport: Viewport, events: readonly EventMarker[], isAnimated: boolean): Shape[] {
  return events.flatMap((event): Shape[] => {
    const { kind, type, position, color, ageSeconds } = event
    const point = viewport.projectPoint(position)
    if (ageSeconds >= DEATH_MARK_SECONDS || !isOnScreen(viewport, point, 60)) return []
    const size = getDisplaySize(type)
    if (kind === 'unload') {
      const phase = Math.min(1, ageSeconds / UNLOAD_MARK_SECONDS)
      const circles = [{ center: position, radius: size * (isAnimated ? 0.6 + phase : 1) }]
      return [{ kind: 'circles', circles, stroke: { color: getTeamColor(color), alpha: 1 - phase } }]
    }
    const cross = createDeathMark(event, point[2], Math.min(1, 3 * (1 - ageSeconds / DEATH_MARK_SECONDS)))
    if (!isAnimated || ageSeconds >= EXPLOSION_SECONDS) return [cross]
    const phase = ageSeconds / EXPLOSION_SECONDS
    const radius = Math.max(4, size * point[2] * (0.25 + 0.4 * Math.sqrt(phase)))
    const explosion = { kind: 'disc', position, elevation: MUZZLE_HEIGHT_PIXELS } as const
    return [
      cross,
      { ...explosion, radius, fill: `rgb(255 140 40 / ${0.75 * (1 - phase)})` },
      { ...explosion, radius: 0.6 * radius * (1 - phase), fill: SHOT_COLOR },
    ]
  })
}
