import { createHash } from 'node:crypto'

export const computeSha1 = (data: Uint8Array | string): string => createHash('sha1').update(data).digest('hex')
export const computeSha256 = (data: Uint8Array | string): string => createHash('sha256').update(data).digest('hex')
