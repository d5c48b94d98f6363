// Runs the worker from source. No build defines the analysis version there, so the disk cache could be stale and is off.
import { enableCompileCache } from 'node:module'

// Caches type stripping too, which would otherwise take seconds in every worker.
enableCompileCache()
globalThis.ANALYSIS_VERSION = 'test'
process.env.HIGHGROUND_CACHE = 'off'
await import('../../src-main/worker.ts')
