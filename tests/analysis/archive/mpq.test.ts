import { expect, test } from 'vitest'
import { writeArchive } from '../../../scripts/replay-writer/write-archive.ts'
import { hashName } from '../../../src-main/analysis/archive/mpq-cipher.ts'
import { openArchive } from '../../../src-main/analysis/archive/mpq.ts'

const MULTI_SECTOR_DATA = Buffer.from('many sectors of text '.repeat(1000))
const createArchive = (bytes) => writeArchive([{ name: 'folder\\file.txt', bytes }])
const readMember = (file, name = 'folder\\file.txt', maxBytes = 1e6) =>
  Buffer.from(openArchive(file).readMember(name, maxBytes))

test('hashName returns the published keys of the hash and block tables', () => {
  expect(hashName('(hash table)', 'key') >>> 0).toBe(0xc3af3770)
  expect(hashName('(block table)', 'key') >>> 0).toBe(0xec83b3a3)
})

test('finds a member case-insensitively and reads all of its sectors', () => {
  expect(readMember(createArchive(MULTI_SECTOR_DATA), 'FOLDER\\File.TXT').equals(MULTI_SECTOR_DATA)).toBe(true)
})

test('returns null for a missing member and for a file that is not an archive', () => {
  expect(openArchive(createArchive(MULTI_SECTOR_DATA)).readMember('other', 1e6)).toBeNull()
  expect(openArchive(MULTI_SECTOR_DATA)).toBeNull()
})

test('finds an archive header at a nonzero offset', () => {
  expect(
    readMember(Buffer.concat([Buffer.alloc(1024), createArchive(MULTI_SECTOR_DATA)])).equals(MULTI_SECTOR_DATA),
  ).toBe(true)
})

test('ignores the header fields that map protectors falsify', () => {
  const file = createArchive(MULTI_SECTOR_DATA)
  file.fill(0xee, 4, 14)
  file.writeUInt32LE(0xf0000010, 24)
  file.writeUInt32LE(0x00ffffff, 28)
  expect(readMember(file).equals(MULTI_SECTOR_DATA)).toBe(true)
})

test('prefers the neutral locale to a decoy entry, in either order', () => {
  const [realMember, decoyMember] = [
    { name: 'a', bytes: Buffer.from('real') },
    { name: 'a', bytes: Buffer.from('decoy'), locale: 0x412 },
  ]
  expect(readMember(writeArchive([realMember, decoyMember]), 'a').toString()).toBe('real')
  expect(readMember(writeArchive([decoyMember, realMember]), 'a').toString()).toBe('real')
})

test('throws if a member exceeds maxBytes', () => {
  expect(() => readMember(createArchive(MULTI_SECTOR_DATA), undefined, MULTI_SECTOR_DATA.length - 1)).toThrow(
    /more than the limit/,
  )
})

test('throws a truncation error for a truncated archive', () => {
  expect(() => readMember(createArchive(MULTI_SECTOR_DATA).subarray(0, 200))).toThrow(/cut short/)
})

test('skips a decoy header that declares less than 32 bytes', () => {
  const decoy = Buffer.alloc(512, 0xff)
  decoy.write('MPQ\x1a')
  decoy.writeUInt32LE(31, 4)
  expect(readMember(Buffer.concat([decoy, createArchive(MULTI_SECTOR_DATA)])).equals(MULTI_SECTOR_DATA)).toBe(true)
})

test.each([
  ['ignores the single-unit flag', { extraFlags: 0x1000000 }],
  ['pads a short sector with zeros', { trimsSectors: true }],
])('only the classic dialect %s', (_, protection) => {
  const bytes = Buffer.from(MULTI_SECTOR_DATA).fill(0, 4000, 4096)
  const file = writeArchive([{ name: 'a', bytes, ...protection }])
  expect(bytes.equals(openArchive(file, 'classic').readMember('a', 1e6))).toBe(true)
  expect(() => openArchive(file, 'modern').readMember('a', 1e6)).toThrow()
})
