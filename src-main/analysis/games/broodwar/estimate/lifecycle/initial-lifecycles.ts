import type { UnitType } from '../../../../model/rules.ts'
import { hasTrait } from '../../../../model/unit-types.ts'
import type { Frame, Pixel } from '../../../../grid/coordinates.ts'
import { HIDDEN, NEVER } from '../../../../tracking/unit-tracks.ts'
import { isClick, type TaggedUnit } from '../commands/command-log.ts'
import type { EstimationInput } from '../estimation-input.ts'
import { UNIT_TYPES, UNIT } from '../ids.ts'
import type { TagAssignment } from '../tag-assignment/assign-tags.ts'
import { HATCH_FRAMES } from '../tag-assignment/infer-morphs.ts'
import type { CreationCandidate } from '../tag-assignment/creation-candidate.ts'
import { createMessage, type Message } from '../../../../model/message.ts'
import { describeUnit } from '../../../../model/message-params.ts'
import { createConstructionForms, createCompletedForm, createLifecycle, type UnitLifecycle } from './unit-lifecycle.ts'

/**
 * A unit that no command names is dropped unless its creation probability exceeds this. Otherwise the survival model
 * decides how long it lives.
 */
export const MIN_CREATION_PROBABILITY = 0.25

const CREATION_NOTE_MESSAGES: Record<CreationCandidate['kind'], Message> = {
  start: createMessage('evidence.startingUnit'),
  trained: createMessage('evidence.trainOrdered'),
  built: createMessage('evidence.buildOrdered'),
  twin: createMessage('evidence.hatchedAsTwin'),
}

/**
 * A unit that takes an order is complete. Returns the frame of its first click command after `startFrame` if that is
 * less than 48 frames before `expectedFrame`, and otherwise `expectedFrame`.
 */
function estimateCompletionFrame(taggedUnit: TaggedUnit | null, expectedFrame: Frame, startFrame: Frame): Frame {
  const firstClick = taggedUnit?.commands.find(({ command, frame }) => frame > startFrame && isClick(command))
  return firstClick && firstClick.frame < expectedFrame && firstClick.frame > expectedFrame - 48
    ? firstClick.frame
    : expectedFrame
}

export function createLifecycleFromCandidate(
  candidate: CreationCandidate,
  taggedUnit: TaggedUnit | null,
  typeProbability: number,
): UnitLifecycle {
  const { kind, slot, type, selectableDelayFrames, sourceCommand, producer } = candidate
  const position = candidate.position ?? [0, 0]
  const frame = Math.max(0, Math.min(candidate.frame, (taggedUnit?.observedFrames[0] ?? NEVER) - selectableDelayFrames))
  const forms =
    kind === 'built'
      ? createConstructionForms(type, frame, position)
      : kind === 'trained'
        ? [{ frame, type, flags: HIDDEN }, createCompletedForm(type, frame + selectableDelayFrames)]
        : [{ ...createCompletedForm(type, frame), position: hasTrait(type, 'building') ? position : undefined }]
  const notePosition = kind === 'built' ? { x: position[0], y: position[1] } : {}
  const notes = [
    { frame: Math.min(sourceCommand?.frame ?? frame, frame), message: CREATION_NOTE_MESSAGES[kind], ...notePosition },
  ]
  return createLifecycle({
    slot,
    taggedUnit,
    producer,
    creationProbability: taggedUnit ? 1 : candidate.posterior,
    typeProbability,
    position,
    forms,
    notes,
  })
}

function createHatchedLifecycle(
  taggedUnit: TaggedUnit,
  type: UnitType,
  frame: Frame,
  creationProbability: number,
): UnitLifecycle {
  const forms = [
    { frame, type: UNIT_TYPES[UNIT.egg], flags: 0 },
    createCompletedForm(type, estimateCompletionFrame(taggedUnit, frame + type.buildFrames + HATCH_FRAMES, frame)),
  ]
  const notes = [{ frame, message: createMessage('evidence.larvaMorphOrdered', { unit: describeUnit(type) }) }]
  return createLifecycle({
    slot: taggedUnit.owner,
    taggedUnit,
    creationProbability,
    position: [0, 0] as Pixel,
    forms,
    notes,
  })
}

/**
 * Creates a lifecycle for each tagged unit that hatched or has a matching candidate, and for each probable candidate
 * with no tag.
 */
export function createInitialLifecycles(
  { taggedUnits }: EstimationInput,
  { candidates, bestMatches, morphs }: TagAssignment,
): UnitLifecycle[] {
  const lifecycles: UnitLifecycle[] = []
  for (const taggedUnit of taggedUnits) {
    const match = bestMatches.get(taggedUnit)
    const morph = morphs.get(taggedUnit)?.[0]
    if (morph?.type.builtBy === UNIT.larva) {
      if (
        morph.probability > MIN_CREATION_PROBABILITY ||
        taggedUnit.observedFrames.some((frame) => frame > morph.sourceCommand.frame + morph.type.buildFrames)
      )
        lifecycles.push(createHatchedLifecycle(taggedUnit, morph.type, morph.sourceCommand.frame, morph.probability))
    } else if (match) {
      const isExclusiveMatch = match.candidate.taggedUnit === taggedUnit
      if (isExclusiveMatch || (taggedUnit.owner >= 0 && !match.candidate.position && match.typeProbability > 0.1))
        lifecycles.push(
          createLifecycleFromCandidate(
            match.candidate,
            taggedUnit,
            match.typeProbability * (isExclusiveMatch ? 1 : 0.5),
          ),
        )
    }
  }
  for (const candidate of candidates)
    if (!candidate.taggedUnit && candidate.posterior > MIN_CREATION_PROBABILITY)
      lifecycles.push(createLifecycleFromCandidate(candidate, null, 1))
  return lifecycles
}
