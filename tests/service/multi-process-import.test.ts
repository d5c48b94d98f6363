import { fork } from 'node:child_process'
import { hash } from 'node:crypto'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect, test } from 'vitest'
import { Library } from '../../src-main/library/library.ts'
import { createSeededRandom } from '../support/random.ts'
import {
  createNumberedFiles,
  startService,
  createTemporaryDirectory,
  WORKER_SCRIPT,
  writeFiles,
} from '../support/service.ts'

/** For a long run: HIGHGROUND_KILLS=100 npx vitest run multi-process-import */
const KILL_COUNT = Number(process.env.HIGHGROUND_KILLS ?? 3)
const FILE_COUNT = 400

async function runImporter(libraryDirectory, directory, onProgress) {
  const child = fork(join(import.meta.dirname, 'importer.ts'), [WORKER_SCRIPT, libraryDirectory, directory], {
    execArgv: [],
  })
  const outcome = { done: 0 }
  child.on('message', (message) => {
    Object.assign(outcome, message)
    onProgress?.(outcome, child)
  })
  await once(child, 'close')
  return outcome
}

/** Verifies the database's integrity and each replay's hash, and returns the number of replays. */
function verifyAndCountReplays(libraryDirectory) {
  const library = new Library(libraryDirectory, 'test')
  const { total, entries } = library.replays.search({}, 0, FILE_COUNT)
  expect([library.notices, library.replays.countEntries()]).toEqual([[], total])
  expect(entries.filter(({ id }) => hash('sha256', library.replays.getBytes(id)) !== id)).toEqual([])
  library.close()
  const db = new Database(join(libraryDirectory, 'library.sqlite'))
  expect(db.pragma('integrity_check', { simple: true })).toBe('ok')
  db.close()
  return total
}

test(
  'SIGKILL during an import loses no reported file, and the next import resumes',
  { timeout: KILL_COUNT * 60_000 },
  async ({ annotate }) => {
    const random = createSeededRandom(1)
    const directory = writeFiles(createNumberedFiles(FILE_COUNT))
    let [libraryDirectory, storedCount, killCount, midWriteKillCount] = [createTemporaryDirectory(), 0, 0, 0]
    while (killCount < KILL_COUNT) {
      let timer
      const { done, report } = await runImporter(libraryDirectory, directory, ({ done }, child) => {
        if (done > 0) timer ??= setTimeout(() => child.kill('SIGKILL'), random() * 25)
      })
      if (existsSync(join(libraryDirectory, 'library.sqlite-journal'))) midWriteKillCount++
      const actualCount = verifyAndCountReplays(libraryDirectory)
      expect(actualCount).toBeGreaterThanOrEqual(Math.max(done, storedCount))
      if (!report) killCount++
      storedCount = actualCount
      if (storedCount === FILE_COUNT) [libraryDirectory, storedCount] = [createTemporaryDirectory(), 0]
    }
    const { report } = await runImporter(libraryDirectory, directory)
    expect(report).toMatchObject({ added: FILE_COUNT - storedCount, duplicates: storedCount })
    expect(verifyAndCountReplays(libraryDirectory)).toBe(FILE_COUNT)
    await annotate(`${midWriteKillCount} of ${killCount} kills interrupted a write`)
  },
)

test('three processes concurrently import one directory into a new library, and each replay is added once', async () => {
  const [libraryDirectory, directory] = [createTemporaryDirectory(), writeFiles(createNumberedFiles(FILE_COUNT))]
  const childImports = [runImporter(libraryDirectory, directory), runImporter(libraryDirectory, directory)]
  const { client } = await startService({ libraryDirectory })
  const serviceReport = await client.importDirectory({ path: directory, watch: false, task: 'import' })
  const reports = [serviceReport, ...(await Promise.all(childImports)).map(({ report }) => report)]
  expect(reports.map(({ added, duplicates }) => added + duplicates)).toEqual([FILE_COUNT, FILE_COUNT, FILE_COUNT])
  expect(reports.reduce((sum, { added }) => sum + added, 0)).toBe(FILE_COUNT)
  expect(verifyAndCountReplays(libraryDirectory)).toBe(FILE_COUNT)
})
