import type { Frame } from '../../../../grid/coordinates.ts'
import type { EvidenceNote } from '../../../../tracking/evidence.ts'
import { getLastObservedFrame, type TaggedUnit } from '../commands/command-log.ts'
import type { UnitLifecycle } from '../lifecycle/unit-lifecycle.ts'
import { getTypeConstraints } from '../tag-assignment/type-constraints.ts'
import { createMessage } from '../../../../model/message.ts'

/** A unit can be clicked hundreds of times. At most this many clicks are listed, sampled at an even stride. */
const MAX_LISTED_CLICKS = 8

function listObservationNotes(
  taggedUnit: TaggedUnit,
  { slot, aliveUntilFrame, isEndKnown }: UnitLifecycle,
): EvidenceNote[] {
  const { selectCommands, targetingCommands } = taggedUnit
  const notes: EvidenceNote[] = []
  if (selectCommands.length)
    notes.push({ frame: selectCommands[0].frame, message: createMessage('evidence.firstSelected') })
  if (selectCommands.length > 1)
    notes.push({
      frame: selectCommands[selectCommands.length - 1].frame,
      message: createMessage('evidence.lastSelected'),
    })
  if (
    aliveUntilFrame > getLastObservedFrame(taggedUnit) &&
    !isEndKnown &&
    taggedUnit.selections.some(({ lastUsedFrame }) => lastUsedFrame === aliveUntilFrame)
  )
    notes.push({ frame: aliveUntilFrame, message: createMessage('evidence.stillAlive') })

  const stride = Math.ceil(targetingCommands.length / MAX_LISTED_CLICKS)
  for (let index = targetingCommands.length - 1; index >= 0; index -= stride) {
    const { frame, command, slot: clickerSlot } = targetingCommands[index]
    if (!('position' in command)) continue
    const message =
      clickerSlot === slot ? createMessage('evidence.clickedByOwner') : createMessage('evidence.clickedByOther')
    notes.push({ frame, message, x: command.position[0], y: command.position[1] })
  }
  for (const [{ message }, resolved] of getTypeConstraints(taggedUnit))
    if (resolved) notes.push({ frame: resolved.frame, message })
  return notes
}

/** Returns the evidence for `lifecycle` as user-facing sentences. `frames` is the length of the game. */
export function collectEvidence(lifecycle: UnitLifecycle, frames: Frame): EvidenceNote[] {
  const { taggedUnit, notes, deathFrame, isEndKnown, forms } = lifecycle
  const allNotes = [...notes, ...(taggedUnit ? listObservationNotes(taggedUnit, lifecycle) : [])]
  if (!taggedUnit) allNotes.push({ frame: forms[0].frame, message: createMessage('evidence.neverNamed') })
  if (deathFrame <= frames && !isEndKnown)
    allNotes.push({ frame: deathFrame, message: createMessage('evidence.estimatedDeath') })
  return allNotes
}
