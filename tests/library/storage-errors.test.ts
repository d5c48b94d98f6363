import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import Database from 'better-sqlite3'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { AnalysisCache } from '../../src-main/library/analysis-cache.ts'
import { Library } from '../../src-main/library/library.ts'
import { MIGRATIONS } from '../../src-main/library/migrations.ts'
import { openDatabase } from '../../src-main/library/open-database.ts'
import { pollLibrary } from '../../src-main/service/poll-library.ts'
import { createTemporaryDirectory, writeFiles } from '../support/service.ts'
import { populateLibrary } from './synthetic-replays.ts'

const NOBODY_UID = 65534

/** Creates and closes a library with `count` tagged replays. */
function createSavedLibrary(count = 3) {
  const directory = createTemporaryDirectory()
  const library = new Library(directory, 'test')
  const replays = populateLibrary(library, count, { bytes: Buffer.alloc(9000, 1) })
  library.runInTransaction(() => replays.forEach(({ id }) => library.replays.setTags(id, ['kept'])))
  library.settings.set('myNames', ['Bisu'])
  library.close()
  return { directory, file: join(directory, 'library.sqlite'), replays }
}

function reopenLibrary(directory) {
  const library = new Library(directory, 'test')
  onTestFinished(() => library.close())
  return library
}

function createVersion1Library() {
  const bytes = gunzipSync(readFileSync(join(import.meta.dirname, 'version-1/library.sqlite.gz')))
  const directory = writeFiles({ 'library.sqlite': bytes })
  return { directory, file: join(directory, 'library.sqlite') }
}

const findFileByPattern = (directory, pattern) =>
  join(
    directory,
    readdirSync(directory).find((name) => pattern.test(name)),
  )

describe('a library with a different schema version', () => {
  test('is rejected and left unmodified if it is newer', () => {
    const { directory, file } = createSavedLibrary()
    openDatabase(file, [...MIGRATIONS, 'CREATE TABLE later (a)']).db.close()
    const [names, bytes] = [readdirSync(directory), readFileSync(file)]
    expect(() => new Library(directory, 'test')).toThrow('saved by a newer Highground')
    expect(readdirSync(directory)).toEqual(names)
    expect(readFileSync(file).equals(bytes)).toBe(true)
  })

  test('is backed up before it is migrated', () => {
    const { directory, file } = createSavedLibrary()
    const { db } = openDatabase(file, [...MIGRATIONS, 'DELETE FROM tags'])
    const backup = new Database(findFileByPattern(directory, /\.backup$/))
    const getVersionAndTagCount = (connection) => [
      connection.pragma('user_version', { simple: true }),
      connection.prepare('SELECT * FROM tags').all().length,
    ]
    expect(getVersionAndTagCount(backup)).toEqual([MIGRATIONS.length, 3])
    expect(getVersionAndTagCount(db)).toEqual([MIGRATIONS.length + 1, 0])
    for (const connection of [db, backup]) connection.close()
  })

  test('is rolled back if a migration fails', () => {
    const { directory, file } = createSavedLibrary()
    expect(() => openDatabase(file, [...MIGRATIONS, 'DELETE FROM tags', 'nonsense'])).toThrow('cannot be opened')
    expect(reopenLibrary(directory).replays.listTags()).toEqual(['kept'])
  })
})

describe.skipIf(process.platform === 'win32')('a read-only library', () => {
  function restrictPermissions({ directory, file }, fileMode, directoryMode) {
    chmodSync(file, fileMode)
    chmodSync(directory, directoryMode)
    // Root bypasses file permissions.
    const isRoot = process.geteuid() === 0
    if (isRoot) process.seteuid(NOBODY_UID)
    const restorePermissions = () => {
      if (isRoot) process.seteuid(0)
      chmodSync(directory, 0o700)
    }
    onTestFinished(restorePermissions)
    return restorePermissions
  }

  test.each([
    ['file', 0o444, 0o777],
    ['directory', 0o666, 0o555],
    ['file and directory', 0o444, 0o555],
  ])('with a read-only %s opens for reading, with a notice', (_, fileMode, directoryMode) => {
    const saved = createSavedLibrary()
    restrictPermissions(saved, fileMode, directoryMode)
    const library = reopenLibrary(saved.directory)
    expect(library.notices).toEqual([{ code: 'library.readOnly' }])
    expect(library.replays.search({}, 0, 9).total).toBe(3)
    expect(() => library.replays.setTags(saved.replays[0].id, [])).toThrow('The library is read-only')
    library.tryWrite(() => library.settings.set('myNames', []))
    expect(library.settings.get('myNames')).toEqual(['Bisu'])
  })

  test('of an older version opens for reading, and is not modified', () => {
    const saved = createVersion1Library()
    const bytes = readFileSync(saved.file)
    restrictPermissions(saved, 0o444, 0o555)
    const library = reopenLibrary(saved.directory)
    expect([library.notices, library.replays.countEntries()]).toEqual([[{ code: 'library.readOnly' }], 1])
    expect(readFileSync(saved.file).equals(bytes)).toBe(true)
  })

  test('clears its notice and reports a change once it is writable', async () => {
    const saved = createSavedLibrary()
    const restorePermissions = restrictPermissions(saved, 0o666, 0o555)
    const library = reopenLibrary(saved.directory)
    const changed = Promise.withResolvers()
    onTestFinished(pollLibrary(library, () => changed.resolve(library.notices)))
    expect(library.notices).toHaveLength(1)
    restorePermissions()
    expect(await changed.promise).toEqual([])
  })
})

test('a library that another process has locked for writing opens without a notice', () => {
  const { directory, file } = createSavedLibrary()
  const otherConnection = new Database(file).exec('BEGIN IMMEDIATE')
  onTestFinished(() => otherConnection.close())
  expect(reopenLibrary(directory).notices).toEqual([])
})

test('a full disk rolls back the transaction with a disk-full error, and writes succeed once space is available', () => {
  const { directory } = createSavedLibrary()
  const pragma = vi.spyOn(Database.prototype, 'pragma')
  const library = reopenLibrary(directory)
  const [db] = pragma.mock.contexts
  pragma.mockRestore()
  const addManyReplays = () => populateLibrary(library, 50, { bytes: Buffer.alloc(9000) })

  db.pragma(`max_page_count = ${db.pragma('page_count', { simple: true }) + 20}`)
  expect(addManyReplays).toThrow('The disk that holds the library is full')
  expect(library.replays.countEntries()).toBe(3)
  db.pragma('max_page_count = 1000000')
  addManyReplays()
  expect([library.replays.countEntries(), db.pragma('integrity_check', { simple: true })]).toEqual([50, 'ok'])
})

test('the cache evicts its oldest entries when it is full, and all entries of other versions', () => {
  const { db } = openDatabase(createSavedLibrary().file)
  new AnalysisCache(db, 'old').put('stale', Buffer.alloc(1))
  const cache = new AnalysisCache(db, 'new', 25)
  expect(cache.get('stale')).toBeNull()
  for (const key of ['a', 'b', 'c']) cache.put(key, Buffer.alloc(10))
  expect(db.prepare('SELECT key FROM analysis_cache ORDER BY key').pluck().all()).toEqual(['b', 'c'])
  db.close()
})

test.each([
  ['new', () => createSavedLibrary()],
  ['migrated', createVersion1Library],
])('the file of a %s library shrinks when replays are removed', (_, createLibrary) => {
  const { directory, file } = createLibrary()
  const library = reopenLibrary(directory)
  const initialSize = statSync(file).size
  const replays = populateLibrary(library, 8, { bytes: Buffer.alloc(500_000, 1) })
  expect(statSync(file).size).toBeGreaterThan(initialSize + 2_000_000)
  for (const { id } of replays) library.replays.remove(id)
  expect(statSync(file).size).toBeLessThan(initialSize + 50_000)
})
