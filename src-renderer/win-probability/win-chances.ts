import { service } from '../app/service.ts'
import type { GameSession } from '../session/game-session.svelte.ts'

type Series = NonNullable<Awaited<ReturnType<typeof service.getWinProbability>>>

/** The open game's win probability, which the timeline's track and readout share. */
export class WinChances {
  /** Resolves to null if the probability is unknown. */
  readonly request: Promise<Series | null>
  readonly #game: GameSession

  constructor(game: GameSession) {
    this.#game = game
    this.request = service.getWinProbability({ analysisKey: game.analysisKey }).catch(() => null)
  }

  /** Returns `series` with the selected player's side first. */
  orientSeries(
    series: Series,
  ): Pick<Series, 'step'> & { sides: readonly (readonly number[])[]; values: readonly number[] } {
    const { step, sides, values } = series
    if (sides[1].every((slot) => slot !== this.#game.player)) return series
    return { step, sides: sides.toReversed(), values: values.map((value) => 1 - value) }
  }
}
