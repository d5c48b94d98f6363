import { untrack } from 'svelte'
import type { GameSession } from '../session/game-session.svelte.ts'

/** During playback, the marker rests at the goal for this long before the next trip is planned. */
const REST_SECONDS = 3

/**
 * The frame at which the planned trip starts. It follows the clock, except that playback holds it until the trip is
 * over, so that the route stays still while its marker moves.
 */
export class RouteDeparture {
  readonly #clock: GameSession['clock']
  #heldFrame = $state<number | null>(null)

  constructor({ clock, rules }: GameSession, getTripFrames: () => number) {
    this.#clock = clock
    let lastPlayedFrame = -1
    $effect.pre(() => {
      const { frame, isPlaying } = clock
      untrack(() => {
        if (isPlaying) lastPlayedFrame = frame
        const elapsedFrames = frame - (this.#heldFrame ?? Infinity)
        const isTripInProgress =
          elapsedFrames >= 0 && elapsedFrames <= getTripFrames() + REST_SECONDS * rules.framesPerSecond
        if (frame !== lastPlayedFrame) this.#heldFrame = null
        else if (!isTripInProgress) this.#heldFrame = frame
      })
    })
  }

  get frame(): number {
    return this.#heldFrame ?? this.#clock.frame
  }
}
