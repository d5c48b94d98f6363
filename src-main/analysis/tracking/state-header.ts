import { z } from 'zod'
import type { MapData } from '../model/map-data.ts'
import type { Player } from '../model/replay-info.ts'
import type { GameRules } from '../model/rules.ts'
import type { Frame } from '../grid/coordinates.ts'
import { createInputError } from '../input-error.ts'

/** The game that a state file must match. A map opened without a replay has no `players` and 0 `frames`. */
export interface StateFileGame {
  readonly rules: GameRules
  readonly map: MapData
  readonly players: readonly Player[]
  readonly frames: Frame
}

/** A bot stops writing when it leaves the game, which is shortly before or after the replay ends. */
const LENGTH_TOLERANCE_SECONDS = 20

const countSchema = z.int32().nonnegative()
const headerSchema = z.object({
  frames: countSchema,
  step: countSchema.positive(),
  validUntil: countSchema.optional(),
  mapWidth: countSchema,
  mapHeight: countSchema,
  players: z.array(z.object({ slot: countSchema.max(255), race: z.string().optional() })),
  // Highground writes these fields; they are optional for other writers.
  source: z.string().trim().toLowerCase().optional(),
  mapHash: z.string().optional(),
})

export type StateHeader = z.infer<typeof headerSchema>

/**
 * Validates the parsed first `line` of a state file. Throws `InputError` if it is malformed or is for another map or
 * game.
 */
export function parseStateHeader(line: unknown, { rules, map, players, frames }: StateFileGame): StateHeader {
  const { data: header, error } = headerSchema.safeParse(line)
  if (error) {
    const [{ path, message }] = error.issues
    throw createInputError('stateFile.invalidHeader', { issue: [path.join('.'), message].filter(Boolean).join(': ') })
  }
  // A replay's header can misstate the map size, and engines copy that value. An exact match of `frames` therefore
  // skips the size check.
  const hasExactLength = frames > 0 && header.frames === frames
  if (!hasExactLength && (header.mapWidth !== map.width || header.mapHeight !== map.height)) {
    throw createInputError('stateFile.mapSizeMismatch', {
      actualWidth: header.mapWidth,
      actualHeight: header.mapHeight,
      width: map.width,
      height: map.height,
    })
  }
  if (header.mapHash !== undefined && header.mapHash !== map.hash)
    throw createInputError('stateFile.mapHashMismatch', { actual: header.mapHash, expected: map.hash })
  if (frames === 0) return header

  if (Math.abs(header.frames - frames) > Math.max(header.step, LENGTH_TOLERANCE_SECONDS * rules.framesPerSecond))
    throw createInputError('stateFile.lengthMismatch', { actual: header.frames, expected: frames })
  for (const { slot, race } of header.players) {
    const player = players.find((candidate) => candidate.slot === slot)
    if (!player) throw createInputError('stateFile.unknownSlot', { slot })
    const hasRaceMismatch = ['Terran', 'Protoss', 'Zerg'].some((name) => name === race && name !== player.race)
    if (race && hasRaceMismatch && !player.observer)
      throw createInputError('stateFile.raceMismatch', { slot, expected: player.race, actual: race })
  }
  return header
}
