import { createMessage } from './message.ts'
import type { ReplayInfo } from './replay-info.ts'

/** Returns the warnings of reading the file, and then one if its unit statistics are estimated. */
export const listGameWarnings = ({ warnings, unitStatsSource, version }: ReplayInfo): ReplayInfo['warnings'] =>
  unitStatsSource ? [...warnings, createMessage('warning.estimatedUnitStats', { version: version ?? '' })] : warnings
