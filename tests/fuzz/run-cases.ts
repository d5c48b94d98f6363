import { Script } from 'node:vm'
import { expect } from 'vitest'
import { InputError } from '../../src-main/analysis/input-error.ts'
import { createSeededRandom } from '../support/random.ts'

/** For a campaign: FUZZ_SCALE=20 FUZZ_SEED=100000 npx vitest run tests/fuzz */
const SCALE = Number(process.env.FUZZ_SCALE ?? 1)
const FIRST_SEED = Number(process.env.FUZZ_SEED ?? 0)

// The inputs are small, and a typical case takes milliseconds. Only a hang or a superlinear cost reaches these limits.
const MAX_CPU_SECONDS = 10
const MAX_PEAK_MEMORY_GROWTH_MB = 512
/** Interrupts a synchronous loop, which the test runner's timeout cannot. */
const INTERRUPT_TIMEOUT_MS = 120_000

const CALL_SCRIPT = new Script('globalThis.runFuzzCase()')

/** Returns false if `runCase` throws an `InputError`. Throws any other error, and if the case exceeds a limit. */
async function runLimitedCase(runCase) {
  const [startCpuUsage, startPeakKb] = [process.cpuUsage(), process.resourceUsage().maxRSS]
  let isAccepted = true
  try {
    globalThis.runFuzzCase = runCase
    await CALL_SCRIPT.runInThisContext({ timeout: INTERRUPT_TIMEOUT_MS, displayErrors: false })
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    isAccepted = false
  }
  expect(process.cpuUsage(startCpuUsage).user / 1e6, 'CPU seconds').toBeLessThan(MAX_CPU_SECONDS)
  const peakGrowthMb = (process.resourceUsage().maxRSS - startPeakKb) / 1024
  expect(peakGrowthMb, 'growth of the peak memory in MB').toBeLessThan(MAX_PEAK_MEMORY_GROWTH_MB)
  return isAccepted
}

/**
 * Calls `runCase` with `caseCount` seeded generators. Each call must return or throw an `InputError`, within the limits
 * of time and memory, and at least one must return. Reports the first seed of each distinct failure.
 */
export async function runFuzzCases(caseCount, runCase) {
  const failuresByCause = new Map()
  let acceptedCount = 0
  for (let seed = FIRST_SEED; seed < FIRST_SEED + caseCount * SCALE; seed++) {
    try {
      acceptedCount += await runLimitedCase(() => runCase(createSeededRandom(seed)))
    } catch (error) {
      const cause = error.stack
        .split('\n')
        .slice(0, 3)
        .map((line) => line.slice(0, 200))
        .join('\n')
      if (!failuresByCause.has(cause)) failuresByCause.set(cause, `seed ${seed}: ${cause}`)
    }
  }
  expect([...failuresByCause.values()]).toEqual([])
  expect(acceptedCount).toBeGreaterThan(0)
}
