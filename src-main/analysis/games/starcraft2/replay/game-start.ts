// Tournament maps such as GameHeart's hold a lobby inside the game, and create the players' first units when it ends.
import { hasTrait } from '../../../model/unit-types.ts'
import { findTypeByName } from '../rules.ts'
import type { GameEvents } from './game-events.ts'
import type { TrackerEvent } from './tracker-events.ts'

interface RecordedEvents {
  readonly loops: number
  readonly tracker: readonly TrackerEvent[]
  readonly game: GameEvents | null
}

/** Returns the loop at which the players get their first units if those include a town hall, and otherwise 0. */
function findStartLoop(tracker: readonly TrackerEvent[]): number {
  let startLoop = Infinity
  for (const event of tracker) {
    if (event.loop > startLoop) break
    const type = event.kind === 'born' && event.player > 0 ? findTypeByName(event.name) : undefined
    if (!type?.race) continue
    startLoop = event.loop
    if (hasTrait(type, 'townHall')) return startLoop
  }
  return 0
}

/** Counts the loops of `replay` from the start of play, as its clock did. Earlier events move to loop 0. */
export function removeLobbyPhase<Replay extends RecordedEvents>(replay: Replay): Replay & { lobbyLoops?: number } {
  const { tracker, game, loops } = replay
  const startLoop = findStartLoop(tracker)
  if (startLoop === 0 || startLoop >= loops) return replay
  const shiftEvent = <Event extends { loop: number }>(event: Event): Event => ({
    ...event,
    loop: Math.max(0, event.loop - startLoop),
  })
  return {
    ...replay,
    loops: loops - startLoop,
    lobbyLoops: startLoop,
    tracker: tracker.filter(({ kind, loop }) => kind !== 'stats' || loop >= startLoop).map(shiftEvent),
    game: game && { ...game, events: game.events.map(shiftEvent) },
  }
}
