import type { UnitType } from '../../../../model/rules.ts'
import { hasTrait } from '../../../../model/unit-types.ts'
import type { Frame, Pixel } from '../../../../grid/coordinates.ts'
import type { EvidenceNote } from '../../../../tracking/evidence.ts'
import type { PositionObservation, UnitForm, Order } from '../../../../tracking/movement/movement-spec.ts'
import { findIndexAfter } from '../../../../tracking/timeline.ts'
import { CLOAKED, COMPLETED, FLYING, NEVER } from '../../../../tracking/unit-tracks.ts'
import { getLastObservedFrame, type CommandLog, type TaggedUnit } from '../commands/command-log.ts'
import type { Message } from '../../../../model/message.ts'

/** The typical time from the allocation of a larva's unit index until it becomes an egg. */
export const TYPICAL_LARVA_AGE_FRAMES = 200

/** The estimated history of one unit or building. The estimator's stages fill it in. */
export interface UnitLifecycle {
  readonly slot: number
  /** Null for a unit that no command names. */
  readonly taggedUnit: TaggedUnit | null
  /** The building that produced it, the worker that built it, or the other unit from its egg. */
  producer: TaggedUnit | null
  /** The probability that it was created, and the probability that its type is correct given that it was. */
  readonly creationProbability: number
  readonly typeProbability: number
  /** Its initial position. */
  position: Pixel
  /** Sorted by frame. */
  readonly forms: UnitForm[]
  readonly observations: PositionObservation[]
  readonly orders: Order[]
  readonly notes: EvidenceNote[]
  /** Bounds on its death: it is alive at `aliveUntilFrame` and no longer exists at `deadByFrame`. */
  aliveUntilFrame: Frame
  deadByFrame: Frame
  /** Whether `deadByFrame` is exact, as after a merge or a cancellation. */
  isEndKnown: boolean
  /** Its survival probability at sampled frames after `aliveUntilFrame`. */
  survivalCurve: { readonly frame: Frame; readonly probability: number }[]
  deathFrame: Frame
}

type LifecycleOptions = Pick<UnitLifecycle, 'slot' | 'position' | 'forms'> & Partial<UnitLifecycle>

// Forms and orders are read millions of times. Giving them all the same fields in the same order keeps those reads
// monomorphic.
const copyForm = (frame: Frame, { type, flags, isImmobile, position }: UnitForm): UnitForm => ({
  frame,
  type,
  flags,
  isImmobile,
  position,
})

/**
 * Creates a lifecycle. `aliveUntilFrame` is the unit's last observation, or a later use of a selection whose other
 * members' indexes had all been reused.
 */
export function createLifecycle({
  slot,
  position,
  forms,
  taggedUnit = null,
  producer = null,
  creationProbability = 1,
  typeProbability = 1,
  notes = [],
}: LifecycleOptions): UnitLifecycle {
  let aliveUntilFrame = taggedUnit ? getLastObservedFrame(taggedUnit) : forms[0].frame
  for (const { members, lastUsedFrame } of taggedUnit?.selections ?? []) {
    const isOnlySurvivor =
      lastUsedFrame > aliveUntilFrame &&
      members.every(
        (member) => member === taggedUnit || (member.nextHolder && member.nextHolder.observedFrames[0] < lastUsedFrame),
      )
    if (isOnlySurvivor) aliveUntilFrame = Math.min(lastUsedFrame, taggedUnit?.nextHolder?.observedFrames[0] ?? NEVER)
  }
  const [deadByFrame, deathFrame] = [NEVER, NEVER]
  // prettier-ignore
  return { slot, taggedUnit, producer, creationProbability, typeProbability, position, forms: forms.map((form) => copyForm(form.frame, form)), observations: [], orders: [], notes, aliveUntilFrame, deadByFrame, isEndKnown: false, survivalCurve: [], deathFrame }
}

export function createCompletedForm(type: UnitType, frame: Frame): UnitForm {
  return {
    frame,
    type,
    flags: COMPLETED | (hasTrait(type, 'flyer') ? FLYING : 0) | (hasTrait(type, 'cloaked') ? CLOAKED : 0),
  }
}

/** By race, the frames that construction takes in addition to `buildFrames`. */
const EXTRA_BUILD_FRAMES = { Terran: 0, Protoss: 72, Zerg: 12 }

export function createConstructionForms(type: UnitType, frame: Frame, position: Pixel): UnitForm[] {
  return [
    { frame, type, flags: 0, position },
    createCompletedForm(type, frame + type.buildFrames + EXTRA_BUILD_FRAMES[type.race ?? 'Terran']),
  ]
}

export const getFormAtFrame = ({ forms }: UnitLifecycle, frame: Frame): UnitForm =>
  forms[Math.max(0, findIndexAfter(forms, frame) - 1)]
export const getLastForm = ({ forms }: UnitLifecycle): UnitForm => forms[forms.length - 1]
export const getCompletionFrame = ({ forms }: UnitLifecycle): Frame =>
  (forms.find(({ flags }) => flags & COMPLETED) ?? forms[0]).frame

/**
 * Appends `forms`, first removing existing forms (except the initial one) at or after `forms[0].frame`. Frames stay
 * strictly increasing.
 */
export function appendForms(lifecycle: UnitLifecycle, ...forms: UnitForm[]): void {
  while (lifecycle.forms.length > 1 && getLastForm(lifecycle).frame >= forms[0].frame) lifecycle.forms.pop()
  for (const form of forms) lifecycle.forms.push(copyForm(Math.max(form.frame, getLastForm(lifecycle).frame + 1), form))
}

export function addOrder(lifecycle: UnitLifecycle, options: Pick<Order, 'frame' | 'kind'> & Partial<Order>): void {
  const { frame, kind, x = 0, y = 0, target, queued = false, range } = options
  lifecycle.orders.push({ frame, kind, x, y, target, queued, range })
}

/** Returns the index of a tagged unit's lifecycle, or undefined if it has none. */
export type LifecycleIndexLookup = (taggedUnit: TaggedUnit | null | undefined) => number | undefined

export function createLifecycleIndexLookup(
  { taggedUnits }: CommandLog,
  lifecycles: readonly UnitLifecycle[],
): LifecycleIndexLookup {
  const indexes = new Array<number | undefined>(taggedUnits.length).fill(undefined)
  lifecycles.forEach(({ taggedUnit }, index) => taggedUnit && (indexes[taggedUnit.id] = index))
  return (taggedUnit) => (taggedUnit ? indexes[taggedUnit.id] : undefined)
}

/**
 * Returns a building's last ground position at or before `frame`, falling back to its first one and then to its initial
 * position.
 */
export const getBuildingPosition = (lifecycle: UnitLifecycle, frame: Frame): Pixel =>
  lifecycle.forms.findLast((form) => form.position && form.frame <= frame)?.position ??
  lifecycle.forms.find(({ position }) => position)?.position ??
  lifecycle.position

/**
 * Records that the unit ended exactly at `frame`, with `message` as evidence. Does nothing if `frame` is at or after
 * `deadByFrame`.
 */
export function endLifecycle(lifecycle: UnitLifecycle, frame: Frame, message: Message): void {
  if (frame >= lifecycle.deadByFrame) return
  lifecycle.deadByFrame = lifecycle.aliveUntilFrame = frame
  lifecycle.isEndKnown = true
  lifecycle.notes.push({ frame, message })
}
