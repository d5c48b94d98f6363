// Damages copies of a library in each way, and prints how many games and notes the recovery retains.
// Usage: node tests/stress/recovery.ts LIBRARY_DIRECTORY
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { getDatabasePath } from '../../src-main/library/library.ts'
import { openDatabase } from '../../src-main/library/open-database.ts'
import { writeCorruptionMarker } from '../../src-main/library/recovery/corruption-marker.ts'
import { PAGE_BYTES } from '../../src-main/library/recovery/page-file.ts'
import { computeFileId } from '../../src-main/operations/files/hashes.ts'
import { formatMessage } from '../../src-main/presentation/messages/format-message.ts'

const source = new Database(getDatabasePath(process.argv[2]), { readonly: true })
const intactBytes = readFileSync(source.name)

function countContents(db) {
  const files = db.prepare('SELECT replay_id, bytes FROM replay_files JOIN listing USING (replay_id)').raw().iterate()
  const gameCount = Iterator.from(files)
    .filter(([id, bytes]) => computeFileId(bytes) === id)
    .toArray().length
  return `${gameCount} games, ${db.prepare('SELECT count(*) FROM notes').pluck().get()} notes`
}

const zeroPage = (page) => () => Buffer.from(intactBytes).fill(0, (page - 1) * PAGE_BYTES, page * PAGE_BYTES)
const pagesByKind = source
  .prepare(`SELECT name || ' ' || pagetype, json_group_array(pageno) FROM dbstat GROUP BY 1`)
  .raw()
  .all()
  .map(([kind, pages]) => [kind, JSON.parse(pages)])
const cases = [
  ...[100, PAGE_BYTES, 2 ** 20, intactBytes.length >> 1].map((size) => [
    `last ${size} bytes cut off`,
    () => intactBytes.subarray(0, -size),
  ]),
  ['first page zeroed', zeroPage(1)],
  ...pagesByKind.map(([kind, pages]) => [`${kind} zeroed`, zeroPage(pages[pages.length >> 1])]),
]

console.log(`intact: ${countContents(source)}`)
for (const [name, createBytes] of cases) {
  const directory = mkdtempSync(join(tmpdir(), 'highground-'))
  writeFileSync(getDatabasePath(directory), createBytes())
  writeCorruptionMarker(getDatabasePath(directory))
  const startUsage = process.cpuUsage()
  const { db, notice } = openDatabase(getDatabasePath(directory))
  const { user, system } = process.cpuUsage(startUsage)
  console.log(
    `${name}: ${countContents(db)}, ${Math.round((user + system) / 1000)} ms | ${formatMessage(notice.params.report)}`,
  )
  db.close()
  rmSync(directory, { recursive: true })
}
