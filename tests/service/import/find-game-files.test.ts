import { mkdirSync, writeFileSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import { crc32 } from 'node:zlib'
import { zipSync } from 'fflate'
import { encode } from 'iconv-lite'
import { describe, expect, test } from 'vitest'
import { readInputFile } from '../../../src-main/operations/files/read-input-file.ts'
import { formatMessage } from '../../../src-main/presentation/messages/format-message.ts'
import { findGameFiles } from '../../../src-main/service/import/find-game-files.ts'
import { createTemporaryDirectory, writeFiles } from '../../support/service.ts'
import { createCodePageZip, createCp949Zip, encodeCp949 } from '../../support/zip.ts'

/** Returns each found file's content, or the cause of its failure, by its path relative to `directory`. */
async function readDirectory(directory) {
  const { files, failures } = await findGameFiles([directory])
  const readFile = (path) => {
    try {
      return readInputFile(path).toString()
    } catch (error) {
      return error.message
    }
  }
  const results = [
    ...files.map(({ path }) => [path, readFile(path)]),
    ...failures.map(({ path, cause }) => [path, formatMessage(cause)]),
  ]
  return Object.fromEntries(results.map(([path, text]) => [relative(directory, path).replaceAll(sep, '/'), text]))
}

/** Returns an archive with one entry, after `edit` has changed its central directory header. */
function createEditedZip(edit, options) {
  const archive = createCp949Zip({ 'game.rep': 'content '.repeat(100) }, options)
  edit(archive.subarray(archive.indexOf('PK\x01\x02')))
  return archive
}

describe.runIf(process.platform === 'linux')('paths that are not UTF-8', () => {
  const toSystemPath = (directory, name) => Buffer.concat([Buffer.from(`${directory}/`), name])

  test('are found and read under their decoded names', async () => {
    const directory = writeFiles({ '결승.rep': 'utf-8' })
    mkdirSync(toSystemPath(directory, encodeCp949('똠방각하')))
    for (const name of ['결승.rep', '똠방각하/이영호.rep'])
      writeFileSync(toSystemPath(directory, encodeCp949(name)), `cp949 ${name}`)
    writeFileSync(toSystemPath(directory, encodeCp949('똠방각하/묶음.zip')), createCp949Zip({ '경기.rep': 'zipped' }))
    writeFileSync(toSystemPath(directory, Buffer.from('José.rep', 'latin1')), 'latin')
    expect(await readDirectory(directory)).toEqual({
      '결승.rep': 'utf-8',
      '결승 (2).rep': 'cp949 결승.rep',
      '똠방각하/이영호.rep': 'cp949 똠방각하/이영호.rep',
      '똠방각하/묶음.zip/경기.rep': 'zipped',
      'José.rep': 'latin',
    })
  })

  test('are read as Node decodes them in a command line argument, unless that is ambiguous', () => {
    const directory = createTemporaryDirectory()
    const [firstPath, secondPath] = ['가.rep', '각.rep'].map((name) => toSystemPath(directory, encodeCp949(name)))
    writeFileSync(firstPath, 'first')
    expect(readInputFile(firstPath.toString()).toString()).toBe('first')
    writeFileSync(secondPath, 'second')
    expect(() => readInputFile(firstPath.toString())).toThrow('fits several files')
  })
})

describe('a zip archive', () => {
  test('is listed like a directory, and no entry name leads outside it', async () => {
    const directory = writeFiles({
      'old.ZIP': createCp949Zip({
        '프로리그\\1세트.rep': 'one',
        '../../up.rep': 'two',
        '/up.rep': 'three',
        'readme.txt': 'text',
        '__MACOSX/._up.rep': 'metadata',
        'inner.zip': 'archive',
      }),
      'new.zip': zipSync({ 폴더: { '투혼.scx': Uint8Array.of(65) } }, { level: 0 }),
      'photos.zip': createCp949Zip({ 'photo.jpg': 'photo' }),
    })
    expect(await readDirectory(directory)).toEqual({
      'old.ZIP/프로리그/1세트.rep': 'one',
      'old.ZIP/up.rep': 'two',
      'old.ZIP/up (2).rep': 'three',
      'old.ZIP/inner.zip': expect.stringContaining('inside an archive'),
      'new.zip/폴더/투혼.scx': 'A',
    })
    expect(() => readInputFile(join(directory, 'new.zip/other.rep'))).toThrow('there is no such file')
  })

  test('keeps a character whose second byte is that of a backslash', async () => {
    const directory = writeFiles({ 'a.zip': createCodePageZip('gbk', { '比赛\\第一场淺.rep': 'game' }) })
    expect(await readDirectory(directory)).toEqual({ 'a.zip/比赛/第一场淺.rep': 'game' })
  })

  test.each([
    ['is used', '決勝戦.rep', '決勝戦.rep'],
    ['is ignored if the entry was renamed since', 'new.rep', 'new.rep'],
  ])("'s Unicode path field %s", async (_, name, expectedName) => {
    const field = Buffer.concat([Buffer.of(1, 0, 0, 0, 0), Buffer.from('決勝戦.rep')])
    field.writeUInt32LE(crc32(encode('決勝戦.rep', 'shift_jis')), 1)
    const archive = createCodePageZip(
      'shift_jis',
      { [name]: 'game' },
      { extra: { 10: Buffer.alloc(3), 0x7075: field } },
    )
    expect(await readDirectory(writeFiles({ 'a.zip': archive }))).toEqual({ [`a.zip/${expectedName}`]: 'game' })
  })

  test('in the ZIP64 format is read', async () => {
    // Written by Python's zipfile with its ZIP64 thresholds lowered, so that every field is in the 64-bit records.
    const archive = Buffer.from(
      'UEsDBC0AAAAIAOpbKF5X7nGS//////////8FABQAYS5yZXABABAABQAAAAAAAAAHAAAAAAAAAEvLLCouAQBQSwMELQAAAAgA6lsoXmkRH7b//////////wUAFABiLnJlcAEAEAAGAAAAAAAAAAgAAAAAAAAAK05Nzs9LAQBQSwECLQMtAAAACADqWyheV+5xkv//////////BQAUAAAAAAAAAAAAgAEAAAAAYS5yZXABABAABQAAAAAAAAAHAAAAAAAAAFBLAQItAy0AAAAIAOpbKF5pER+2//////////8FABwAAAAAAAAAAACAAf////9iLnJlcAEAGAAGAAAAAAAAAAgAAAAAAAAAPgAAAAAAAABQSwYGLAAAAAAAAAAtAC0AAAAAAAAAAAACAAAAAAAAAAIAAAAAAAAAlgAAAAAAAAB9AAAAAAAAAFBLBgcAAAAAEwEAAAAAAAABAAAAUEsFBgAAAAACAAIAlgAAAH0AAAAAAA==',
      'base64',
    )
    expect(await readDirectory(writeFiles({ 'a.zip': archive }))).toEqual({
      'a.zip/a.rep': 'first',
      'a.zip/b.rep': 'second',
    })
  })

  test.each([
    ['is truncated', createEditedZip(() => undefined).subarray(0, -30), 'damaged or cut short'],
    ['has a wrong checksum', createEditedZip((header) => (header[16] ^= 1)), 'damaged or cut short'],
    ['understates a size', createEditedZip((header) => header.writeUInt32LE(10, 24)), 'damaged or cut short'],
    ['expands too much', createEditedZip((header) => header.writeUInt32LE(2 ** 27, 24)), 'over 50 times'],
    ['is encrypted', createEditedZip((header) => (header[8] |= 1)), 'password'],
    ['uses LZMA', createEditedZip((header) => header.writeUInt16LE(14, 10)), 'method 14'],
  ])('that %s is reported with the cause', async (_, archive, expectedCause) => {
    const results = await readDirectory(writeFiles({ 'a.zip': archive }))
    expect(Object.values(results)).toEqual([expect.stringContaining(expectedCause)])
  })

  test('entry past the size limit is refused', () => {
    const directory = writeFiles({ 'a.zip': createCp949Zip({ 'game.rep': Buffer.alloc(2 ** 20 + 1) }) })
    expect(() => readInputFile(join(directory, 'a.zip/game.rep'), 2 ** 20)).toThrow('limit of 1 MB')
  })
})

test('RAR and 7z archives are reported with the remedy, and not skipped', async () => {
  const directory = writeFiles({ 'a.rar': 'Rar!', 'b.7Z': '7z', 'c.zip': createCp949Zip({ 'd.rar': 'Rar!' }) })
  const cause = expect.stringContaining('Unpack')
  expect(await readDirectory(directory)).toEqual({ 'a.rar': cause, 'b.7Z': cause, 'c.zip/d.rar': cause })
})
