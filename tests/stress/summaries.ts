// Usage: npm run stress:summaries [-- KILL_COUNT]. Needs `npm run build`.
import { mkdtempDisposableSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { killDuringSummaries } from '../support/kill-summaries.ts'

using directory = mkdtempDisposableSync(join(tmpdir(), 'highground-stress-'))
const printProgress = (killCount, summaryCount) => console.error(`${killCount} kills, ${summaryCount} summaries`)
console.log(await killDuringSummaries(directory.path, Number(process.argv[2] ?? 100), printProgress))
