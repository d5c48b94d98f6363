import { readOriginalId } from '../../analysis/copy-trailer.ts'
import { computeSha1, computeSha256 } from '../../analysis/digests.ts'
import type { ReplayInfo } from '../../analysis/model/replay-info.ts'

/** The library identifies a file by the SHA-256 of its content, and a copy without chat by that of its original. */
export const computeFileId = (bytes: Uint8Array): string => readOriginalId(bytes) ?? computeSha256(bytes)

/** Returns the value of BWAPI's `mapHash()`. Undefined for a replay, which does not contain the original map file. */
export const computeMapFileHash = ({ kind }: ReplayInfo, readBytes: () => Uint8Array): string | undefined =>
  kind === 'map' ? computeSha1(readBytes()) : undefined
