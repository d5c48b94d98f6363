import { MEGABYTE } from '../../../archive/bytes.ts'

/** Input limits. Each is far above real games and is checked before the corresponding memory is allocated. */
export const LIMITS = {
  /** The largest files are maps with embedded music. */
  fileBytes: 128 * MEGABYTE,
  mapBytes: 64 * MEGABYTE,
  commandBytes: 64 * MEGABYTE,
  commands: 4_000_000,
  /** 24 hours at the fastest game speed, 42 ms per frame. */
  frames: Math.round((24 * 3600 * 1000) / 42),
}
