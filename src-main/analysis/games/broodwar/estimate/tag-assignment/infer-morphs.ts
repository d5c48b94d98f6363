import type { UnitType } from '../../../../model/rules.ts'
import { hasTrait } from '../../../../model/unit-types.ts'
import { findIndexAfter } from '../../../../tracking/timeline.ts'
import {
  getLastObservedFrame,
  isAliveForCommand,
  type ResolvedCommand,
  type TaggedUnit,
} from '../commands/command-log.ts'
import type { EstimationInput } from '../estimation-input.ts'
import { UNIT_TYPES, UNIT } from '../ids.ts'
import type { Features } from '../../../../learning/gradient-boosted-trees.ts'
import { MISSING_VALUE, getFrameGap } from '../models/frame-gaps.ts'
import { canHaveType } from './type-constraints.ts'
import { SpendingTimeline } from './spending-timeline.ts'

/** The most probable of the commands that could have morphed a larva, hydralisk or mutalisk. */
export interface Morph {
  readonly sourceCommand: ResolvedCommand
  readonly type: UnitType
  /** The probability that any of those commands succeeded. */
  readonly probability: number
}

/** The time spent as an egg in addition to the unit's `buildFrames`. */
export const HATCH_FRAMES = 36
/** Only this many of a unit's last morph commands are considered to have possibly succeeded. */
const MAX_MORPH_ATTEMPTS = 8

function getMorphType({ command }: ResolvedCommand): UnitType | undefined {
  const type = command.kind === 'unitMorph' ? UNIT_TYPES.at(command.type) : undefined
  return type && type.race === 'Zerg' && type.builtBy !== null && !hasTrait(type, 'building') && !hasTrait(type, 'egg')
    ? type
    : undefined
}

function extractMorphFeatures(
  game: EstimationInput,
  spending: SpendingTimeline,
  taggedUnit: TaggedUnit,
  attempts: readonly ResolvedCommand[],
  attemptIndex: number,
): Features {
  const resolved = attempts[attemptIndex]
  const { frame, selection } = resolved
  const type = getMorphType(resolved) as UnitType
  const completionFrame = frame + type.buildFrames
  const memberIndex = selection.members.indexOf(taggedUnit)
  const findRetryInNewSelection = (member: TaggedUnit): ResolvedCommand | undefined => {
    const nextIndex = findIndexAfter(member.commands, frame)
    return member.commands
      .slice(nextIndex, nextIndex + MAX_MORPH_ATTEMPTS)
      .find(
        (otherCommand) => otherCommand.selection !== selection && getMorphType(otherCommand)?.builtBy === type.builtBy,
      )
  }
  const nextIndex = findIndexAfter(taggedUnit.commands, frame)
  const laterCommands = taggedUnit.commands
    .slice(nextIndex, nextIndex + 60)
    .filter((otherCommand) => isAliveForCommand(taggedUnit, otherCommand))
  const nextSelectCommand = taggedUnit.selectCommands[findIndexAfter(taggedUnit.selectCommands, frame)] as
    TaggedUnit['selectCommands'][number] | undefined
  const nextMultiSelect = taggedUnit.selectCommands
    .slice(findIndexAfter(taggedUnit.selectCommands, frame + 24))
    .find(({ members }) => members.length > 1)
  const hasBurrowCommand = (member: TaggedUnit): boolean =>
    member.commands.some(
      (otherCommand) =>
        otherCommand.command.kind === 'burrow' &&
        otherCommand.frame > completionFrame &&
        isAliveForCommand(member, otherCommand),
    )
  const selectsAfterCompletion = taggedUnit.selectCommands
    .slice(findIndexAfter(taggedUnit.selectCommands, completionFrame))
    .slice(0, 3)
  const coSelectedUnits = type.builtBy === UNIT.larva ? [] : selectsAfterCompletion.flatMap(({ members }) => members)
  return {
    typeId: type.id,
    minerals: type.minerals,
    gas: type.gas,
    frame,
    framesUntilLeave: game.leaveFrames[resolved.slot] - completionFrame,
    memberIndex,
    selectionSize: selection.members.length,
    otherRetryCount: selection.members.filter((member) => member !== taggedUnit && findRetryInNewSelection(member))
      .length,
    earlierMemberRetryCount: selection.members.slice(0, memberIndex).filter(findRetryInNewSelection).length,
    earlierAttemptCount: attemptIndex,
    laterAttemptCount: attempts.length - attemptIndex - 1,
    earlierAttemptCountInSelection: attempts
      .slice(0, attemptIndex)
      .filter((otherCommand) => otherCommand.selection === selection).length,
    framesToNextAttempt: getFrameGap(attempts[attemptIndex + 1], frame),
    isNextAttemptSameType: +(attemptIndex + 1 < attempts.length && getMorphType(attempts[attemptIndex + 1]) === type),
    framesToRetryInNewSelection: getFrameGap(findRetryInNewSelection(taggedUnit), frame),
    framesSinceAttempt: getFrameGap(attempts[attemptIndex - 1], frame),
    isLastAttemptSameType: +(attemptIndex > 0 && getMorphType(attempts[attemptIndex - 1]) === type),
    selectionAgeFrames: frame - selection.frame,
    framesToNextSelect: nextSelectCommand ? nextSelectCommand.frame - completionFrame : MISSING_VALUE,
    framesToNextGroupSelect: nextMultiSelect ? nextMultiSelect.frame - completionFrame : MISSING_VALUE,
    framesToLastObservation: getLastObservedFrame(taggedUnit) - completionFrame,
    framesToIndexReuse: taggedUnit.nextHolder
      ? taggedUnit.nextHolder.observedFrames[0] - completionFrame
      : MISSING_VALUE,
    canHaveType: +canHaveType(taggedUnit, type),
    hasGatherCommand: +laterCommands.some(({ target }) => target && game.neutralTags.neutralIndexByUnit.has(target)),
    hasBurrowCommand: +hasBurrowCommand(taggedUnit),
    coSelectedBurrowFraction: coSelectedUnits.length
      ? coSelectedUnits.filter(hasBurrowCommand).length / coSelectedUnits.length
      : -1,
    framesToCancel: getFrameGap(
      laterCommands.find(({ command }) => command.kind === 'cancelMorph'),
      frame,
    ),
    spendingCountShortBefore: spending.countCommands(frame - 72, frame),
    spendingCountLongBefore: spending.countCommands(frame - 360, frame),
    spendingCountShortAfter: spending.countCommands(frame, frame + 72),
  }
}

/**
 * Returns the morphs of each unit that received a morph command: at most one from a larva and one from a later form.
 */
export function inferMorphs(game: EstimationInput): Map<TaggedUnit, Morph[]> {
  const morphs = new Map<TaggedUnit, Morph[]>()
  for (const { slot } of game.players) {
    const spending = new SpendingTimeline(game.nonClickCommands, slot)
    for (const taggedUnit of game.taggedUnits) {
      if (taggedUnit.owner !== slot) continue
      const morphCommands = taggedUnit.commands.filter(getMorphType)
      const stages = [
        ...Map.groupBy(morphCommands, (resolved) => getMorphType(resolved)?.builtBy === UNIT.larva).values(),
      ].map((stageCommands) => {
        const attempts = stageCommands.slice(-MAX_MORPH_ATTEMPTS)
        const probabilities = attempts.map((resolved, attemptIndex) =>
          game.predictOutcome(
            'morphSuccess',
            extractMorphFeatures(game, spending, taggedUnit, attempts, attemptIndex),
            {
              taggedUnit,
              resolved,
            },
          ),
        )
        const resolved = attempts[probabilities.lastIndexOf(Math.max(...probabilities))]
        return {
          sourceCommand: resolved,
          type: getMorphType(resolved) as UnitType,
          probability: Math.min(
            1,
            probabilities.reduce((a, b) => a + b),
          ),
        }
      })
      if (stages.length) morphs.set(taggedUnit, stages)
    }
  }
  return morphs
}
