// Tracks the state files, heatmaps and recordings of steps, which the library stores apart from the lesson.
import type { Step } from '../../src-preload/contract/index.ts'
import { listAttachmentIds } from '../../src-preload/contract/shared-values.ts'
import type { UserFile } from '../app/files.ts'
import { service } from '../app/service.ts'

type Bytes = UserFile['bytes']

const idsByContent = new WeakMap<object, string>()
/** The serializers of the attachments that the library does not have yet, by id. */
const unsavedAttachments = new Map<string, () => Bytes>()

/** Returns the attachment id of the immutable `content`. `serialize` runs only if a step that uses it is saved. */
export function registerAttachment(content: object, serialize: () => Bytes): string {
  return idsByContent.getOrInsertComputed(content, () => {
    const id = crypto.randomUUID()
    unsavedAttachments.set(id, serialize)
    return id
  })
}

/** Records that `content` was read from the attachment `id`, so that a new step does not store it again. */
export const setAttachmentId = (content: object, id: string): void => void idsByContent.set(content, id)

export const readAttachment = async (replay: string, id: string): Promise<Bytes> =>
  unsavedAttachments.get(id)?.() ?? service.getAttachment({ replay, id })

export async function saveAttachments(steps: readonly Step[]): Promise<void> {
  for (const replay of new Set(steps.map((step) => step.replay)))
    for (const id of listAttachmentIds(steps, replay)) {
      const bytes = unsavedAttachments.get(id)?.()
      if (bytes) await service.saveAttachment({ replay, id, bytes })
      unsavedAttachments.delete(id)
    }
}
