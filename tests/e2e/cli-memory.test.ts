import { statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runCli, SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { createLongReplay } from '../support/long-game.ts'
import { writeFiles } from '../support/service.ts'

const HEAP_LIMIT_MB = 80

test('units streams a state file that is larger than the heap', () => {
  const cwd = writeFiles({ 'game.rep': createLongReplay(20) })
  const env = { ...process.env, NODE_OPTIONS: `--max-old-space-size=${HEAP_LIMIT_MB}` }
  expect(runCli('units game.rep --every 1 --out out', { cwd, env }).status).toBe(0)
  expect(statSync(join(cwd, 'out/game.jsonl')).size).toBeGreaterThan(HEAP_LIMIT_MB * 2 ** 20)
})

test('export writes each time of --at as it is computed, so that 20 take little more memory than one', () => {
  const cwd = writeFiles({
    'report-memory.cjs': 'if (!process.send) process.on("exit", () => console.log(process.resourceUsage().maxRSS))',
  })
  const env = { ...process.env, NODE_OPTIONS: '--require ./report-memory.cjs' }
  function measurePeakMegabytes(timeCount) {
    const times = Array.from({ length: timeCount }, (_, index) => `--at ${1000 + 100 * index}`).join(' ')
    const { stdout, status } = runCli('export', [SAMPLE_REPLAY_PATH], `--no-walls --out ${timeCount} ${times}`, {
      cwd,
      env,
    })
    expect(status).toBe(0)
    return stdout.trim().split('\n').at(-1) / 1024
  }
  expect(measurePeakMegabytes(20) - measurePeakMegabytes(1)).toBeLessThan(120)
})
