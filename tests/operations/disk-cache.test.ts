import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import * as registry from '../../src-main/analysis/games/registry.ts'
import { formatStateFileLines } from '../../src-main/analysis/tracking/format-state-file.ts'
import { computeContentKey, DiskCache, enableDiskCache } from '../../src-main/operations/loading/disk-cache.ts'
import { loadAnalysisFromFile } from '../../src-main/operations/loading/load-analysis.ts'
import { createNumberedReplay, writeFiles } from '../support/service.ts'

vi.mock(import('../../src-main/analysis/games/registry.ts'), { spy: true })
afterEach(() => vi.unstubAllEnvs())

const listPaths = (directory) => readdirSync(directory).map((name) => join(directory, name))

test('an entry of another version, a damaged entry and a deleted directory are misses', () => {
  const directory = writeFiles({})
  const cache = new DiskCache(directory, 'a')
  const value = { grid: new Float32Array([1, 2, Infinity]) }
  cache.put('key', value)
  expect([cache.get('key'), new DiskCache(directory, 'b').get('key')]).toEqual([value, undefined])

  const [path] = listPaths(directory)
  const bytes = readFileSync(path)
  for (let index = 0; index < bytes.length; index++) {
    for (const damagedBytes of [bytes.subarray(0, index), bytes.with(index, bytes[index] ^ 1)]) {
      writeFileSync(path, damagedBytes)
      expect(cache.get('key')).toBeUndefined()
    }
  }
  rmSync(directory, { recursive: true })
  expect(cache.get('key')).toBeUndefined()
  cache.put('key', value)
  expect(cache.get('key')).toEqual(value)
})

test('a directory that cannot be written disables only the cache', () => {
  const cache = new DiskCache(join(writeFiles({ file: '' }), 'file/cache'), 'a')
  cache.put('key', 1)
  expect(cache.get('key')).toBeUndefined()
})

test('the least recently used entries are evicted at the size limit, and other files stay', () => {
  const directory = writeFiles({ 'notes.txt': 'mine' })
  const cache = new DiskCache(directory, 'a', 3500)
  for (const key of ['a', 'b', 'c']) cache.put(key, new Uint8Array(1000))
  for (const path of listPaths(directory)) utimesSync(path, 0, 0)
  for (const key of ['a', 'c']) cache.get(key)
  cache.put('d', new Uint8Array(1000))
  expect(['a', 'b', 'c', 'd'].filter((key) => cache.get(key))).toEqual(['a', 'c', 'd'])
  expect(listPaths(directory).reduce((sum, path) => sum + statSync(path).size, 0)).toBeLessThan(3500)
  expect(readFileSync(join(directory, 'notes.txt'), 'utf8')).toBe('mine')
})

test('a content key depends on the contents of typed arrays, buffers, maps and sets', () => {
  const inputs = [1, 2].flatMap((n) => [{ grid: Int16Array.of(n) }, Buffer.of(n), new Map([[0, n]]), new Set([n])])
  expect(new Set(inputs.map((input) => computeContentKey(input))).size).toBe(inputs.length)
})

test('a game is read and reconstructed once for each content of its file and of its state file', () => {
  const directory = writeFiles({ 'game.rep': createNumberedReplay(0) })
  const [path, state] = ['game.rep', 'state.jsonl'].map((name) => join(directory, name))
  vi.stubEnv('HIGHGROUND_CACHE', join(directory, 'cache'))
  enableDiskCache('version')
  const { info, rules, terrain, reconstruction } = loadAnalysisFromFile({ path })
  const game = { rules, map: terrain.map, players: info.players }
  const lines = [...formatStateFileLines(reconstruction.tracks, game, 24)]

  expect(loadAnalysisFromFile({ path }).reconstruction).toEqual(reconstruction)
  for (const lineCount of [2, 3]) {
    writeFileSync(state, lines.slice(0, lineCount).join('\n'))
    expect(loadAnalysisFromFile({ path, state }).reconstruction.validUntil).toBe(24 * (lineCount - 1))
  }
  expect([registry.readGame, registry.reconstructGame].map(({ mock }) => mock.calls.length)).toEqual([1, 1])

  writeFileSync(path, createNumberedReplay(1))
  expect(loadAnalysisFromFile({ path }).info).not.toEqual(info)
})
