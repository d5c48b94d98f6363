// Opens replays sequentially in a real window, then scrubs, and prints the peak memory use by process type. Linux only.
// usage: npm run stress:memory -- [--host browser|desktop] [--replays 100] [--minutes 10]
import { readdirSync, readFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { openWindow } from '../support/window.ts'
import { SAMPLE_REPLAYS } from './samples.ts'

const { values: options } = parseArgs({
  options: {
    host: { type: 'string', default: 'browser' },
    replays: { type: 'string', default: '100' },
    minutes: { type: 'string', default: '10' },
  },
})

// The tests' default is `paused`, but a user's is not.
process.env.HIGHGROUND_SUMMARIES = 'running'

const SAMPLE_INTERVAL_MS = 100
const MAX_MEGABYTES = 700

/** Returns an empty text for a process that has exited. */
function readProcessFile(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8')
  } catch {
    return ''
  }
}

/** Returns no ids for a process that has exited. */
function listThreadIds(pid) {
  try {
    return readdirSync(`/proc/${pid}/task`)
  } catch {
    return []
  }
}

const listDescendantPids = (pid) =>
  listThreadIds(pid)
    .flatMap((threadId) => readProcessFile(pid, `task/${threadId}/children`).match(/\d+/g) ?? [])
    .flatMap((childPid) => [childPid, ...listDescendantPids(childPid)])

function getProcessType(command) {
  if (command.includes('--type=renderer')) return 'renderer'
  if (command.includes('--type=gpu-process')) return 'gpu'
  return /worker\.js|NodeService/.test(command) ? 'workers' : 'rest'
}

/** Sums the proportional set size (PSS) by process type, so that a shared page is counted once. */
function measureMemoryMegabytes() {
  const megabytesByType = { renderer: 0, gpu: 0, workers: 0, rest: 0, all: 0 }
  for (const pid of listDescendantPids(process.pid)) {
    const megabytes = Math.round(readProcessFile(pid, 'smaps_rollup').match(/^Pss:\s+(\d+)/m)?.[1] / 1024) || 0
    megabytesByType[getProcessType(readProcessFile(pid, 'cmdline'))] += megabytes
    megabytesByType.all += megabytes
  }
  return megabytesByType
}

const app = await openWindow(options.host)
const slider = app.page.getByRole('slider', { name: 'Time' })
const seekToFraction = async (fraction) => app.seek(Math.floor(fraction * (await slider.getAttribute('max'))))

let samples = []
let peakMegabytes = 0
const sampleTimer = setInterval(() => samples.push(measureMemoryMegabytes()), SAMPLE_INTERVAL_MS)

/** Prints the highest sample since the previous call. */
function printMemoryUsage(label) {
  const peak = samples.reduce((highest, sample) => (sample.all > highest.all ? sample : highest))
  console.log(label.padEnd(12), JSON.stringify(peak))
  peakMegabytes = Math.max(peakMegabytes, peak.all)
  samples = []
}

const replays = SAMPLE_REPLAYS.filter((_, index) => index % 2 === 0)
  .slice(-options.replays)
  .reverse()
for (const [index, file] of replays.entries()) {
  await app.dropFile(file)
  await app.waitForRender(0)
  await app.page.keyboard.press('2')
  await seekToFraction(0.7)
  if (index % 10 === 9) printMemoryUsage(`${index + 1} replays`)
}

for (let minute = 1, step = 0; minute <= options.minutes; minute++) {
  await app.page.keyboard.press(['2', '3', 'K'][minute % 3])
  for (const endTimeMs = Date.now() + 60_000; Date.now() < endTimeMs;) await seekToFraction((++step * 0.013) % 1)
  printMemoryUsage(`minute ${minute}`)
}
clearInterval(sampleTimer)
console.log(`Peak: ${peakMegabytes} MB, against a limit of ${MAX_MEGABYTES}.`)
console.log(app.errors.length === 0 ? 'No errors.' : app.errors)
process.exitCode = app.errors.length === 0 && peakMegabytes <= MAX_MEGABYTES ? 0 : 1
await app.close()
