import { readFileSync } from 'node:fs'
import { generateBotSteps } from '../support/bot-feed.ts'
import { startBotProcess } from '../support/bot-process.ts'
import { getSharedPath } from '../support/shared-data.ts'
import { computeQuantile } from './timing.ts'

/** A 29-minute Protoss against Zerg. Its late states have up to 543 units. */
const GAME = 'a5fd697cbbde'
const MIN_UNIT_COUNT = 400
const LONG_ROUTE_STRIDE = 10

/** Returns the peak resident memory of the process `pid` in MB. Linux only. */
const readPeakMegabytes = (pid) =>
  Math.round(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024)

/** Returns the CPU time in ms of this thread plus the main thread of the process `pid`. Linux only. */
function readCpuMs(pid) {
  // The first call brings this thread's accounting up to date.
  process.cpuUsage()
  const { user, system } = process.threadCpuUsage()
  return (user + system) / 1e3 + parseInt(readFileSync(`/proc/${pid}/schedstat`, 'utf8')) / 1e6
}

/** Feeds a whole game to the built process with every unit visible, and times each round trip in the crowded states.
 * With BENCH_CLOCK=cpu it reports the CPU time of both sides instead, for a loaded machine. */
export async function runBenchmark() {
  const steps = [...generateBotSteps(`${GAME}.truth`, { seesEverything: true })]
  process.env.HIGHGROUND_CACHE = 'off'
  const usesCpuClock = process.env.BENCH_CLOCK === 'cpu'
  const startMs = usesCpuClock ? process.threadCpuUsage() : performance.now()
  const bot = startBotProcess(getSharedPath(`broodwar/replays/${GAME}.rep`))
  const readClockMs = () => (usesCpuClock ? readCpuMs(bot.pid) : performance.now())
  await bot.callMethod('setState', steps[0].state)
  const readyMs = readClockMs() - (usesCpuClock ? (startMs.user + startMs.system) / 1e3 : startMs)

  const times = { setState: [], planRoute: [], planRetreat: [], longRoute: [] }
  const { bases } = await bot.callMethod('getTerrain')
  for (const [index, { state, queries }] of steps.entries()) {
    const calls = [['setState', state], ...queries]
    if (queries.length > 0 && index % LONG_ROUTE_STRIDE === 0)
      calls.push([
        'planRoute',
        { ...queries[0][1], to: bases[index % bases.length].position, frozen: false },
        'longRoute',
      ])
    for (const [method, params, key = method] of calls) {
      const callStartMs = readClockMs()
      await bot.callMethod(method, params)
      if (state.units.length >= MIN_UNIT_COUNT) times[key].push(readClockMs() - callStartMs)
    }
  }
  const memoryNote = process.platform === 'linux' ? `peak memory ${readPeakMegabytes(bot.pid)} MB, of 200 allowed` : ''
  await bot.close()
  const createRows = (key, values, medianLimit, tailLimit) => [
    { key: `${key}Median`, ms: computeQuantile(values, 0.5), limit: medianLimit, note: `${values.length} round trips` },
    { key: `${key}P99`, ms: computeQuantile(values, 0.99), limit: tailLimit },
  ]
  return [
    { key: 'botReady', ms: readyMs, limit: 500, note: memoryNote },
    ...createRows('botUpdate', times.setState, 1, 5),
    ...createRows('botLocalRoute', times.planRoute, 1, 5),
    ...createRows('botRetreat', times.planRetreat, 1, 5),
    ...createRows('botForecastRoute', times.longRoute),
  ]
}
