// Reviews, profiles, routes and exports every sample map and replay of both games, from source and in one process.
// usage: npm run stress:sweep -- [--shard INDEX/COUNT] [FILE_NAME_SUBSTRING...]
import assert from 'node:assert/strict'
import { mkdtempDisposableSync, readFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { parseArgs } from 'node:util'
import { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'
import { getAccountKey } from '../../src-main/analysis/model/account.ts'
import { Library } from '../../src-main/library/library.ts'
import { getDurationSeconds } from '../../src-main/operations/files/describe-files.ts'
import { computeFileId } from '../../src-main/operations/files/hashes.ts'
import { summarizeGame } from '../../src-main/operations/summaries.ts'
import { loadProfile } from '../../src-main/service/profiles/load-profile.ts'
import { computeQuantile } from '../bench/timing.ts'
import { readSharedFile, readSharedJson } from '../support/shared-data.ts'
import { exportPack, GAME_STEPS, measureCpuMs, REPLAY_STEPS } from './game-steps.ts'
import { SWEPT_FILES } from './samples.ts'

const { values, positionals: nameFilters } = parseArgs({
  options: { shard: { type: 'string', default: '1/1' } },
  allowPositionals: true,
})
const [shardNumber, shardCount] = values.shard.split('/').map(Number)
const mapPathsByReplayName = new Map(
  readSharedJson('starcraft2/index.json').replays.map(({ file, pair }) => [basename(file), pair?.map]),
)

using directory = mkdtempDisposableSync(join(tmpdir(), 'highground-sweep-'))
const library = new Library(directory.path, 'sweep')
const exportedMapHashes = new Set()
const runsByStep = {}

function checkProfiles(analysis, bytes) {
  const { info } = analysis
  const id = computeFileId(bytes)
  library.replays.add({ id, info, bytes, fileName: 'game', seconds: getDurationSeconds(info) })
  library.summaries.saveSummary(id, summarizeGame(analysis))
  for (const player of info.players.filter(({ observer, computer }) => !observer && !computer))
    assert(loadProfile(library, getAccountKey(player)).gameCount > 0, `${player.name} has no game`)
}

/** A pack's walls depend only on the map, and take most of its time, so they are searched once per map. */
function checkPack(analysis) {
  const { hash } = analysis.terrain.map
  const walls = !exportedMapHashes.has(hash)
  exportedMapHashes.add(hash)
  return exportPack(analysis, { walls })
}

async function runStep(step, path, callback) {
  try {
    const ms = await measureCpuMs(callback)
    ;(runsByStep[step] ??= []).push({ file: basename(path), ms })
  } catch (error) {
    console.error(`${basename(path)}, ${step}: ${error.stack.split('\n').slice(0, 3).join('\n')}`)
    process.exitCode = 1
  }
}

const paths = SWEPT_FILES.filter((path) => nameFilters.length === 0 || nameFilters.some((text) => path.includes(text)))
for (const path of paths.filter((_, index) => index % shardCount === shardNumber - 1)) {
  const [bytes, mapPath] = [readFileSync(path), mapPathsByReplayName.get(basename(path))]
  let analysis
  await runStep(
    'read',
    path,
    () => (analysis = new GameAnalysis(bytes, {}, mapPath && readSharedFile(`starcraft2/${mapPath}`))),
  )
  if (!analysis) continue
  const replaySteps = analysis.info.kind === 'replay' && { ...REPLAY_STEPS, profile: checkProfiles }
  for (const [step, callback] of Object.entries({ ...GAME_STEPS, ...replaySteps, export: checkPack }))
    await runStep(step, path, () => callback(analysis, bytes))
}
library.close()

function summarizeRuns(runs) {
  const { file, ms } = runs.reduce((a, b) => (b.ms > a.ms ? b : a))
  const durations = runs.map((run) => run.ms)
  return {
    files: runs.length,
    'total CPU, s': Math.round(durations.reduce((a, b) => a + b) / 1000),
    'median, ms': computeQuantile(durations, 0.5),
    'slowest, ms': ms,
    slowest: file,
  }
}
console.table(Object.fromEntries(Object.entries(runsByStep).map(([step, runs]) => [step, summarizeRuns(runs)])))
