import { readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { basename, join } from 'node:path'
import Database from 'better-sqlite3'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { getDatabasePath, Library } from '../../src-main/library/library.ts'
import { formatMessage } from '../../src-main/presentation/messages/format-message.ts'
import {
  connectClient,
  createNumberedFiles,
  createNumberedReplay,
  startService,
  writeFiles,
} from '../support/service.ts'
import { hasSharedData, listSharedFiles, getSharedPath } from '../support/shared-data.ts'
import { createCp949Zip } from '../support/zip.ts'

const importDirectory = (client, path, watch = false) => client.importDirectory({ path, watch, task: 'import' })
const countEntries = async (client) => (await client.getLibraryOverview()).count

const snapshotDirectory = (directory) =>
  readdirSync(directory, { withFileTypes: true }).map((entry) => {
    const path = join(directory, entry.name)
    return [path, statSync(path).ctimeMs, entry.isFile() && readFileSync(path, 'base64')]
  })

test('importing a directory reports progress, duplicates and failures, and modifies no source file', async () => {
  const { client, receivedEvents } = await startService()
  const directory = writeFiles({
    ...createNumberedFiles(40),
    'LastReplay.rep': createNumberedReplay(0),
    '지난 시즌/이영호 대 이제동.REP': createNumberedReplay(40),
    'cut short.rep': createNumberedReplay(41).subarray(0, 300),
    'empty.rep': '',
    'notes.txt': 'not a replay',
    '._game 1.rep': 'what macOS leaves on a stick',
  })
  symlinkSync(directory, join(directory, 'circle'), 'junction')
  const initialState = snapshotDirectory(directory)

  const report = await importDirectory(client, directory)
  expect(report).toMatchObject({ added: 41, duplicates: 1, cancelled: false })
  expect(report.failures.map(({ path, cause }) => [basename(path), formatMessage(cause)])).toEqual([
    ['cut short.rep', expect.stringContaining('cut short')],
    ['empty.rep', expect.stringContaining('empty')],
  ])
  const doneCounts = receivedEvents.reportProgress.map(([, progress]) => progress.done)
  expect(doneCounts).toEqual(doneCounts.toSorted((a, b) => a - b))
  expect(receivedEvents.reportProgress.at(-1)).toEqual(['import', { label: 'Importing', done: 44, total: 44 }])
  expect(snapshotDirectory(directory)).toEqual(initialState)

  const { entries } = await client.searchLibrary({ filter: { text: '이제동' }, offset: 0, limit: 9 })
  expect(entries).toMatchObject([{ fileName: '이영호 대 이제동.REP', matchup: 'TvZ' }])
  await client.removeReplay({ id: entries[0].id })
  expect(await importDirectory(client, directory)).toMatchObject({ added: 1, duplicates: 41 })
})

test('a cancelled import retains the reported files and stops watching, and the next import resumes', async () => {
  let shouldCancel = true
  const cancelOnProgress = (task, { done }) => shouldCancel && done > 0 && client.cancelTask({ task })
  const { client } = await startService({ on: { reportProgress: cancelOnProgress } })
  // Far more files than the workers can import before the cancel request arrives.
  const directory = writeFiles(createNumberedFiles(400))
  const { added, cancelled } = await importDirectory(client, directory, true)
  expect([cancelled, added > 0, added < 400]).toEqual([true, true, true])
  expect(await client.getLibraryOverview()).toMatchObject({ count: added, watchedDirectories: [] })
  shouldCancel = false
  expect(await importDirectory(client, directory)).toMatchObject({ added: 400 - added, duplicates: added })
})

test('closing the window during an import leaves the directory watched, and the next start completes the import', async () => {
  const { service, libraryDirectory } = await startService()
  const { client, connection } = connectClient(service, { reportProgress: () => connection.close() })
  expect(await importDirectory(client, writeFiles(createNumberedFiles(60)), true)).toMatchObject({ cancelled: true })
  await service.close()
  const restarted = await startService({ libraryDirectory })
  await expect.poll(() => countEntries(restarted.client)).toBe(60)
})

test('invalid input raises an error with the file name and cause, and leaves the library unchanged', async () => {
  const { client, service, receivedEvents, libraryDirectory } = await startService()
  const readDatabaseFile = () => readFileSync(join(libraryDirectory, 'library.sqlite'), 'base64')
  const initialState = readDatabaseFile()
  const addFile = (name, bytes) => client.addFile({ name, bytes: new Uint8Array(bytes) })
  await expect(addFile('사진.rep', Buffer.from('just some text '.repeat(99)))).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(/^사진\.rep: .*replay/),
  })
  await expect(addFile('half.rep', createNumberedReplay(1).subarray(0, 400))).rejects.toThrow(/^half\.rep: .*cut short/)
  await expect(importDirectory(client, join(libraryDirectory, 'nowhere'))).rejects.toThrow(
    'nowhere: there is no such folder',
  )
  await expect(client.searchLibrary({ filter: {}, offset: -1, limit: 5 })).rejects.toMatchObject({ name: 'InputError' })
  await service.openPath(join(libraryDirectory, 'gone.rep'))
  await expect
    .poll(() => receivedEvents.reportError)
    .toEqual([[expect.stringContaining('gone.rep: there is no such file')]])
  expect(readDatabaseFile()).toBe(initialState)

  const { id } = await addFile('first.rep', createNumberedReplay(1))
  expect(await addFile('copy.rep', createNumberedReplay(1))).toMatchObject({ id, fileName: 'first.rep' })
  expect(createNumberedReplay(1).equals(service.library.replays.getBytes(id))).toBe(true)
})

test('a write by another process emits refreshLibrary', async () => {
  const { client, receivedEvents, libraryDirectory } = await startService()
  const otherLibrary = new Library(libraryDirectory, 'test')
  otherLibrary.settings.set('myNames', ['Bisu'])
  otherLibrary.close()
  await expect.poll(() => receivedEvents.refreshLibrary).toHaveLength(1)
  expect(await client.getLibraryOverview()).toMatchObject({ myNames: ['Bisu'] })
})

test('zip archives and lesson files are imported from a directory or an upload, and every failure is reported', async () => {
  const { client } = await startService()
  const badFiles = Object.fromEntries(Array.from({ length: 7 }, (_, index) => [`bad ${index}.rep`, 'text']))
  const lessonFile = readFileSync(join(import.meta.dirname, '../library/version-1/lesson.highground'))
  const archive = createCp949Zip({
    '결승/이영호.rep': createNumberedReplay(1),
    'b.highground': lessonFile,
    ...badFiles,
  })
  const report = await importDirectory(client, writeFiles({ 'pack.zip': archive, 'a.highground': lessonFile }))
  expect(report).toMatchObject({ added: 2, duplicates: 1, failures: { length: 7 } })
  expect(report.lessonFiles.map(({ path, summary }) => [basename(path), summary.lessons.added])).toEqual([
    ['a.highground', 1],
    ['b.highground', 0],
  ])
  const { entries } = await client.searchLibrary({ filter: { text: '이영호' }, offset: 0, limit: 9 })
  expect(entries).toMatchObject([{ fileName: '이영호.rep' }])

  const uploadReport = await client.importArchive({ name: 'pack.zip', bytes: new Uint8Array(archive), task: 'upload' })
  expect([uploadReport.duplicates, uploadReport.failures[0].path]).toEqual([2, join('pack.zip', 'bad 0.rep')])
})

test.each([
  ['changed', 'UPDATE replay_files SET bytes = zeroblob(length(bytes))'],
  ['lost', 'DELETE FROM replay_files'],
])('importing a replay again repairs a stored copy that is %s', async (_, corruptionSql) => {
  const { client, service, libraryDirectory } = await startService()
  const bytes = new Uint8Array(createNumberedReplay(1))
  const directory = writeFiles({ 'a.rep': bytes })
  await importDirectory(client, directory)
  const [{ id }] = service.library.replays.search({}, 0, 1).entries
  for (const importAgain of [
    () => importDirectory(client, directory),
    () => client.addFile({ name: 'a.rep', bytes }),
  ]) {
    new Database(getDatabasePath(libraryDirectory)).exec(corruptionSql).close()
    await importAgain()
    expect(createNumberedReplay(1).equals(service.library.replays.getBytes(id))).toBe(true)
  }
})

test('a typed path may have quotes and ~, and importing without watching stops watching', async () => {
  const { client } = await startService()
  const home = writeFiles({ 'replays/a.rep': createNumberedReplay(1) })
  onTestFinished(() => void vi.unstubAllEnvs())
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, home)
  await importDirectory(client, ' "~/replays" ', true)
  expect((await client.getLibraryOverview()).watchedDirectories).toEqual([join(home, 'replays')])
  await importDirectory(client, '~/replays', false)
  expect(await client.getLibraryOverview()).toMatchObject({ count: 1, watchedDirectories: [] })
  for (const path of ['', '  '])
    await expect(client.resolveImportPath({ path })).rejects.toThrow(/^Enter the path of a folder\.$/)
})

describe.skipIf(!hasSharedData)('with real files', () => {
  test('every sample replay and map is imported', async () => {
    const { client } = await startService()
    for (const directory of ['broodwar/replays', 'broodwar/maps']) {
      const { added, duplicates, failures } = await importDirectory(client, getSharedPath(directory))
      expect([added + duplicates, failures]).toEqual([listSharedFiles(directory).length, []])
    }
  })
})
