// Runs every *.bench.ts in this directory, or those named on the command line. Each exports `runBenchmark()`, which
// returns rows of { key, ms, limit?, baselineMs?, note? }. `limit` is a fraction of `baselineMs`, or of a peer's time for
// `key`. Without either, it is in milliseconds on the reference machine, and is scaled by the yardstick beside it.
// Exits with 1 if a row exceeds its limit.
import { execFileSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { hasSharedData, SHARED_DIRECTORY } from '../support/shared-data.ts'

const { values: options, positionals: names } = parseArgs({
  options: { json: { type: 'boolean' }, child: { type: 'boolean' } },
  allowPositionals: true,
})
const runNodeScript = (...args) =>
  JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }))
const roundToThreeDigits = (ms) => +ms.toPrecision(3)

/** The time of warthog's JPS2+, which prepares each map, as a fraction of its JPS2's, which does not. */
const JPS2_PLUS_TIME_RATIO = 0.9

/** The peers were timed on one core, so these benchmarks run without V8's compiler and garbage collector threads. */
const SINGLE_THREADED_NAMES = ['reading', 'search', 'terrain']

function runInChildProcess(name) {
  const flags = SINGLE_THREADED_NAMES.includes(name) ? ['--single-threaded'] : []
  return runNodeScript(...flags, import.meta.filename, '--child', name)
}

/** The yardstick's time on the machine of docs/reference/figures.md. */
const REFERENCE_YARDSTICK_MS = 11.5

/** Returns the peers' times by row key, scaled to this machine. */
function measurePeerTimes() {
  const times = runNodeScript(join(SHARED_DIRECTORY, 'tools/yardstick.mjs'))
  return {
    ...times,
    warthogPerQuery: roundToThreeDigits(times.warthogPerQuery * JPS2_PLUS_TIME_RATIO),
    warthogUnpreparedPerQuery: times.warthogPerQuery,
  }
}

function toComparisonRow({ key, ms, limit, baselineMs, note = '' }, peerTimes) {
  const peerMs = baselineMs === undefined ? peerTimes[key] : roundToThreeDigits(baselineMs)
  const targetMs = limit === undefined ? undefined : limit * (peerMs ?? peerTimes.yardstick / REFERENCE_YARDSTICK_MS)
  return {
    work: key,
    'ours, ms': roundToThreeDigits(ms),
    'peer, ms': peerMs ?? '',
    ratio: peerMs ? roundToThreeDigits(ms / peerMs) : '',
    'target, ms': targetMs === undefined ? '' : roundToThreeDigits(targetMs),
    met: targetMs === undefined ? '' : ms <= targetMs ? 'yes' : 'NO',
    note,
  }
}

/** A shared host's speed can change within a run, so the peers' times are the mean of those before and after. */
function compareBenchmark(name) {
  const timesBefore = measurePeerTimes()
  const rows = runInChildProcess(name)
  const peerTimes = Object.fromEntries(
    Object.entries(measurePeerTimes()).map(([key, ms]) => [key, roundToThreeDigits((ms + timesBefore[key]) / 2)]),
  )
  return rows.map((row) => toComparisonRow(row, peerTimes))
}

if (!hasSharedData) {
  console.error('The benchmarks need the real replays and maps in ../shared/data.')
  process.exitCode = 1
} else if (options.child) {
  const { runBenchmark } = await import(`./${names[0]}.bench.ts`)
  console.log(JSON.stringify(await runBenchmark()))
} else {
  const allNames = readdirSync(import.meta.dirname).flatMap((file) => file.match(/^(.*)\.bench\.ts$/)?.[1] ?? [])
  // Each benchmark runs in a separate process, so that its heap and JIT state do not affect the next.
  const comparisons = (names.length ? names : allNames).flatMap(compareBenchmark)
  if (options.json)
    console.log(JSON.stringify(Object.fromEntries(comparisons.map((row) => [row.work, row['ours, ms']]))))
  else console.table(comparisons)
  const missedKeys = comparisons.filter(({ met }) => met === 'NO').map(({ work }) => work)
  if (missedKeys.length > 0) {
    console.error(`Targets missed: ${missedKeys.join(', ')}`)
    process.exitCode = 1
  }
}
