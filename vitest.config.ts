import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { defineConfig } from 'vitest/config'

// Only a failing test reaches these timeouts, even on a loaded machine.
const TIMEOUTS = { testTimeout: 300_000, hookTimeout: 300_000, expect: { poll: { timeout: 45_000 } } }
// Gives each `InputError` its English text, as the entry points do.
const setupFiles = 'src-main/presentation/messages/format-message.ts'
// Inherited by every process that a test starts. A test of the background analysis resumes it.
process.env.HIGHGROUND_SUMMARIES = 'paused'

export default defineConfig({
  test: {
    globalSetup: 'tests/support/announce-shared-data.ts',
    projects: [
      { test: { ...TIMEOUTS, setupFiles, name: 'unit', include: ['tests/**/*.test.ts'], exclude: ['tests/e2e/**'] } },
      {
        test: {
          ...TIMEOUTS,
          setupFiles,
          name: 'e2e',
          env: { HIGHGROUND_CACHE: join(tmpdir(), 'highground-test-cache') },
          include: ['tests/e2e/**/*.test.ts'],
          fileParallelism: false,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
})
