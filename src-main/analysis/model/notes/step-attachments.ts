import type { Step } from './note-schemas.ts'

/** Returns the ids of the attachments that the steps of the game `replayId` use, without duplicates. */
export function listAttachmentIds(steps: readonly Step[], replayId: string): string[] {
  const references = steps.flatMap(({ replay, heatmap, stateFile, recording }) =>
    replay === replayId ? [heatmap, stateFile, recording] : [],
  )
  return [...new Set(references.flatMap((reference) => reference?.attachment ?? []))]
}
