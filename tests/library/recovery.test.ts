import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import Database from 'better-sqlite3'
import * as fc from 'fast-check'
import { describe, expect, onTestFinished, test } from 'vitest'
import { getDatabasePath, Library } from '../../src-main/library/library.ts'
import { DERIVED_TABLES, MIGRATIONS } from '../../src-main/library/migrations.ts'
import { openDatabase } from '../../src-main/library/open-database.ts'
import { writeCorruptionMarker } from '../../src-main/library/recovery/corruption-marker.ts'
import { PAGE_BYTES, PageFile } from '../../src-main/library/recovery/page-file.ts'
import { describeFile } from '../../src-main/operations/files/describe-files.ts'
import { formatMessage } from '../../src-main/presentation/messages/format-message.ts'
import { createDrillAttempt } from '../support/notes.ts'
import { createSyntheticSummary } from './synthetic-summaries.ts'
import { createNumberedReplay, createTemporaryDirectory, writeFiles } from '../support/service.ts'

const GAME_COUNT = 60
// The padding gives each file overflow pages, as a real replay has.
const GAMES = Array.from({ length: GAME_COUNT }, (_, index) => {
  const bytes = Buffer.concat([createNumberedReplay(index), Buffer.alloc(9000, index + 1)])
  return { ...describeFile(bytes), bytes, fileName: `game ${index}.rep` }
})

let intactBytes

/** Returns the path of a closed library that has rows in every table, mostly one for each game. */
function createSavedLibrary() {
  if (intactBytes) return getDatabasePath(writeFiles({ 'library.sqlite': intactBytes }))
  const directory = createTemporaryDirectory()
  const library = new Library(directory, 'test')
  library.runInTransaction(() => {
    library.settings.set('myNames', ['Bisu'])
    for (const [index, game] of GAMES.entries()) {
      library.replays.add(game)
      library.replays.setTags(game.id, [`tag ${index}`])
      library.seenFiles.recordFile({ path: join(directory, game.fileName), size: 1, modifiedAt: 1 }, game.id)
      library.notes.save(game.id, { id: `note ${index}`, kind: 'text', belongsTo: 'replay', text: '벙커 '.repeat(40) })
      library.players.mergePlayers([`name:player ${index}`, `name:${'smurf '.repeat(20)}${index}`])
      library.savedSearches.saveSearch({ name: `Search ${index}`, filter: { chat: 'gg '.repeat(50) } })
      library.walls.add(game.id, { name: 'Wall', start: [index, 0], against: 'Zerg_Zergling', buildings: [] })
      library.drills.addAttempt(game.id, createDrillAttempt(`attempt-${index}`))
      library.attachments.addAttachment(game.id, `attachment-${index}`, Buffer.alloc(300, index))
      library.cache.put(`terrain/${game.id}`, Buffer.alloc(300, index))
      library.summaries.saveSummary(game.id, createSyntheticSummary(game.info, index))
      library.notes.remove(game.id, `removed-${index}`)
    }
  })
  library.close()
  const db = new Database(getDatabasePath(directory))
  db.exec(`INSERT INTO lessons (id, title, edited_at) VALUES ('lesson', 'Title', 1);
    INSERT INTO lesson_steps (lesson_id, position, replay_id, words, body) SELECT 'lesson', rowid, id, '', '{}' FROM replays;
    INSERT INTO removed_replays VALUES ('removed')`)
  db.close()
  intactBytes = readFileSync(db.name)
  return db.name
}

function openLibrary(file) {
  const library = new Library(join(file, '..'), 'test')
  onTestFinished(() => library.close())
  return library
}

function readTables(file) {
  const db = new Database(file, { readonly: true })
  const names = db
    .prepare(`SELECT name FROM sqlite_schema WHERE type = 'table'`)
    .pluck()
    .all()
    .filter((name) => !DERIVED_TABLES.includes(name))
  const tables = Object.fromEntries(names.map((name) => [name, db.prepare(`SELECT * FROM ${name}`).all()]))
  db.close()
  tables.settings = tables.settings.filter(({ key }) => key !== 'lastRecovery')
  for (const row of tables.replays) delete row.info_version
  // Comparing buffers element by element is slow.
  for (const row of [...tables.replay_files, ...tables.attachments]) row.bytes = row.bytes.toString('base64')
  return tables
}

/** Returns the byte offset and the cell count of the middle page of type `pageType` in `tree`. */
function findPage(file, tree, pageType = 'leaf') {
  const db = new Database(file)
  const pages = db.prepare('SELECT pageno, ncell FROM dbstat WHERE name = ? AND pagetype = ?').all(tree, pageType)
  db.close()
  const { pageno, ncell } = pages[pages.length >> 1]
  return { offset: (pageno - 1) * PAGE_BYTES, cellCount: ncell }
}

/** Zeroes the middle page of its type in `tree`, flags the file as a failed query does, and returns its cell count. */
function zeroPage(file, tree, pageType) {
  const { offset, cellCount } = findPage(file, tree, pageType)
  writeFileSync(file, readFileSync(file).fill(0, offset, offset + PAGE_BYTES))
  writeCorruptionMarker(file)
  return cellCount
}

/** Overwrites each `target` page with the original content of its `source` page, and flags the file. */
function copyPages(file, ...copies) {
  const [originalBytes, bytes] = [readFileSync(file), readFileSync(file)]
  for (const { source, target } of copies)
    originalBytes.copy(bytes, target.offset, source.offset, source.offset + PAGE_BYTES)
  writeFileSync(file, bytes)
  writeCorruptionMarker(file)
}

const swapPages = (file, first, second) =>
  copyPages(file, { source: first, target: second }, { source: second, target: first })

const USER_VERSION_OFFSET = 60
const WRITE_VERSION_OFFSET = 18

const readFixture = (version) =>
  gunzipSync(readFileSync(join(import.meta.dirname, `version-${version}/library.sqlite.gz`)))

const getNotice = (library) => library.notices.map(formatMessage).join()
const listIntactGames = (library) => GAMES.filter(({ id }) => library.replays.hasIntactFile(id))
const listQuarantinedFiles = (file) =>
  readdirSync(join(file, '..'))
    .filter((name) => name.includes('.damaged-'))
    .map((name) => join(file, '..', name))

test('the page reader returns the same rows as SQLite', async () => {
  const file = join(createTemporaryDirectory(), 'rows.sqlite')
  const value = fc.oneof(
    fc.constant(null),
    fc.maxSafeInteger().map(BigInt),
    fc.bigInt({ min: -70_000n, max: 70_000n }),
    fc.double({ min: 0.1, max: 0.9, noNaN: true }),
    fc.string({ unit: 'grapheme' }),
    fc.integer({ min: 0, max: 13_000 }).map((length) => Buffer.alloc(length, `${length}`)),
  )
  const property = fc.property(
    fc.array(fc.tuple(value, value), { size: 'medium' }),
    fc.boolean(),
    (rows, hasRowids) => {
      const db = new Database(':memory:').exec(
        `CREATE TABLE t (k INT PRIMARY KEY, a, b) ${hasRowids ? '' : 'WITHOUT ROWID'}`,
      )
      rows.forEach((row, key) => db.prepare('INSERT INTO t VALUES (?, ?, ?)').run(key, ...row))
      writeFileSync(file, db.serialize())
      const pageFile = new PageFile(file)
      const records = pageFile.walkTree(2).pages.flatMap((page) => [...pageFile.iterateRecords(page)])
      pageFile.close()
      const actualRows = records.map(({ values }) => values).sort(([a], [b]) => a - b)
      expect(JSON.stringify(actualRows)).toBe(JSON.stringify(db.prepare('SELECT * FROM t ORDER BY k').raw().all()))
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 20 })
})

describe('a corrupt library', () => {
  test.each([
    ['listing', 'internal'],
    ['replays', 'internal'],
    ['replay_files', 'internal'],
    ['notes', 'internal'],
    ['saved_searches', 'internal'],
    ['drill_attempts', 'internal'],
    ['attachments', 'internal'],
    ['analysis_cache', 'internal'],
    ...DERIVED_TABLES.map((table) => [table, 'leaf']),
    ['tags', 'leaf'],
    ['tags', 'internal'],
    ['sqlite_autoindex_notes_1', 'leaf'],
    ['sqlite_schema', 'internal'],
    ['sqlite_schema', 'leaf'],
  ])('loses no row if a page of %s (%s) is zeroed', (tree, pageType) => {
    const file = createSavedLibrary()
    const expectedTables = readTables(file)
    zeroPage(file, tree, pageType)
    const corruptBytes = readFileSync(file)
    const library = openLibrary(file)
    expect(getNotice(library)).toContain(`Rescued: ${GAME_COUNT} games and ${GAME_COUNT} notes.`)
    expect(readTables(file)).toEqual(expectedTables)
    expect(library.replays.search({ text: '벙커 tag' }, 0, 1).total).toBe(GAME_COUNT)
    expect(library.players.getIdentity('name:bo').gameCount).toBe(GAME_COUNT)
    expect(library.summaries.listPendingGames()).toHaveLength(GAME_COUNT)
    const [quarantinePath] = listQuarantinedFiles(file)
    expect(getNotice(library)).toContain(quarantinePath)
    expect(readFileSync(quarantinePath).equals(corruptBytes)).toBe(true)
    expect(openLibrary(file).notices).toEqual([])
  })

  test('is tested with rows in every table', () => {
    const db = new Database(createSavedLibrary())
    onTestFinished(() => db.close())
    const names = db.prepare(`SELECT name FROM sqlite_schema WHERE type = 'table'`).pluck().all()
    expect(names.filter((name) => !db.prepare(`SELECT 1 FROM ${name}`).get())).toEqual([])
  })

  test('reports the merged names on a zeroed page, and retains the others', () => {
    const file = createSavedLibrary()
    const lostCount = zeroPage(file, 'player_accounts', 'leaf')
    expect(getNotice(openLibrary(file))).toContain('merged names')
    expect(readTables(file).player_accounts).toHaveLength(2 * GAME_COUNT - lostCount)
  })

  test.each([
    ['notes', 'notes'],
    ['drill_attempts', 'answers to drills'],
    ['saved_searches', 'saved searches'],
    ['attachments', 'heatmaps or state files of steps'],
  ])('reports the number of %s on a zeroed page, and retains all other rows', (table, rowName) => {
    const file = createSavedLibrary()
    const expectedTables = readTables(file)
    const lostCount = zeroPage(file, table, 'leaf')
    expect(getNotice(openLibrary(file))).toContain(`Lost: ${lostCount} ${rowName}.`)
    expect(readTables(file)).toEqual({
      ...expectedTables,
      [table]: expect.objectContaining({ length: GAME_COUNT - lostCount }),
    })
  })

  test('rebuilds lost entries from their files, with their names, tags and notes', () => {
    const file = createSavedLibrary()
    zeroPage(file, 'replays', 'leaf')
    const { entries } = openLibrary(file).replays.search({ text: '벙커 tag' }, 0, 100)
    expect(entries.map(({ fileName }) => fileName).sort()).toEqual(GAMES.map(({ fileName }) => fileName).sort())
  })

  test.each(['game', 'players', 'name'])('rereads a game whose entry has a damaged key %s', (key) => {
    const file = createSavedLibrary()
    const expectedTables = readTables(file)
    const bytes = readFileSync(file)
    for (let offset = 0; (offset = bytes.indexOf(`"${key}":`, offset)) >= 0;) {
      const isEntry = bytes.subarray(Math.max(0, offset - 400), offset).includes('{"kind":"replay"')
      bytes.write(isEntry ? '_' : key[0], ++offset)
    }
    expect(bytes.equals(readFileSync(file))).toBe(false)
    writeFileSync(file, bytes)
    writeCorruptionMarker(file)
    expect(getNotice(openLibrary(file))).toContain('Nothing was lost')
    expect(readTables(file).replays).toEqual(expectedTables.replays)
  })

  test('is recovered if its header has an invalid schema format number', () => {
    const file = createSavedLibrary()
    const SCHEMA_FORMAT_OFFSET = 47
    writeFileSync(file, readFileSync(file).with(SCHEMA_FORMAT_OFFSET, 9))
    expect(getNotice(openLibrary(file))).toContain('Nothing was lost')
  })

  test.each([
    ['a note', '"text":"벙커', (library) => GAMES.map(({ id }) => library.notes.listNotes(id)), 'Lost: 1 note.'],
    ['a wall', '"against":', (library) => GAMES.map(({ id }) => library.walls.listWalls(id)), 'Lost: 1 wall.'],
    ['an entry', '"winner":', (library) => GAMES.map(({ id }) => library.replays.getEntry(id)), '1 game’s entry'],
    ['a setting', '["Bisu"]', (library) => library.settings.get('myNames'), 'Lost: 1 setting.'],
  ])('is detected by the content of %s, which SQLite does not check', (_, text, readRows, expectedLoss) => {
    const file = createSavedLibrary()
    // Removes the stale copies of rows from the unused parts of pages.
    new Database(file).exec('PRAGMA secure_delete = ON; VACUUM').close()
    const bytes = readFileSync(file)
    writeFileSync(file, bytes.fill(0, bytes.lastIndexOf(text), bytes.lastIndexOf(text) + 4))
    const damagedLibrary = openLibrary(file)
    expect(() => readRows(damagedLibrary)).toThrow('The library is damaged')
    damagedLibrary.close()
    const library = openLibrary(file)
    expect(getNotice(library)).toContain(expectedLoss)
    expect(() => readRows(library)).not.toThrow()
  })

  test.each([0x00000104, 0x40000004, 0xffffffff])('is not taken for a newer one if its version is %i', (version) => {
    const file = createSavedLibrary()
    const [bytes, expectedTables] = [readFileSync(file), readTables(file)]
    bytes.writeUInt32BE(version, USER_VERSION_OFFSET)
    writeFileSync(file, bytes)
    expect(getNotice(openLibrary(file))).toContain('Nothing was lost')
    expect(readTables(file)).toEqual(expectedTables)
  })

  test.each([
    [4, 1],
    [4, 2],
    [3, 2],
    [2, 1],
    [2, 4],
    [1, 2],
    [1, 4],
  ])('of version %i is recovered if its header says %i', (version, storedVersion) => {
    const bytes = readFixture(version)
    const intactFile = getDatabasePath(writeFiles({ 'library.sqlite': bytes }))
    bytes.writeUInt32BE(storedVersion, USER_VERSION_OFFSET)
    const file = getDatabasePath(writeFiles({ 'library.sqlite': bytes }))
    expect(openLibrary(intactFile).notices).toEqual([])
    expect(getNotice(openLibrary(file))).toContain('Nothing was lost')
    expect(readTables(file)).toEqual(readTables(intactFile))
  })

  test.each([3, 0x81])('is recovered and writable if its write version is %i', (writeVersion) => {
    const file = createSavedLibrary()
    const expectedTables = readTables(file)
    writeFileSync(file, readFileSync(file).with(WRITE_VERSION_OFFSET, writeVersion))
    const library = openLibrary(file)
    expect(getNotice(library)).toContain('Nothing was lost')
    expect(readTables(file)).toEqual(expectedTables)
    expect(() => library.settings.set('myNames', [])).not.toThrow()
  })

  test.each([
    ['write version', WRITE_VERSION_OFFSET, 3],
    ['schema version is 2', USER_VERSION_OFFSET + 3, 2],
    ['schema version is 0', USER_VERSION_OFFSET + 3, 0],
  ])('of a newer release is left unmodified (%s)', (_, offset, value) => {
    const file = createSavedLibrary()
    openDatabase(file, [...MIGRATIONS, 'CREATE TABLE later (a)']).db.close()
    const bytes = readFileSync(file).with(offset, value)
    writeFileSync(file, bytes)
    expect(() => openLibrary(file)).toThrow('saved by a newer Highground')
    expect([readFileSync(file).equals(bytes), listQuarantinedFiles(file)]).toEqual([true, []])
  })

  test.each([
    [['notes'], ['drill_attempts']],
    [['notes'], ['listing']],
    [['notes'], ['notes_by_map']],
    [['notes'], ['sqlite_autoindex_notes_1']],
    [['notes'], ['sqlite_schema']],
    [['lessons'], ['notes_by_map']],
    [['sqlite_autoindex_lessons_1'], ['sqlite_autoindex_notes_1']],
    [
      ['notes', 'internal'],
      ['replays', 'internal'],
    ],
  ])('loses no row and reports no loss if pages of %j and %j are swapped', (first, second) => {
    const file = createSavedLibrary()
    const expectedTables = readTables(file)
    swapPages(file, findPage(file, ...first), findPage(file, ...second))
    expect(getNotice(openLibrary(file))).toContain('Nothing was lost')
    expect(readTables(file)).toEqual(expectedTables)
  })

  test('separates the swapped pages of a table and an index that have the same column types', () => {
    const file = createSavedLibrary()
    const expectedTables = readTables(file)
    swapPages(file, findPage(file, 'tags'), findPage(file, 'tags_by_tag'))
    // No complete b-tree is left to count the rows.
    expect(getNotice(openLibrary(file))).toContain('Lost: possibly some tags.')
    expect(readTables(file)).toEqual(expectedTables)
  })

  test('does not take the records of an index for rows of a table that has the same column types', () => {
    const file = createSavedLibrary()
    const [expectedTables, target] = [readTables(file), findPage(file, 'player_accounts')]
    copyPages(file, { source: findPage(file, 'listing_by_map'), target })
    expect(getNotice(openLibrary(file))).toContain('Lost: possibly some merged names.')
    const accounts = readTables(file).player_accounts
    expect(accounts).toHaveLength(expectedTables.player_accounts.length - target.cellCount)
    expect(expectedTables.player_accounts).toEqual(expect.arrayContaining(accounts))
  })

  test.each([
    ['walls', (count) => `Lost: ${count} notes.`],
    ['notes_by_map', (count) => `Lost: up to ${count} notes.`],
  ])('reports the notes on a page that is overwritten by one of %s', (tree, formatLoss) => {
    const file = createSavedLibrary()
    const target = findPage(file, 'notes')
    copyPages(file, { source: findPage(file, tree), target })
    expect(getNotice(openLibrary(file))).toContain(formatLoss(target.cellCount))
    expect(readTables(file).notes).toHaveLength(GAME_COUNT - target.cellCount)
  })

  test('retains the steps of a lost lesson', () => {
    const file = createSavedLibrary()
    zeroPage(file, 'lessons', 'leaf')
    expect(openLibrary(file).lessons.listLessons()).toMatchObject([
      { title: 'Rescued lesson', steps: { length: GAME_COUNT } },
    ])
  })

  test('reports an error when a query hits the corruption, and retains the notes of a game whose file is lost', () => {
    const file = createSavedLibrary()
    const lostCount = zeroPage(file, 'replay_files', 'leaf')
    rmSync(`${file}.damage-found`)
    expect(() => listIntactGames(openLibrary(file))).toThrow('The library is damaged')

    const library = openLibrary(file)
    const lostGames = GAMES.filter(({ id }) => !library.replays.hasFile(id))
    expect(lostGames).toHaveLength(lostCount)
    expect(getNotice(library)).toMatch(new RegExp(`${lostCount} games? (has|have) lost`))
    expect(() => library.replays.getBytes(lostGames[0].id)).toThrow(`Import ${lostGames[0].fileName} again`)
    for (const game of lostGames) library.replays.add(game)
    expect([listIntactGames(library).length, readTables(file).notes.length]).toEqual([GAME_COUNT, GAME_COUNT])
  })

  test.each([100, PAGE_BYTES, 3 * PAGE_BYTES])('is recovered at once if its last %i bytes are cut off', (byteCount) => {
    const file = createSavedLibrary()
    writeFileSync(file, readFileSync(file).subarray(0, -byteCount))
    const library = openLibrary(file)
    expect(getNotice(library)).toContain('The library was damaged')
    expect(listIntactGames(library).length).toBeGreaterThanOrEqual(GAME_COUNT - 3)
  })

  test('counts a game that has lost both its entry and its file among those to import again', () => {
    const file = createSavedLibrary()
    const db = new Database(file)
    const pages = db
      .prepare(`SELECT pageno FROM dbstat WHERE pagetype = 'leaf' AND (name = 'replays' OR name LIKE '%replay_files%')`)
      .pluck()
      .all()
    db.close()
    const bytes = readFileSync(file)
    for (const page of pages) bytes.fill(0, (page - 1) * PAGE_BYTES, page * PAGE_BYTES)
    writeFileSync(file, bytes)
    writeCorruptionMarker(file)
    expect(getNotice(openLibrary(file))).toContain(`${GAME_COUNT} games have lost their stored files`)
  })

  test.each(['', 'S', 'not a database '.repeat(500)])('with no readable page is reported (%#)', (content) => {
    const file = getDatabasePath(writeFiles({ 'library.sqlite': content }))
    const library = openLibrary(file)
    expect(getNotice(library)).toContain('Nothing in it could be read')
    expect(library.replays.add(GAMES[0])).toBe(true)
  })

  test('of version 1 is recovered and migrated, even without its header', () => {
    const bytes = readFixture(1)
    const [intactFile, file] = [bytes, Buffer.from(bytes).fill(0, 0, 100)].map((content) =>
      getDatabasePath(writeFiles({ 'library.sqlite': content })),
    )
    openLibrary(intactFile)
    expect(getNotice(openLibrary(file))).toContain('Rescued: 1 game and 5 notes. Nothing was lost.')
    expect(readTables(file)).toEqual(readTables(intactFile))
  })

  test('is recovered with a table and a column that a later migration adds', () => {
    const file = createSavedLibrary()
    const migrations = [
      ...MIGRATIONS,
      `CREATE TABLE later (a REAL NOT NULL, b TEXT NOT NULL) STRICT;
       INSERT INTO later SELECT rowid / 2.0, id || id FROM replays;
       ALTER TABLE notes ADD COLUMN extra INTEGER NOT NULL DEFAULT 7`,
    ]
    openDatabase(file, migrations).db.close()
    const expectedTables = readTables(file)
    zeroPage(file, 'later', 'internal')
    openDatabase(file, migrations).db.close()
    expect([listQuarantinedFiles(file).length, readTables(file)]).toEqual([1, expectedTables])
  })

  test.each([1, 2, 3])('is recovered at the next start if the process is killed before rename %i', (renameNumber) => {
    const file = createSavedLibrary()
    const expectedTables = readTables(file)
    zeroPage(file, 'listing', 'leaf')
    const script = join(import.meta.dirname, 'interrupted-recovery.ts')
    expect(() => execFileSync(process.execPath, [script, file, `${renameNumber}`])).toThrow(
      expect.objectContaining({ signal: 'SIGKILL' }),
    )
    expect(getNotice(openLibrary(file))).toContain('Nothing was lost')
    expect([listQuarantinedFiles(file).length, readTables(file)]).toEqual([1, expectedTables])
  })

  test('that the user deleted leaves no marker that affects the new library', () => {
    const file = createSavedLibrary()
    writeCorruptionMarker(file)
    rmSync(file)
    expect([openLibrary(file).notices, readdirSync(join(file, '..'))]).toEqual([[], ['library.sqlite']])
  })
})
