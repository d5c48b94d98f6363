import { ECONOMY_STEP_FRAMES, EMPTY_ECONOMY, type Economy } from '../analysis/economy/economy.ts'
import type { GameAnalysis } from '../analysis/game-analysis.ts'
import type { Frame } from '../analysis/grid/coordinates.ts'
import { createInputError } from '../analysis/input-error.ts'
import type { Message } from '../analysis/model/message.ts'
import { formatEconomyCsv, formatEconomyJson, type EconomyExport } from '../exports/economy-files.ts'
import { loadAnalysisFromFile, type GamePaths } from './loading/load-analysis.ts'

/** Over all players. A game of two hours between eight has 60,000 at the default step. */
const MAX_ROW_COUNT = 500_000

export const getEconomy = ({ reconstruction }: GameAnalysis): Economy => reconstruction.economy ?? EMPTY_ECONOMY

function prepareExport(analysis: GameAnalysis, stepFrames: Frame): EconomyExport {
  const { info, rules } = analysis
  if (info.kind === 'map') throw createInputError('economy.mapHasNone')
  const economy = getEconomy(analysis)
  const rowCount = Math.ceil(info.frames / stepFrames) * economy.players.length
  if (rowCount > MAX_ROW_COUNT) throw createInputError('economy.tooManyRows', { rowCount, limit: MAX_ROW_COUNT })
  return { info, rules, tracks: analysis.reconstruction.tracks, economy, stepFrames }
}

interface EconomyFiles {
  readonly json: string
  readonly csv: string | null
  /** Why each player who is not in the files is missing. */
  readonly omissions: readonly { readonly name: string; readonly reason: Message }[]
}

/** Returns the text of a game's economy files, sampled at an interval of `every` frames. */
export function exportEconomyFiles({
  every,
  includesCsv,
  ...paths
}: GamePaths & { readonly every: Frame; readonly includesCsv: boolean }): EconomyFiles {
  const analysis = loadAnalysisFromFile(paths)
  const game = prepareExport(analysis, every)
  const omissions = analysis.info.players.flatMap(({ slot, name }) =>
    analysis.reconstruction.untracked.filter((player) => player.slot === slot).map(({ reason }) => ({ name, reason })),
  )
  return { json: formatEconomyJson(game), csv: includesCsv ? formatEconomyCsv(game) : null, omissions }
}

export const exportEconomyCsv = (analysis: GameAnalysis): string =>
  formatEconomyCsv(prepareExport(analysis, ECONOMY_STEP_FRAMES))
