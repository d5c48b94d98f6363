import { describeLength } from '../../analysis/model/message-params.ts'
import type { GameRules } from '../../analysis/model/rules.ts'
import { formatMessage } from './format-message.ts'

/** Formats a length of `pixels` in the game's native unit and the current language: `48 px`, `1.5 cells`. */
export const formatLength = (rules: Pick<GameRules, 'countsInTiles'>, pixels: number): string =>
  formatMessage(describeLength(rules, pixels))
