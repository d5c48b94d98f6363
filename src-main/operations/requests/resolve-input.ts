// Resolves user input (times, player names and positions) against one game.
import { normalizePlayerName } from '../../analysis/model/account.ts'
import { findFrameGap } from '../../analysis/model/unit-coverage.ts'
import type { Player } from '../../analysis/model/replay-info.ts'
import { TILE_SIZE, type Frame, type Pixel } from '../../analysis/grid/coordinates.ts'
import { createInputError } from '../../analysis/input-error.ts'
import type { GameAnalysis } from '../../analysis/game-analysis.ts'
import { describeClock } from '../../analysis/model/message-params.ts'

type GameContext = Pick<GameAnalysis, 'info' | 'rules'>

export type TimeInput = { readonly text: string } & ({ readonly frame: number } | { readonly seconds: number })

function assertIsReplay({ info }: GameContext): void {
  if (info.kind === 'map') throw createInputError('query.mapHasNoPlayers')
}

/** Converts a clock time to the first frame that displays it. Throws if `time` is after the end of the game. */
export function resolveFrame(game: GameContext, time: TimeInput): Frame {
  const { info, rules } = game
  const frame = 'frame' in time ? time.frame : Math.max(0, Math.ceil(time.seconds * rules.framesPerSecond - 1e-6))
  if (frame <= info.frames) return frame
  assertIsReplay(game)
  // Spreadsheets interpret 6:30 as a time of day, and save it as 06:30:00.
  const isTimeOfDay = /^\d+:\d\d:00$/.test(time.text)
  throw createInputError('query.timeAfterEnd', {
    time: time.text,
    end: describeClock(rules, info.frames),
    frames: info.frames,
    isTimeOfDay,
  })
}

/** Like `resolveFrame`, but also throws if no unit's state is known at `time`, as after the end of a state file. */
export function resolveCoveredFrame(game: GameContext & Pick<GameAnalysis, 'match'>, time: TimeInput): Frame {
  const frame = resolveFrame(game, time)
  const reason = findFrameGap(game.match, frame)
  if (reason) throw createInputError('query.timeNotCovered', { time: time.text, reason })
  return frame
}

/**
 * Finds a player by slot or name. A slot takes precedence over a numeric name, since that player can be selected by
 * their own slot.
 */
export function resolvePlayer(game: GameContext, slotOrName: string): Player {
  assertIsReplay(game)
  const { players } = game.info
  const matches = [
    players.filter(({ slot }) => String(slot) === slotOrName.trim()),
    players.filter(({ name }) => name === slotOrName),
    players.filter(({ name }) => normalizePlayerName(name) === normalizePlayerName(slotOrName)),
    // pandas writes an integer column with empty cells as floats, such as "1.0".
    players.filter(({ slot }) => `${slot}.0` === slotOrName.trim()),
  ].find(({ length }) => length > 0)
  if (matches?.length === 1) return matches[0]
  const choices = (matches ?? players).map(({ slot, name }) => `${slot} (${name})`).join(', ')
  throw createInputError(matches ? 'query.ambiguousPlayer' : 'query.unknownPlayer', { player: slotOrName, choices })
}

/** Converts `point` from the user's coordinate system to pixels. Throws if it is outside the map. */
export function resolvePosition(
  { info: { map }, coordinateSystem }: GameContext & Pick<GameAnalysis, 'coordinateSystem'>,
  point: readonly [number, number],
): Pixel {
  const [x, y] = coordinateSystem.toPixel(point)
  const [width, height] = [map.width * TILE_SIZE, map.height * TILE_SIZE]
  if (x >= 0 && y >= 0 && x < width && y < height) return [x, y]
  const { usesCells } = coordinateSystem
  const size = usesCells ? { width: map.width, height: map.height } : { width, height }
  throw createInputError('query.pointOffMap', { point: point.join(), usesCells, ...size })
}
