import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { WorkerPool } from '../../src-main/workers/worker-pool.ts'
import { createForkSpawner } from '../../src-main/workers/worker-process.ts'
import { Library } from '../../src-main/library/library.ts'
import { importPaths } from '../../src-main/service/import/import-paths.ts'
import { populateLibrary } from '../library/synthetic-replays.ts'
import { getSharedPath } from '../support/shared-data.ts'
import { measureBestMs } from './timing.ts'

const PAGE_SIZE = 100
const SEED_GAME_COUNT = 10_000
const names = Array.from({ length: 3000 }, (_, index) => (index % 3 ? `Player_${index}` : `선수${index}`))
const maps = Array.from({ length: 200 }, (_, index) => `Ladder Map ${index} 1.0`)
const FILTERS = [
  {},
  { text: 'p' },
  { text: 'player_1234' },
  { text: '선수12 ladder' },
  { text: 'nobody' },
  { player: 'Player_77', race: 'Zerg' },
  { race: 'Protoss' },
  { outcome: { result: 'lost', players: ['player_12', 'player_1234'] } },
  { matchup: 'TvZ', minSeconds: 600 },
  { map: maps[7] },
  { tag: 'cheese' },
  { playedFrom: Date.UTC(2018, 0), playedUntil: Date.UTC(2021, 0) },
]

async function runWithTemporaryLibrary(callback) {
  const directory = mkdtempSync(join(tmpdir(), 'highground-bench-'))
  const library = new Library(directory, 'bench')
  try {
    return await callback(library, directory)
  } finally {
    library.close()
    rmSync(directory, { recursive: true })
  }
}

async function measureMsPerImport(library) {
  const spawnWorker = createForkSpawner(join(import.meta.dirname, '../support/source-worker.ts'))
  const pool = new WorkerPool(spawnWorker, null)
  const start = performance.now()
  const { added } = await importPaths({ library, pool }, [getSharedPath('broodwar/replays')])
  const ms = performance.now() - start
  pool.close()
  return ms / added
}

function seedLibrary(library) {
  const replays = populateLibrary(library, SEED_GAME_COUNT, { names, maps, moments: 1e8 })
  library.runInTransaction(() =>
    replays.slice(0, SEED_GAME_COUNT / 100).forEach(({ id }) => library.replays.setTags(id, ['cheese'])),
  )
}

/**
 * Grows the library to `targetCount` games by copying the seed games with new ids and times. Uses SQL, because adding
 * 500,000 games one by one takes a minute.
 */
function replicateGames(directory, currentCount, targetCount) {
  const db = new Database(join(directory, 'library.sqlite'))
  const copyNumbersSql = `(SELECT value AS n FROM json_each('${JSON.stringify([...Array(targetCount / SEED_GAME_COUNT).keys()].slice(currentCount / SEED_GAME_COUNT))}'))`
  const toCopyIdSql = (column) => `substr(${column}, 1, 60) || printf('-%03d', n)`
  db.exec(`PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF; PRAGMA cache_size = -500000;
    BEGIN;
    CREATE TEMP TABLE seeds AS SELECT id FROM replays WHERE rowid <= ${SEED_GAME_COUNT} ORDER BY id;
    INSERT INTO replays SELECT ${toCopyIdSql('id')}, file_name, imported_at, info, info_version, winner_team, map_hash
      FROM seeds CROSS JOIN replays USING (id) CROSS JOIN ${copyNumbersSql};
    INSERT INTO listing SELECT played_at + n, ${toCopyIdSql('id')}, kind, seconds, matchup, map_name, players, words, NULL, NULL
      FROM seeds CROSS JOIN listing ON replay_id = id CROSS JOIN ${copyNumbersSql};
    INSERT INTO tags SELECT ${toCopyIdSql('id')}, tag FROM seeds CROSS JOIN tags ON replay_id = id CROSS JOIN ${copyNumbersSql};
    COMMIT`)
  db.close()
}

function measureSearches({ replays }, librarySize, limit) {
  const measureSlowestFilter = (key, getOffsets) => {
    const rows = FILTERS.flatMap((filter) =>
      getOffsets(replays.search(filter, 0, PAGE_SIZE).total).map((offset) => ({
        ms: measureBestMs(librarySize > 50_000 ? 1 : 5, () => replays.search(filter, offset, PAGE_SIZE)),
        note: `slowest: ${JSON.stringify(filter)}`,
      })),
    )
    return { key: `${key}${librarySize}`, limit, ...rows.sort((a, b) => b.ms - a.ms)[0] }
  }
  return [
    measureSlowestFilter('searchIn', () => [0]),
    measureSlowestFilter('scrollIn', (total) => [total >> 1, Math.max(0, total - PAGE_SIZE)]),
  ]
}

export async function runBenchmark() {
  const note = 'sample folder into a new library, with the start of the workers'
  const rows = [{ key: 'importPerReplay', ms: await runWithTemporaryLibrary(measureMsPerImport), limit: 10, note }]
  await runWithTemporaryLibrary((library, directory) => {
    seedLibrary(library)
    // The time limit scales linearly with the library size.
    for (const [librarySize, limit] of [
      [50_000, 30],
      [500_000, 300],
    ]) {
      replicateGames(directory, library.replays.countEntries(), librarySize)
      rows.push(...measureSearches(library, librarySize, limit))
    }
  })
  return rows
}
