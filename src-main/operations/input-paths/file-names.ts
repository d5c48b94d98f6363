// Linux file names and zip entry names are bytes, and those from Windows are in a code page. Highground refers to such a
// file by its decoded name, and finds the bytes again by listing its directory.
import { isUtf8 } from 'node:buffer'
import { extname } from 'node:path'
import { decodeCodePages, type CodePage } from '../../analysis/code-pages.ts'

/** Each name is decoded alone, so that it stays the same when files are added beside it. */
export const decodeFileName = (name: Buffer, codePages: readonly CodePage[]): string =>
  isUtf8(name) ? name.toString() : decodeCodePages([name], codePages)[0].text

/**
 * Indexes `items` by their decoded names. If two names are equal, the later one gains a suffix such as ` (2)`. UTF-8
 * names come first, so that they stay valid paths.
 */
export function indexByDecodedName<Item extends { readonly name: Buffer }>(
  items: readonly Item[],
  decodeName: (name: Buffer) => string,
): Map<string, Item> {
  const itemsByName = new Map<string, Item>()
  const lastSuffixes = new Map<string, number>()
  for (const item of [...items.filter(({ name }) => isUtf8(name)), ...items.filter(({ name }) => !isUtf8(name))]) {
    const decodedName = decodeName(item.name)
    const extension = extname(decodedName)
    let name = decodedName
    while (itemsByName.has(name)) {
      const suffix = (lastSuffixes.get(decodedName) ?? 1) + 1
      lastSuffixes.set(decodedName, suffix)
      name = `${decodedName.slice(0, decodedName.length - extension.length)} (${suffix})${extension}`
    }
    itemsByName.set(name, item)
  }
  return itemsByName
}
