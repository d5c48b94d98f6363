import { formatText } from '../ui/format-text.ts'

/** Far above the size of any replay, map or state file. Reading more would exhaust the renderer's memory. */
const MAX_FILE_BYTES = 256 * 2 ** 20

export interface UserFile {
  readonly name: string
  readonly bytes: Uint8Array<ArrayBuffer>
}

export const isZipFile = ({ name }: File): boolean => name.toLowerCase().endsWith('.zip')

export async function readUserFile(file: File, maxBytes = MAX_FILE_BYTES): Promise<UserFile> {
  const { name, size } = file
  if (size > maxBytes) throw new Error(formatText('app.fileTooLarge', { name, megabytes: maxBytes / 2 ** 20 }))
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error(formatText('app.fileUnreadable', { name }))
  })
  return { name, bytes: new Uint8Array(buffer) }
}

/**
 * Decodes `bytes` with a `FileReader`, which honors a byte order mark, unlike `Blob.text`. Windows PowerShell redirects
 * command output as UTF-16.
 */
export function decodeText(bytes: UserFile['bytes']): Promise<string> {
  const reader = new FileReader()
  reader.readAsText(new Blob([bytes]))
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result as string)))
}

/** Opens a file picker filtered to `extensions`. Resolves to an empty array if the user cancels. */
export function chooseFiles(extensions: readonly string[], multiple = false): Promise<File[]> {
  const accept = extensions.map((extension) => `.${extension}`).join()
  const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple })
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])])
    input.click()
  })
}

/** Saves `content` as a download in both hosts. The desktop host prompts for the destination. */
export function saveFile(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}
