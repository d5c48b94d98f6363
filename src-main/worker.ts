import { enableCompileCache, flushCompileCache } from 'node:module'
import { getInstallation } from './installation.ts'

// The compile cache applies only to modules imported after this call, hence the dynamic import.
enableCompileCache()
void import('./workers/run-worker.ts').then(({ runWorker }) => {
  // Node writes the cache on exit, but a worker is killed.
  flushCompileCache()
  runWorker(getInstallation(import.meta.dirname))
})
