import { zipSync } from 'fflate'
import { encode } from 'iconv-lite'

export const encodeCp949 = (text) => encode(text, 'cp949')

/**
 * Returns a zip archive of `files`, given as `{ name: bytes }`, as Windows writes it: the names are in `codePage`, and
 * the UTF-8 flag is clear.
 */
export function createCodePageZip(codePage, files, options) {
  // fflate writes other names as UTF-8, so each gets an ASCII placeholder of the same length.
  const entries = Object.entries(files).map(([name, bytes], index) => {
    const encodedName = encode(name, codePage)
    return {
      encodedName,
      placeholder: `${index}~`.padEnd(encodedName.length, '~'),
      bytes: new Uint8Array(Buffer.from(bytes)),
    }
  })
  const archive = Buffer.from(
    zipSync(Object.fromEntries(entries.map(({ placeholder, bytes }) => [placeholder, bytes])), options),
  )
  for (const { encodedName, placeholder } of entries)
    for (const offset of [archive.indexOf(placeholder), archive.lastIndexOf(placeholder)])
      encodedName.copy(archive, offset)
  return archive
}

export const createCp949Zip = (files, options) => createCodePageZip('cp949', files, options)
