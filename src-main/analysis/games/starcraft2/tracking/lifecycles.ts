// Unit lifecycles from tracker events: birth, type and owner changes, position samples, and death.
import type { UnitType } from '../../../model/rules.ts'
import { getBuildingCenter, hasTrait } from '../../../model/unit-types.ts'
import { TILE_SIZE, type Frame, type Pixel } from '../../../grid/coordinates.ts'
import { createInputError } from '../../../input-error.ts'
import type { PositionObservation, Order } from '../../../tracking/movement/movement-spec.ts'
import { findLatestEvent } from '../../../tracking/timeline.ts'
import { NEVER } from '../../../tracking/unit-tracks.ts'
import { LIMITS } from '../limits.ts'
import { getTopLeftTile } from '../map/neutrals.ts'
import type { Replay } from '../replay/replay.ts'
import { getPositionStep, RECYCLE_BITS, type CellPosition, type TrackerEvent } from '../replay/tracker-events.ts'
import { findTypeByName, getStarCraft2Rules } from '../rules.ts'
import { createMessage, type Message } from '../../../model/message.ts'

export interface UnitState {
  readonly frame: Frame
  readonly type: UnitType
  readonly isCompleted: boolean
  /** The position at which a building lands or roots. */
  position?: Pixel
}

/** A position observation with a user-facing description of its source. */
interface Observation extends PositionObservation {
  readonly message: Message
}

export interface UnitLifecycle {
  readonly tag: number
  birthPosition: Pixel
  readonly creator: UnitLifecycle | undefined
  /** `owners` and `states` are non-empty and sorted by frame. */
  readonly owners: { readonly frame: Frame; readonly slot: number }[]
  readonly states: UnitState[]
  deathFrame: Frame
  deathPosition?: Pixel
  killer?: UnitLifecycle
  /** Set if the unit ends by morphing or merging into another. */
  isMerged?: true
  /** `observations` and `orders` are unsorted while they are being collected. */
  readonly observations: Observation[]
  readonly orders: Order[]
  /** The intervals in which the unit stands still to construct a building, or is a drone inside an unfinished one. */
  readonly constructionIntervals: (readonly [from: Frame, to: Frame])[]
}

type BirthEvent = TrackerEvent & { kind: 'born' | 'begun' }

export const getBirthFrame = (lifecycle: UnitLifecycle): Frame => lifecycle.states[0].frame
export const getInitialType = (lifecycle: UnitLifecycle): UnitType => lifecycle.states[0].type
export const isAlive = (lifecycle: UnitLifecycle, frame: Frame): boolean =>
  getBirthFrame(lifecycle) <= frame && frame < lifecycle.deathFrame

export const getUnitState = ({ states }: UnitLifecycle, frame: Frame): UnitState =>
  findLatestEvent(states, frame) ?? states[0]
export const getOwnerSlot = ({ owners }: UnitLifecycle, frame: Frame): number =>
  (findLatestEvent(owners, frame) ?? owners[0]).slot

/** Returns the maximum error of a recorded position due to rounding, in pixels. */
export const getPositionTolerance = ({ build }: Replay): number => 0.75 * TILE_SIZE * getPositionStep(build)

/** Returns the center, in pixels, of the square that a rounded position represents. */
function toPixelPosition({ build, width, height }: Replay, { x, y }: CellPosition): Pixel {
  const halfStep = getPositionStep(build) / 2
  return [Math.min(x + halfStep, width - 0.5) * TILE_SIZE, Math.max(height - y - halfStep, 0.5) * TILE_SIZE]
}

/** Returns the lifecycles, by tag, of the units that belong to `slots` and have a known type. */
export function readLifecycles(replay: Replay, slots: ReadonlySet<number>): Map<number, UnitLifecycle> {
  const lifecycles = new Map<number, UnitLifecycle>()
  const lifecyclesByIndex = new Map<number, UnitLifecycle | undefined>()
  const tolerance = getPositionTolerance(replay)
  const rules = getStarCraft2Rules(replay)
  // An Infested Terran is born as an untracked egg, so its lifecycle starts at its type change.
  const untrackedBirthsByTag = new Map<number, BirthEvent>()

  function createLifecycle(event: BirthEvent): UnitLifecycle | undefined {
    const { loop: frame, tag } = event
    const type = findTypeByName(event.name, rules)
    if (!type) untrackedBirthsByTag.set(tag, event)
    if (!type?.race || !slots.has(event.player) || lifecycles.has(tag)) return undefined
    if (lifecycles.size === LIMITS.units) throw createInputError('starcraft2.tooManyUnits', { limit: LIMITS.units })
    const approximatePosition = toPixelPosition(replay, event)
    const gridPosition = getBuildingCenter(type, getTopLeftTile(type, event, replay.height))
    const isOnMap =
      gridPosition[0] < replay.width * TILE_SIZE && gridPosition[1] > 0 && gridPosition[1] < replay.height * TILE_SIZE
    const lifecycle: UnitLifecycle = {
      tag,
      birthPosition:
        hasTrait(type, 'building') && getPositionStep(replay.build) === 1 && isOnMap
          ? gridPosition
          : approximatePosition,
      creator: lifecycles.get(event.creator),
      owners: [{ frame, slot: event.player }],
      states: [{ frame, type, isCompleted: event.kind === 'born' }],
      deathFrame: NEVER,
      observations: [],
      orders: [],
      constructionIntervals: [],
    }
    lifecycles.set(tag, lifecycle)
    return lifecycle
  }

  for (const event of replay.tracker) {
    const frame = event.loop
    if (event.kind === 'born' || event.kind === 'begun')
      lifecyclesByIndex.set(event.tag >>> RECYCLE_BITS, createLifecycle(event))
    const untrackedBirth = event.kind === 'type' && !lifecycles.has(event.tag) && untrackedBirthsByTag.get(event.tag)
    if (untrackedBirth) {
      const birth = { ...untrackedBirth, loop: frame, name: event.name }
      lifecyclesByIndex.set(event.tag >>> RECYCLE_BITS, createLifecycle(birth))
      continue
    }
    if (event.kind === 'positions') {
      for (const unit of event.units) {
        const [x, y] = toPixelPosition(replay, unit)
        lifecyclesByIndex.get(unit.index)?.observations.push({
          frame,
          x,
          y,
          tolerancePixels: tolerance,
          message: createMessage('evidence.recordedInFight'),
        })
      }
    }
    const lifecycle = 'tag' in event ? lifecycles.get(event.tag) : undefined
    if (!lifecycle || lifecycle.deathFrame !== NEVER) continue
    const { type, isCompleted } = lifecycle.states[lifecycle.states.length - 1]
    if (event.kind === 'done') lifecycle.states.push({ frame, type, isCompleted: true })
    if (event.kind === 'type')
      lifecycle.states.push({ frame, type: findTypeByName(event.name, rules) ?? type, isCompleted })
    // A changeling's disguise is recorded as an owner change to the player whom it imitates.
    if (event.kind === 'owner' && slots.has(event.player) && !type.name.startsWith('CHANGELING'))
      lifecycle.owners.push({ frame, slot: event.player })
    if (event.kind === 'died') {
      lifecycle.deathFrame = frame
      lifecycle.deathPosition = toPixelPosition(replay, event)
      lifecycle.killer = lifecycles.get(event.killer)
    }
  }
  return lifecycles
}
