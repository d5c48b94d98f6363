// The paths by which a player's scout, first attacks, drops and proxy builder left home.
import type { FrameRange } from '../economy/economy.ts'
import type { UnitSpan } from '../economy/unit-spans.ts'
import { getDistance, type Frame, type Pixel } from '../grid/coordinates.ts'
import type { Match } from '../model/match.ts'
import type { UnitType } from '../model/rules.ts'
import { hasTrait, isArmy } from '../model/unit-types.ts'
import { groupByFrequency } from '../profile/statistics.ts'
import { BASE_RADIUS_PIXELS, getNearestBaseDistances } from '../review/bases/base-ownership.ts'
import { findDrops, findTransportDrops } from '../review/movement/drops.ts'
import { findScouts } from '../review/movement/scouts.ts'
import { getSampleBefore, iterateSamples, SAMPLE_INTERVAL_SECONDS, secondsToFrames } from '../review/samples.ts'
import { isActive } from '../combat/damage.ts'
import { getUnitPosition, isAliveAtFrame, type Snapshot } from '../tracking/snapshot.ts'
import { compareByFrame } from '../tracking/timeline.ts'

export const APPROACH_KINDS = ['scout', 'proxy', 'attack', 'airAttack', 'drop'] as const
export type ApproachKind = (typeof APPROACH_KINDS)[number]

/** A game has at most one of each kind: the first. */
export interface Approach {
  readonly kind: ApproachKind
  /** The name of the unit's type; for a proxy, the building's. */
  readonly unit: string
  /** The time of arrival. */
  readonly seconds: number
  readonly path: readonly Pixel[]
}

type TypePredicate = (type: UnitType) => boolean

/** One unit alone at a base is a scout. */
const MIN_ATTACKER_COUNT = 2
/** A building that is started away from home after this is not part of an opening. */
const MAX_PROXY_SECONDS = 6 * 60
const MAX_TRACE_SECONDS = 150
/** A path starts where the unit was last this close to one of its player's town halls. */
const DEPARTURE_RADIUS_PIXELS = 256

/** Returns the path of `unit` from its last visit home up to `endFrame`. */
function tracePath(match: Match, unit: number, endFrame: Frame): Pixel[] {
  const { tracks } = match
  const path: Pixel[] = []
  const firstFrame = endFrame - secondsToFrames(match, MAX_TRACE_SECONDS)
  const stepFrames = secondsToFrames(match, SAMPLE_INTERVAL_SECONDS)
  for (let frame = endFrame; frame >= firstFrame && isAliveAtFrame(tracks, unit, frame); frame -= stepFrames) {
    const position = getUnitPosition(tracks, unit, frame)
    path.unshift(position)
    if (getNearestBaseDistances(match, tracks.owner[unit], position, frame).own <= DEPARTURE_RADIUS_PIXELS) break
  }
  return path
}

function createApproach(match: Match, kind: ApproachKind, sample: Snapshot, row: number): Approach {
  return {
    kind,
    unit: match.rules.units[sample.type[row]].name,
    seconds: sample.frame / match.rules.framesPerSecond,
    path: tracePath(match, sample.unit[row], sample.frame),
  }
}

function listActiveRows(match: Match, slot: number, sample: Snapshot, isIncluded: TypePredicate): number[] {
  const { owner, type, flags } = sample
  return [...owner.keys()].filter(
    (row) => owner[row] === slot && isActive(flags[row]) && isIncluded(match.rules.units[type[row]]),
  )
}

/** Returns the approach of the player's unit that is nearest to an event. */
function findNearestApproach(
  match: Match,
  slot: number,
  kind: ApproachKind,
  { frame, position }: { frame: Frame; position: Pixel },
  isIncluded: TypePredicate,
): Approach | undefined {
  const sample = getSampleBefore(match, frame + 1)
  const getRowDistance = (row: number): number => getDistance([sample.x[row], sample.y[row]], position)
  const row = listActiveRows(match, slot, sample, isIncluded)
    .sort((a, b) => getRowDistance(a) - getRowDistance(b))
    .at(0)
  return row === undefined ? undefined : createApproach(match, kind, sample, row)
}

/** Finds the first time that `MIN_ATTACKER_COUNT` armed units are at an enemy base, outside the frames of `drops`. */
function findFirstAttack(
  match: Match,
  slot: number,
  kind: 'attack' | 'airAttack',
  drops: readonly FrameRange[],
): Approach | undefined {
  const isAttacker: TypePredicate = (type) =>
    isArmy(type) && type.groundWeapon !== null && hasTrait(type, 'flyer') === (kind === 'airAttack')
  for (const sample of iterateSamples(match)) {
    if (drops.some(({ frame, endFrame }) => frame <= sample.frame && sample.frame <= endFrame)) continue
    const rows = listActiveRows(match, slot, sample, isAttacker).filter((row) => {
      const { own, enemy } = getNearestBaseDistances(match, slot, [sample.x[row], sample.y[row]], sample.frame)
      return enemy <= BASE_RADIUS_PIXELS && enemy < own
    })
    if (rows.length < MIN_ATTACKER_COUNT) continue
    const [[row]] = groupByFrequency(rows, (row) => sample.type[row])
    return createApproach(match, kind, sample, row)
  }
}

function findProxy(match: Match, slot: number, buildings: readonly UnitSpan[]): Approach | undefined {
  const building = buildings.toSorted(compareByFrame).at(0)
  if (!building || building.frame > secondsToFrames(match, MAX_PROXY_SECONDS)) return
  const { frame, position, type } = building
  // A Drone is already the building at `frame`.
  const builder = findNearestApproach(match, slot, 'proxy', { frame: frame - 1, position }, (type) =>
    hasTrait(type, 'worker'),
  )
  const seconds = frame / match.rules.framesPerSecond
  return { kind: 'proxy', unit: type.name, seconds, path: [...(builder?.path ?? []), position] }
}

/** `proxies` are the buildings that the player in `slot` started away from home. */
export function findApproaches(match: Match, slot: number, proxies: readonly UnitSpan[]): Approach[] {
  const scout = findScouts(match).find(({ player }) => player === slot)
  const firstDrop = findTransportDrops(match, slot).at(0)
  // A drop's moment starts shortly before the unloading.
  const landing = firstDrop && { ...firstDrop, frame: firstDrop.frame + secondsToFrames(match, 3) }
  // Dropped units that stay in the base did not walk there.
  const dropRanges = findDrops(match, slot).map(({ frame, endFrame }) => ({
    frame,
    endFrame: endFrame + secondsToFrames(match, 30),
  }))
  return [
    scout && findNearestApproach(match, slot, 'scout', scout, ({ speed }) => speed > 0),
    findProxy(match, slot, proxies),
    findFirstAttack(match, slot, 'attack', dropRanges),
    findFirstAttack(match, slot, 'airAttack', []),
    landing &&
      findNearestApproach(
        match,
        slot,
        'drop',
        landing,
        (type) => hasTrait(type, 'transport') && hasTrait(type, 'flyer'),
      ),
  ].flatMap((approach) => approach || [])
}
