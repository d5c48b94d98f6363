// A Brood War replay continues until the player who saves it leaves, which can be minutes after the loser did.
import type { Frame } from '../grid/coordinates.ts'
import { memoizeByObject } from '../memoize-by-object.ts'
import type { Match } from '../model/match.ts'
import { secondsToFrames } from './samples.ts'

/** A winner who leaves at once still records this much, which counts as part of the game. */
const MAX_TRAILING_SECONDS = 10

/** Returns the last frame at which two teams have units, or the replay's last frame if that is about the same. */
export const getGameEndFrame = memoizeByObject((match: Match): Frame => {
  const { tracks, players } = match
  const lastFrameBySlot = new Map<number, Frame>()
  for (let unit = 0; unit < tracks.count; unit++) {
    const slot = tracks.owner[unit]
    lastFrameBySlot.set(slot, Math.max(lastFrameBySlot.get(slot) ?? 0, tracks.death[unit] - 1))
  }
  const teams = Map.groupBy(
    players.filter(({ observer }) => !observer),
    ({ team }) => team,
  )
  // A player without tracks, such as a computer, is assumed to stay.
  const [, endFrame = tracks.frames] = [...teams.values()]
    .map((team) => Math.max(...team.map(({ slot }) => lastFrameBySlot.get(slot) ?? tracks.frames)))
    .sort((a, b) => b - a)
  return endFrame < tracks.frames - secondsToFrames(match, MAX_TRAILING_SECONDS) ? endFrame : tracks.frames
})
