import type { ChatLine } from '../../src-main/analysis/model/chat.ts'
import { lightenForDarkBackground } from '../../src-main/presentation/display-list/colors.ts'
import { messages } from '../app/messages.svelte.ts'
import { service } from '../app/service.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'

export interface ChatEntry extends ChatLine {
  readonly sender: string
  readonly color: string
}

/** How long a line stays on the map, in playback time. */
const RECENT_SECONDS = 7
const MAX_RECENT_LINES = 4

/** The game's chat. It is never a mark on the map, so a picture or a page cannot contain it. */
export class Chat {
  /** Sorted by frame. */
  entries = $state.raw<readonly ChatEntry[]>([])
  readonly #game: GameSession

  constructor(game: GameSession) {
    this.#game = game
    const toEntry = (line: ChatLine): ChatEntry => ({
      ...line,
      // Brood War's color codes are control characters.
      text: line.text.replace(/\p{Cc}/gu, ''),
      sender: game.info.players.find(({ slot }) => slot === line.slot)?.name ?? formatText('chat.unknownSender'),
      color: lightenForDarkBackground(game.getPlayerColor(line.slot)),
    })
    if (game.info.frames > 0)
      service
        .getChat({ analysisKey: game.analysisKey })
        .then((lines) => (this.entries = lines.map(toEntry)), messages.reportError)
  }

  get recentEntries(): ChatEntry[] {
    const { frame, frameRate } = this.#game.clock
    return this.entries
      .filter((entry) => entry.frame <= frame && frame < entry.frame + RECENT_SECONDS * frameRate)
      .slice(-MAX_RECENT_LINES)
  }
}
