import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect, test } from 'vitest'
import { runCli, SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { createNumberedFiles, createTemporaryDirectory, writeFiles } from '../support/service.ts'
import { createCp949Zip } from '../support/zip.ts'

test('info and units read the replays in a zip archive with CP949 names', () => {
  const cwd = writeFiles({ 'packs/pack.zip': createCp949Zip({ '결승/1세트.rep': readFileSync(SAMPLE_REPLAY_PATH) }) })
  expect(runCli('info packs --json', { cwd }).lines).toMatchObject([{ file: join('packs/pack.zip/결승/1세트.rep') }])
  expect(runCli('units packs/pack.zip --every 4800 --out out', { cwd }).status).toBe(0)
  expect(existsSync(join(cwd, 'out/결승/1세트.jsonl'))).toBe(true)
})

test('a command that hits corruption recovers the library and completes', () => {
  const cwd = writeFiles(createNumberedFiles(3))
  runCli('import . --library library', { cwd })
  const db = new Database(join(cwd, 'library/library.sqlite'))
  const page = db.prepare(`SELECT rootpage FROM sqlite_schema WHERE name = 'listing'`).pluck().get()
  db.close()
  writeFileSync(db.name, readFileSync(db.name).fill(0, (page - 1) * 4096, page * 4096))
  expect(runCli('list --json --library library', { cwd })).toMatchObject({
    status: 0,
    lines: { length: 3 },
    stderr: expect.stringContaining('Rescued: 3 games'),
  })
})

test('a library from a newer version does not prevent an export', () => {
  const cwd = createTemporaryDirectory()
  new Database(join(cwd, 'library.sqlite')).exec('PRAGMA user_version = 99').close()
  const { status, stderr } = runCli('export --out pack --library .', [SAMPLE_REPLAY_PATH], { cwd })
  expect([status, existsSync(join(cwd, 'pack/manifest.json'))]).toEqual([0, true])
  expect(stderr).toContain('saved by a newer Highground')
})
