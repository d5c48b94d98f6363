import { hasTrait } from '../../../../model/unit-types.ts'
import type { Frame } from '../../../../grid/coordinates.ts'
import { CLOAKED, FLYING } from '../../../../tracking/unit-tracks.ts'
import { getOrderId, type ResolvedCommand, type TaggedUnit } from '../commands/command-log.ts'
import { ORDER, UNIT_TYPES, UNIT } from '../ids.ts'
import { HATCH_FRAMES, type Morph } from '../tag-assignment/infer-morphs.ts'
import { createMessage } from '../../../../model/message.ts'
import { describeUnit } from '../../../../model/message-params.ts'
import {
  appendForms,
  endLifecycle,
  createCompletedForm,
  getFormAtFrame,
  getLastForm,
  type UnitLifecycle,
} from './unit-lifecycle.ts'

/** The approximate duration of a cloak that starts with full energy. */
const MAX_CLOAK_FRAMES = 2400
/** The time that a tank takes to unsiege, and the typical time that two templars take to reach each other. */
export const UNSIEGE_FRAMES = 48
const MERGE_APPROACH_FRAMES = 36

/**
 * Applies a hydralisk's morph to a lurker, or a mutalisk's to a guardian or devourer, if its probability is at least
 * 0.5.
 */
export function addSecondMorph(lifecycle: UnitLifecycle, morphs: readonly Morph[]): void {
  const morph = morphs.find(({ type }) => type.builtBy === getLastForm(lifecycle).type.id)
  if (!morph || morph.probability < 0.5) return
  const { type, sourceCommand } = morph
  const [eggTypeId, flags] = hasTrait(type, 'flyer') ? [UNIT.cocoon, FLYING] : [UNIT.lurkerEgg, 0]
  appendForms(
    lifecycle,
    { frame: sourceCommand.frame, type: UNIT_TYPES[eggTypeId], flags },
    createCompletedForm(type, sourceCommand.frame + type.buildFrames + HATCH_FRAMES),
  )
  lifecycle.aliveUntilFrame = Math.max(lifecycle.aliveUntilFrame, sourceCommand.frame)
}

/** Adds the forms that result from siege, burrow and cloak commands and their reversals. */
export function addModeChanges(lifecycle: UnitLifecycle): void {
  const { type, frame: completionFrame } = getLastForm(lifecycle)
  if (type.id !== UNIT.tank && !hasTrait(type, 'canBurrow') && !hasTrait(type, 'canCloak')) return
  let modeStartFrame: Frame | null = null
  for (const { command, frame } of lifecycle.taggedUnit?.commands ?? []) {
    const { kind } = command
    if (frame < completionFrame) continue
    if (kind === 'cloak' && hasTrait(type, 'canCloak')) {
      appendForms(
        lifecycle,
        { frame, type, flags: createCompletedForm(type, frame).flags | CLOAKED },
        createCompletedForm(type, frame + MAX_CLOAK_FRAMES),
      )
    } else if (kind === 'decloak' && getFormAtFrame(lifecycle, frame).flags & CLOAKED)
      appendForms(lifecycle, createCompletedForm(type, frame))
    else if (modeStartFrame === null && kind === 'siege' && type.id === UNIT.tank)
      appendForms(lifecycle, createCompletedForm(UNIT_TYPES[UNIT.siegedTank], (modeStartFrame = frame)))
    else if (modeStartFrame === null && kind === 'burrow' && hasTrait(type, 'canBurrow')) {
      appendForms(lifecycle, {
        frame: (modeStartFrame = frame),
        type,
        flags: createCompletedForm(type, frame).flags | CLOAKED,
        isImmobile: true,
      })
    } else if (modeStartFrame !== null && (kind === 'unsiege' || kind === 'unburrow')) {
      appendForms(lifecycle, createCompletedForm(type, frame + (kind === 'unsiege' ? UNSIEGE_FRAMES : 0)))
      modeStartFrame = null
    }
  }
}

/**
 * Applies archon merges. In each pair, the templar observed later keeps its tag as the archon, and the other's
 * lifecycle ends.
 */
export function addArchonMerges(
  commands: readonly ResolvedCommand[],
  lifecycleByUnit: ReadonlyMap<TaggedUnit, UnitLifecycle>,
): void {
  for (const { command, selection, frame } of commands) {
    if (command.kind !== 'mergeArchon' && command.kind !== 'mergeDarkArchon') continue
    const archon = UNIT_TYPES[command.kind === 'mergeArchon' ? UNIT.archon : UNIT.darkArchon]
    const isStillTemplar = ({ commands: unitCommands }: TaggedUnit): boolean =>
      unitCommands.some(
        (resolved) =>
          resolved.frame > frame + 4 * MERGE_APPROACH_FRAMES &&
          resolved.selection.frame > frame &&
          (resolved.command.kind === command.kind || getOrderId(resolved) === ORDER.storm),
      )
    const templars = selection.members
      .flatMap((member) => (isStillTemplar(member) ? [] : (lifecycleByUnit.get(member) ?? [])))
      .filter((lifecycle) => getLastForm(lifecycle).type.id === archon.builtBy && !lifecycle.isEndKnown)
      .sort((a, b) => b.aliveUntilFrame - a.aliveUntilFrame)
    const mergeFrame = frame + MERGE_APPROACH_FRAMES
    for (let firstIndex = 0, lastIndex = templars.length - 1; firstIndex < lastIndex; firstIndex++, lastIndex--) {
      if (templars[lastIndex].aliveUntilFrame > mergeFrame + archon.buildFrames) break
      appendForms(
        templars[firstIndex],
        { frame: mergeFrame, type: archon, flags: 0 },
        createCompletedForm(archon, mergeFrame + archon.buildFrames),
      )
      templars[firstIndex].aliveUntilFrame = Math.max(templars[firstIndex].aliveUntilFrame, mergeFrame)
      endLifecycle(templars[lastIndex], mergeFrame, createMessage('evidence.merged', { unit: describeUnit(archon) }))
    }
  }
}
