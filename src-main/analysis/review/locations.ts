import { toClockHour } from '../grid/clock-hour.ts'
import { getPlayableExtent } from '../model/map-extent.ts'
import type { Match } from '../model/match.ts'
import type { Player } from '../model/replay-info.ts'
import { getCellCenter, getDistance, TILE_SIZE, type Frame, type Pixel } from '../grid/coordinates.ts'
import { findNearestArea } from '../terrain/nearest-area.ts'
import type { Base, StartLayout } from '../terrain/terrain.ts'
import { createMessage, type Message } from '../model/message.ts'
import { getActiveBaseOwnerships, getBaseOwnerships } from './bases/base-ownership.ts'
import { getPlayerName } from './describe-units.ts'

export interface LocationDescription {
  readonly preposition: 'in' | 'at' | 'outside' | 'near'
  /** The name in players' terms, such as `Flash's natural` or `the middle`. */
  readonly name: Message
  /** `name` with its preposition, such as `at Flash's natural`. */
  readonly phrase: Message
  /** The slot of the player who owns the named base or ramp. */
  readonly ownerSlot: number | null
}

/** Distances from a town hall within which a point is described as "at" and as "outside" that base. */
const AT_BASE_RADIUS_PIXELS = 448
const OUTSIDE_BASE_RADIUS_PIXELS = 800
const AT_RAMP_RADIUS_PIXELS = 160
/** The radius of "the middle", as a fraction of the distance from the map's center to its edge. */
const MIDDLE_RADIUS_FRACTION = 0.45

export function findStartLayout({ terrain }: Match, { start }: Player): StartLayout | undefined {
  return terrain.starts.find(({ main }) => start && getDistance(terrain.bases[main].position, start) <= 4 * TILE_SIZE)
}

/** Returns the direction of `point` from the map's center as an hour from 1 to 12; null in the middle of the map. */
function getClockHour({ terrain: { map } }: Match, point: Pixel): number | null {
  const [min, max] = getPlayableExtent(map)
  const [x, y] = point.map((coordinate, axis) => (2 * (coordinate - min[axis])) / (max[axis] - min[axis]) - 1)
  if (Math.hypot(x, y) < MIDDLE_RADIUS_FRACTION) return null
  return toClockHour(x, y)
}

/** Describes the direction of `point` from the map's center: `3 o'clock`, or `the middle`. */
export function describeClockPosition(match: Match, point: Pixel): Message {
  const hour = getClockHour(match, point)
  return hour ? createMessage('location.clockPosition', { hour }) : createMessage('location.middle')
}

/**
 * Describes a base's clock position, as `inner 3 o'clock` if another expansion at the same clock position is farther
 * from the center. Returns null in the middle of the map.
 */
export function describeBaseClockPosition(match: Match, { position }: Base): Message | null {
  const { bases, starts, map } = match.terrain
  const hour = getClockHour(match, position)
  if (!hour) return null
  const [min, max] = getPlayableExtent(map)
  const getDistanceFromCenter = (point: Pixel): number =>
    getDistance(point, [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2])
  const isInner = bases.some(
    (otherBase) =>
      getClockHour(match, otherBase.position) === hour &&
      getDistanceFromCenter(otherBase.position) > getDistanceFromCenter(position) &&
      !starts.some(({ main, natural }) => otherBase.id === main || otherBase.id === natural),
  )
  return createMessage(isInner ? 'location.innerClockPosition' : 'location.clockPosition', { hour })
}

/** Returns the first base that `player` takes other than their main and natural. */
function findThirdBase(match: Match, player: Player): Base | undefined {
  const layout = findStartLayout(match, player)
  return getBaseOwnerships(match).find(
    ({ player: slot, base }) => slot === player.slot && base.id !== layout?.main && base.id !== layout?.natural,
  )?.base
}

interface NamedBase {
  readonly base: Base
  readonly ownerSlot: number
  readonly name: Message
}

function describeExpansion(match: Match, base: Base): Message {
  const clockPosition = describeBaseClockPosition(match, base)
  return clockPosition
    ? createMessage('location.baseAtClockPosition', { clockPosition })
    : createMessage('location.centreBase')
}

const createLocation = (
  preposition: LocationDescription['preposition'],
  name: Message,
  ownerSlot: number | null,
): LocationDescription => ({
  preposition,
  name,
  phrase: createMessage('location.withPreposition', { preposition, name }),
  ownerSlot,
})

/** Returns the bases owned at `frame`, plus every player's main and natural whether owned or not. */
function getNamedBases(match: Match, frame: Frame): NamedBase[] {
  const { terrain, players } = match
  const namedBases = new Map<Base, NamedBase>()
  const ownerships = getActiveBaseOwnerships(match, frame)
  for (const player of players.filter(({ observer }) => !observer)) {
    const ownerSlot = player.slot
    const layout = findStartLayout(match, player)
    const third = findThirdBase(match, player)
    const ownedBases = ownerships.filter((ownership) => ownership.player === ownerSlot).map(({ base }) => base)
    const startBases = [layout?.main, layout?.natural].flatMap((id) => terrain.bases[id ?? -1] ?? [])
    for (const base of startBases)
      if (!namedBases.has(base))
        namedBases.set(base, {
          base,
          ownerSlot,
          name: createMessage(base === startBases[0] ? 'location.main' : 'location.natural'),
        })
    for (const base of ownedBases.filter((base) => !startBases.includes(base))) {
      const isThird = base === third && ownedBases.length >= 3
      namedBases.set(base, {
        base,
        ownerSlot,
        name: isThird ? createMessage('location.third') : describeExpansion(match, base),
      })
    }
  }
  return [...namedBases.values()]
}

/**
 * Describes `point` relative to the nearest ramp or base, or else by clock position. Bases of `subjectSlot` are called
 * `their` instead of by the player's name.
 */
export function describeLocation(match: Match, point: Pixel, frame: Frame, subjectSlot?: number): LocationDescription {
  const { terrain, players } = match
  const createOwnedLocation = (
    preposition: LocationDescription['preposition'],
    ownerSlot: number,
    place: Message,
  ): LocationDescription =>
    createLocation(
      preposition,
      ownerSlot === subjectSlot
        ? createMessage('location.ownPlace', { place })
        : createMessage('location.playerPlace', { player: getPlayerName(match, ownerSlot), place }),
      ownerSlot,
    )
  for (const player of players) {
    const choke = player.observer ? undefined : terrain.chokes[findStartLayout(match, player)?.mainChoke ?? -1]
    if (choke?.ramp && getDistance(getCellCenter(choke.center), point) <= AT_RAMP_RADIUS_PIXELS)
      return createOwnedLocation('at', player.slot, createMessage('location.ramp'))
  }

  const area = findNearestArea(terrain, point)?.id
  const basesByDistance = getNamedBases(match, frame)
    .map((namedBase) => ({
      ...namedBase,
      distance: getDistance(namedBase.base.position, point),
      isMain: namedBase.name.code === 'location.main',
    }))
    .sort((a, b) => a.distance - b.distance)
  const containingBase =
    basesByDistance.find(
      ({ base, distance, isMain }) =>
        base.area === area && distance <= (isMain ? 2 * OUTSIDE_BASE_RADIUS_PIXELS : AT_BASE_RADIUS_PIXELS),
    ) ?? basesByDistance.find(({ distance }) => distance <= AT_BASE_RADIUS_PIXELS)
  if (containingBase)
    return createOwnedLocation(containingBase.isMain ? 'in' : 'at', containingBase.ownerSlot, containingBase.name)
  if (basesByDistance.length > 0 && basesByDistance[0].distance <= OUTSIDE_BASE_RADIUS_PIXELS)
    return createOwnedLocation('outside', basesByDistance[0].ownerSlot, basesByDistance[0].name)
  return createLocation(getClockHour(match, point) ? 'near' : 'in', describeClockPosition(match, point), null)
}
