import {
  findSampleIndex,
  type Economy,
  type MarkedRange,
  type PlayerEconomy,
} from '../../src-main/presentation/economy-charts.ts'
import { saveFile } from '../app/files.ts'
import { messages } from '../app/messages.svelte.ts'
import { service } from '../app/service.ts'
import type { GameSession } from '../session/game-session.svelte.ts'

/** The economies of the game's players. */
export class Economies {
  /** Null while loading. */
  economy = $state.raw<Economy | null>(null)
  /** The frame under the pointer on a chart. All charts show their values at it instead of at the clock's. */
  hoveredFrame = $state<number | null>(null)
  readonly #game: GameSession

  constructor(game: GameSession) {
    this.#game = game
    if (game.info.frames > 0)
      service
        .getEconomy({ analysisKey: game.analysisKey })
        .then((economy) => (this.economy = economy), messages.reportError)
  }

  findPlayer(slot: number | null): PlayerEconomy | undefined {
    return this.economy?.players.find((player) => player.slot === slot)
  }

  /** Returns the index into every series for `frame`. */
  readonly findSampleIndex = (frame: number): number => (this.economy ? findSampleIndex(this.economy, frame) : 0)

  showRange({ frame, position }: Omit<MarkedRange, 'endFrame'>): void {
    this.#game.clock.seek(frame)
    if (position) this.#game.stage.flyToPoints([position])
  }

  readonly saveCsv = (): void => {
    const game = this.#game
    service
      .exportEconomyCsv({ analysisKey: game.analysisKey })
      .then((text) => saveFile(game.getExportFileName('.economy.csv'), text), messages.reportError)
  }
}
