import { setFlagsFromString } from 'node:v8'

/**
 * For a process that analyzes one game. Most of its code is hot for only milliseconds, so by default V8's top tier
 * compiles much of it too late to be of use, and takes a fifth of the CPU time.
 */
export const LATE_TIERING_V8_FLAGS = ['--invocation-count-for-turbofan=150000', '--invocation-count-for-osr=25000']

/** For a command's workers, which can use more memory than a window's. */
export const YOUNG_GENERATION_V8_FLAGS = ['--min-semi-space-size=16', '--max-semi-space-size=16']

/** Call this after the command's modules have loaded, because other flags invalidate the compile cache. */
export const enableLateTiering = (): void => setFlagsFromString(LATE_TIERING_V8_FLAGS.join(' '))
