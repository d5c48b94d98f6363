import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { setImmediate } from 'node:timers/promises'
import Database from 'better-sqlite3'
import { expect, onTestFinished, test } from 'vitest'
import { getDatabasePath } from '../../src-main/library/library.ts'
import {
  createNumberedFiles,
  createNumberedReplay,
  createService,
  connectClient,
  startService,
  writeFiles,
} from '../support/service.ts'

/** Takes a lock from this thread, so a service that blocked on it would never see its release. */
function lockLibrary(libraryDirectory, mode) {
  const db = new Database(getDatabasePath(libraryDirectory)).exec(`BEGIN ${mode}`)
  onTestFinished(() => db.close())
  return () => db.exec('COMMIT')
}

test('while another process writes, reads are answered and edits wait, and they are applied in order', async () => {
  const { client, service, libraryDirectory } = await startService()
  const unlock = lockLibrary(libraryDirectory, 'IMMEDIATE')
  const edits = ['first', 'second'].map((name) => client.setMyNames({ names: [name] }))
  expect(await client.getLibraryOverview()).toMatchObject({ myNames: [], notices: [] })
  unlock()
  // This edit arrives when the lock is free, before the waiting ones have been retried.
  const { library } = service
  await Promise.all([...edits, library.retryWhileLocked(() => library.settings.set('myNames', ['third']))])
  expect((await client.getLibraryOverview()).myNames).toEqual(['third'])
})

test('under an exclusive lock the service stays responsive, and reads and imports finish after its release', async () => {
  const { client, receivedEvents, libraryDirectory } = await startService()
  const { id } = await client.addFile({ name: 'a.rep', bytes: new Uint8Array(createNumberedReplay(9)) })
  const unlock = lockLibrary(libraryDirectory, 'EXCLUSIVE')
  const search = client.searchLibrary({ filter: { text: 'a.rep' }, offset: 0, limit: 9 })
  const report = client.importDirectory({ path: writeFiles(createNumberedFiles(3)), watch: false, task: 'import' })
  await client.cancelTask({ task: 'another task' })
  await setImmediate()
  unlock()
  expect([(await search).entries[0].id, (await report).added, receivedEvents.reportError]).toEqual([id, 3, []])
})

test.each([
  ['a current', 3, 'EXCLUSIVE'],
  ['an older', 1, 'EXCLUSIVE'],
  ['an older', 1, 'IMMEDIATE'],
])(
  'the service starts on %s library (version %i) under an %s lock, and opens it afterwards',
  async (_, version, mode) => {
    const fixture = readFileSync(new URL(`../library/version-${version}/library.sqlite.gz`, import.meta.url))
    const libraryDirectory = writeFiles({ 'library.sqlite': gunzipSync(fixture) })
    const unlock = lockLibrary(libraryDirectory, mode)
    const { client } = connectClient(createService({ libraryDirectory }))
    const [overview, lessons] = [client.getLibraryOverview(), client.listLessons()]
    expect(await client.resolveLanguage({ systemLocale: 'en-US' })).toBe('en')
    unlock()
    expect(await overview).toMatchObject({ myNames: ['Scripted Protoss'], notices: [] })
    expect((await lessons)[0].steps[0]).toHaveProperty('marker')
  },
)
