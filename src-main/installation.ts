import { join } from 'node:path'

/** Defined at build time as a hash of the analysis code and its data tables. */
declare const ANALYSIS_VERSION: string

/** The paths of this build's files, and its analysis version. */
export interface Installation {
  readonly root: string
  readonly workerScript: string
  readonly wallWorkerScript: string
  readonly preloadScript: string
  readonly rendererDirectory: string
  readonly sampleGame: string
  readonly analysisVersion: string
}

/** `mainDirectory` must be an entry point's directory, because the bundler relocates every other module. */
export function getInstallation(mainDirectory: string): Installation {
  const root = join(mainDirectory, '../..')
  return {
    root,
    workerScript: join(mainDirectory, 'worker.js'),
    wallWorkerScript: join(mainDirectory, 'wall-worker.js'),
    preloadScript: join(mainDirectory, '../preload/index.cjs'),
    rendererDirectory: join(mainDirectory, '../renderer'),
    sampleGame: join(root, 'resources/sample/highground-sample.rep'),
    analysisVersion: ANALYSIS_VERSION,
  }
}
