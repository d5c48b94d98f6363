import { mkdtempDisposableSync, readFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { getDatabasePath, Library } from '../../src-main/library/library.ts'
import { describeFile } from '../../src-main/operations/files/describe-files.ts'
import { computeGameSummary } from '../../src-main/operations/summaries.ts'
import { loadProfile } from '../../src-main/service/profiles/load-profile.ts'
import { getSharedPath, listSharedFiles } from '../support/shared-data.ts'
import { measureBestCpuMs } from './timing.ts'

const GAME_COUNT = 50_000
const SEED_GAME_COUNT = 20
const MAP_COUNT = 100

/** Analyses real duels, and gives one side of each to the same player. Returns the CPU time of one summary. */
export function seedLibrary(library, seedGameCount) {
  const ids = listSharedFiles('broodwar/truth-1v1').map((file) => file.split('.')[0])
  let totalMs = 0
  for (const name of ids.slice(0, seedGameCount)) {
    const bytes = readFileSync(getSharedPath(`broodwar/replays/${name}.rep`))
    const game = describeFile(bytes)
    const ownPlayer = game.info.players.find(({ observer }) => !observer)
    const players = game.info.players.map((player) => (player === ownPlayer ? { ...player, name: 'Me' } : player))
    library.replays.add({ ...game, info: { ...game.info, players }, bytes, fileName: name })
    totalMs += measureBestCpuMs(1, () => library.summaries.saveSummary(game.id, computeGameSummary({ bytes })))
  }
  return totalMs / seedGameCount
}

/** Repeats the stored rows. Each copy has an opponent of its own, and one of `MAP_COUNT` maps. */
export function replicateGames(directory, gameCount, seedGameCount) {
  const db = new Database(getDatabasePath(directory))
  const copyId = `substr(replay_id, 1, 58) || printf('%06d', n)`
  const copySummaryId = `summary_id + n * ${seedGameCount}`
  const copyOpponent = (column) => `iif(name = 'Me', ${column}, ${column} || n)`
  const getCopiesSql = (table) =>
    `(WITH seeds AS MATERIALIZED (SELECT * FROM ${table}) SELECT * FROM seeds CROSS JOIN copies)`
  db.exec(`PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF; PRAGMA cache_size = -400000;
    BEGIN;
    CREATE TEMP TABLE copies AS WITH RECURSIVE numbers (n) AS (
      SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < ${gameCount / seedGameCount}) SELECT n FROM numbers;
    INSERT INTO replays SELECT substr(id, 1, 58) || printf('%06d', n), file_name, imported_at, info, info_version, winner_team, map_hash
      FROM ${getCopiesSql('replays')};
    INSERT INTO listing SELECT played_at - n * 1e9, ${copyId}, kind, seconds, matchup, map_name, players, words, ${copySummaryId}, summary_version
      FROM ${getCopiesSql('listing')};
    INSERT INTO summaries SELECT id + n * ${seedGameCount}, ${copyId}, version, missing_map, body FROM ${getCopiesSql('summaries')} ORDER BY 1;
    INSERT INTO summary_terms SELECT term, ${copySummaryId}, player_index, seconds FROM ${getCopiesSql('summary_terms')} ORDER BY 2;
    INSERT INTO summary_chat SELECT ${copySummaryId}, words FROM ${getCopiesSql('summary_chat')} ORDER BY 1;
    INSERT INTO player_games SELECT ${copyOpponent('account')}, played_at - n * 1e9, ${copyId}, slot, ${copyOpponent('name')},
        ${copyOpponent('search_name')}, game, matchup, result, replace(labels, '"map:', '"map:' || (n % ${MAP_COUNT / seedGameCount}))
      FROM ${getCopiesSql('player_games')};
    COMMIT`)
  db.close()
}

export function runBenchmark() {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'highground-bench-'))
  const library = new Library(directory.path, 'bench')
  const summaryMs = seedLibrary(library, SEED_GAME_COUNT)
  replicateGames(directory.path, GAME_COUNT, SEED_GAME_COUNT)
  const { gameCount, strategies } = loadProfile(library, 'name:me')
  if (gameCount !== GAME_COUNT) throw new Error(`gameCount is ${gameCount}, not ${GAME_COUNT}`)

  const strategy = strategies[0].name
  const filters = [
    { strategy },
    { opponentStrategy: strategy, matchup: 'TvZ' },
    { finding: 'supplyBlock' },
    { finding: 'fight', player: 'Me' },
    { unit: 'probe', unitBeforeSeconds: 300 },
    { chat: 'gg' },
    { chat: 'never said' },
    { finding: 'supplyBlock', unit: 'zergling', unitBeforeSeconds: 400, player: 'Me', race: 'Zerg', chat: 'g' },
  ]
  const searches = filters.map((filter) => ({
    ms: measureBestCpuMs(5, () => library.replays.search({ ...filter, kind: 'replay' }, 0, 60)),
    note: `slowest: ${JSON.stringify(filter)}, ${library.replays.search(filter, 0, 1).total} results`,
  }))
  const rows = [
    { key: 'summaryPerGame', ms: summaryMs, limit: 1200, note: 'CPU time with terrain; 100 a minute on two cores' },
    {
      key: 'profileIn50000',
      ms: measureBestCpuMs(5, () => loadProfile(library, 'name:me')),
      limit: 200,
      note: 'a player in every game',
    },
    {
      key: 'playerListIn50000',
      ms: measureBestCpuMs(5, () => library.players.searchPlayers('', 100)),
      note: 'of 50,000 players',
    },
    { key: 'eventSearchIn50000', limit: 50, ...searches.sort((a, b) => b.ms - a.ms)[0] },
  ]
  library.close()
  return rows
}
