import { spawn, spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { readInputFile } from '../../src-main/operations/files/read-input-file.ts'
import { decodeStateFile } from '../../src-main/operations/files/decode-state-file.ts'
import { writeFiles } from '../support/service.ts'

test('readInputFile throws for an oversized file, a missing file and a directory', () => {
  const directory = writeFiles({ 'big.rep': Buffer.alloc(2 ** 20 + 1) })
  expect(() => readInputFile(join(directory, 'big.rep'), 2 ** 20)).toThrow('larger than the limit of 1 MB')
  expect(() => readInputFile(join(directory, 'gone.rep'))).toThrow('there is no such file')
  expect(() => readInputFile(directory)).toThrow('it is a folder')
})

test.skipIf(process.platform === 'win32')('readInputFile reads a pipe up to maxBytes', () => {
  const pipe = join(writeFiles({}), 'pipe')
  spawnSync('mkfifo', [pipe])
  const readPipe = (byteCount: number) => {
    spawn('sh', ['-c', `head -c ${byteCount} /dev/zero > "$0"`, pipe])
    return readInputFile(pipe, 2 ** 20)
  }
  expect(readPipe(2 ** 20)).toHaveLength(2 ** 20)
  expect(() => readPipe(2 ** 20 + 1)).toThrow('larger than the limit of 1 MB')
})

test('decodeStateFile returns the same text for UTF-8, UTF-16 and gzip, and throws for truncated gzip', () => {
  const text = '{"name":"이영호"}\n'
  const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le')
  for (const bytes of [Buffer.from(text), Buffer.from(`\ufeff${text}`), utf16, Buffer.from(utf16).swap16()]) {
    expect([decodeStateFile(bytes), decodeStateFile(gzipSync(bytes))]).toEqual([text, text])
  }
  expect(() => decodeStateFile(gzipSync(text).subarray(0, 15))).toThrow('it cannot be unpacked')
})
