import { hasTrait } from '../../../model/unit-types.ts'
import type { Frame } from '../../../grid/coordinates.ts'
import type { EvidenceNote } from '../../../tracking/evidence.ts'
import { createKeyframes } from '../../../tracking/movement/create-keyframes.ts'
import type { MovementResult } from '../../../tracking/movement/simulate-movement.ts'
import type { MovementSpec, OrderKind } from '../../../tracking/movement/movement-spec.ts'
import type { Track } from '../../../tracking/pack-tracks.ts'
import { createMessage, type Message } from '../../../model/message.ts'
import { getBirthFrame, getUnitState, type UnitLifecycle } from './lifecycles.ts'
import { listObservedFrames } from './observations.ts'
import { getObservationGap, getPositionRadius, getRadiusClass, listRadiusKeyFrames } from './position-radius.ts'

/** A track with its evidence notes. */
export interface AnnotatedTrack extends Track {
  readonly notes: readonly EvidenceNote[]
  /** Whether the track ends in a merge or an owner change rather than a death. */
  readonly endsAlive: boolean
}

/** The confidence of a position far from any observation, with and without the owner's commands. */
const MIN_CONFIDENCE = { withCommands: 0.75, withoutCommands: 0.45 }
/** The time constant of the exponential decay of confidence around an observation. */
const CONFIDENCE_DECAY_FRAMES = 240
/** The minimum interval between evidence notes for orders. */
const MIN_NOTE_INTERVAL_FRAMES = 112
const ORDER_MESSAGES: Readonly<Partial<Record<OrderKind, Message>>> = {
  move: createMessage('evidence.moveOrdered'),
  attackMove: createMessage('evidence.attackMoveOrdered'),
  attack: createMessage('evidence.attackOrdered'),
  patrol: createMessage('evidence.patrolOrdered'),
  board: createMessage('evidence.boardOrdered'),
  unload: createMessage('evidence.unloadHereOrdered'),
}

function buildEvidenceNotes(lifecycle: UnitLifecycle, { orders, x, y }: MovementSpec): EvidenceNote[] {
  const { frame, isCompleted } = lifecycle.states[0]
  const notes: EvidenceNote[] = [
    { frame, x, y, message: isCompleted ? createMessage('evidence.appeared') : createMessage('evidence.begun') },
    ...lifecycle.observations,
  ]
  let lastNoteFrame = -Infinity
  for (const order of orders) {
    const message = ORDER_MESSAGES[order.kind]
    if (!message || order.frame - lastNoteFrame < MIN_NOTE_INTERVAL_FRAMES) continue
    notes.push({ ...order, message })
    lastNoteFrame = order.frame
  }
  return notes
}

function createConfidenceFunction(
  { forms, observations }: MovementSpec,
  minConfidence: number,
): (frame: Frame) => number {
  if (forms.every(({ type }) => type.speed === 0)) return () => 1
  const observedFrames = [forms[0].frame, ...observations.map(({ frame }) => frame), Infinity]
  let [observationIndex, formIndex] = [0, 0]
  // Callers pass non-decreasing frames, so both indexes only advance.
  return (frame) => {
    while (observedFrames[observationIndex + 1] <= frame) observationIndex++
    while (forms[formIndex + 1]?.frame <= frame) formIndex++
    if (hasTrait(forms[formIndex].type, 'building') && forms[formIndex].isImmobile) return 1
    return (
      minConfidence +
      (1 - minConfidence) *
        Math.exp(
          -Math.min(frame - observedFrames[observationIndex], observedFrames[observationIndex + 1] - frame) /
            CONFIDENCE_DECAY_FRAMES,
        )
    )
  }
}

/**
 * Builds one track per lifecycle, except that a morph continues its source's track and each owner change starts a new
 * track.
 */
export function buildAnnotatedTracks(
  lifecycles: readonly UnitLifecycle[],
  movers: readonly MovementSpec[],
  movements: readonly MovementResult[],
  morphSources: ReadonlyMap<UnitLifecycle, UnitLifecycle>,
  slotsWithCommands: ReadonlySet<number>,
): AnnotatedTrack[] {
  const tracksByLifecycle = new Map<UnitLifecycle, AnnotatedTrack[]>()
  lifecycles.forEach((lifecycle, index) => {
    const mover = movers[index]
    const hasCommands = slotsWithCommands.has(lifecycle.owners[0].slot)
    const minConfidence = hasCommands ? MIN_CONFIDENCE.withCommands : MIN_CONFIDENCE.withoutCommands
    const observedFrames = listObservedFrames(lifecycle)
    const isStationary = mover.forms.every(({ type }) => type.speed === 0)
    const getRadius = (frame: Frame): number => {
      const { type } = getUnitState(lifecycle, frame)
      return isStationary || (hasTrait(type, 'building') && type.speed === 0)
        ? 0
        : getPositionRadius(getRadiusClass(type, hasCommands), getObservationGap(observedFrames, frame))
    }
    const ownerChangeFrames = lifecycle.owners.map(({ frame }) => frame)
    const getConfidence = createConfidenceFunction(mover, minConfidence)
    const keys = createKeyframes(
      mover.forms,
      movements[index].trajectory,
      lifecycle.deathFrame,
      (frame) => ({ confidence: getConfidence(frame), radius: getRadius(frame) }),
      isStationary ? ownerChangeFrames : [...ownerChangeFrames, ...listRadiusKeyFrames(observedFrames, mover.endFrame)],
    )
    const notes = buildEvidenceNotes(lifecycle, mover)
    const tracks = lifecycle.owners.flatMap(({ frame: startFrame, slot }, ownerIndex): AnnotatedTrack[] => {
      const endFrame = Math.min(lifecycle.deathFrame, ownerChangeFrames[ownerIndex + 1] ?? lifecycle.deathFrame)
      const isWithinTrack = ({ frame }: { frame: Frame }): boolean => frame >= startFrame && frame <= endFrame
      if (startFrame >= endFrame) return []
      const endsAlive = endFrame < lifecycle.deathFrame || lifecycle.isMerged === true
      return [
        {
          tag: lifecycle.tag,
          owner: slot,
          death: endFrame,
          endsAlive,
          keys: keys.filter(isWithinTrack),
          notes: notes.filter(isWithinTrack),
        },
      ]
    })
    const sourceTracks = tracksByLifecycle.get(morphSources.get(lifecycle) ?? lifecycle)
    const source = sourceTracks?.pop()
    if (source && tracks.length > 0) {
      const keys = [...source.keys.filter(({ frame }) => frame < getBirthFrame(lifecycle)), ...tracks[0].keys]
      tracks[0] = { ...tracks[0], keys, notes: [...source.notes, ...tracks[0].notes] }
    }
    tracksByLifecycle.set(lifecycle, tracks)
  })
  return linkKillers(tracksByLifecycle)
}

/** Flattens `tracksByLifecycle`, and sets `killer` on each track that ends in a death with a tracked killer. */
function linkKillers(tracksByLifecycle: ReadonlyMap<UnitLifecycle, readonly AnnotatedTrack[]>): AnnotatedTrack[] {
  const indexesByTrack = new Map([...tracksByLifecycle.values()].flat().map((track, index) => [track, index]))
  return [...tracksByLifecycle].flatMap(([{ killer, deathFrame }, tracks]) => {
    const killerTracks = (killer && tracksByLifecycle.get(killer)) ?? []
    const killerTrack = killerTracks.findLast(({ keys }) => keys[0].frame <= deathFrame)
    return tracks.map((track) =>
      killerTrack && !track.endsAlive ? { ...track, killer: indexesByTrack.get(killerTrack) } : track,
    )
  })
}
