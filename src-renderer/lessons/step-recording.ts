// Converts between the bot recording on the map and its copy in a lesson step.
import type { Step } from '../../src-preload/contract/index.ts'
import { BotRecording } from '../recording/bot-recording.svelte.ts'
import { readRecording } from '../recording/read-recording.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { readAttachment, registerAttachment, setAttachmentId } from './step-attachments.ts'

export function captureRecording({ features }: GameSession): Step['recording'] {
  const file = features.get(BotRecording).recording?.file
  return file && { fileName: file.name, attachment: registerAttachment(file, () => file.bytes) }
}

/** Replaces the visible recording with that of a step, unless `isCurrent` is false once the step's file is read. */
export async function restoreRecording(
  game: GameSession,
  reference: Step['recording'],
  isCurrent: () => boolean,
): Promise<void> {
  if (captureRecording(game)?.attachment === reference?.attachment) return
  const feature = game.features.get(BotRecording)
  feature.closeRecording()
  if (!reference) return
  const file = { name: reference.fileName, bytes: await readAttachment(game.entry.id, reference.attachment) }
  const recording = await readRecording(new Blob([file.bytes as Uint8Array<ArrayBuffer>]))
  setAttachmentId(file, reference.attachment)
  if (isCurrent()) feature.showRecording(recording, file)
}
