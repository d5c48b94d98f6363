import { computeSha256 } from '../../digests.ts'

/** Newest first. Each expansion's data depends on that of the earlier ones. */
const DATA_MOD_NAMES = {
  'Legacy of the Void': 'Void',
  'Heart of the Swarm': 'Swarm',
  'Wings of Liberty': 'Liberty',
} as const

export type Expansion = keyof typeof DATA_MOD_NAMES

/** Returns the newest expansion among a replay's dependencies. A bot game lists none. */
export const findExpansion = (dependencyHashes: readonly string[]): Expansion | undefined =>
  (Object.keys(DATA_MOD_NAMES) as Expansion[]).find((expansion) =>
    dependencyHashes.includes(computeSha256(`Standard Data: ${DATA_MOD_NAMES[expansion]}.SC2Mod`)),
  )
