import type { ReplayInfo } from '../../analysis/model/replay-info.ts'
import { formatMessage } from './format-message.ts'

/** Replaces the messages in `info` with their text, for JSON output. */
export const formatReplayInfo = (info: ReplayInfo): object => ({
  ...info,
  winner: { ...info.winner, reason: formatMessage(info.winner.reason) },
  warnings: info.warnings.map(formatMessage),
})
