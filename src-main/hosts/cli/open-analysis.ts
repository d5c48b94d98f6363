import { listGameWarnings } from '../../analysis/model/game-warnings.ts'
import type { Message } from '../../analysis/model/message.ts'
import { describeGap } from '../../analysis/model/unit-coverage.ts'
import { formatClock } from '../../analysis/model/clock.ts'
import { createCoordinateSystem } from '../../analysis/model/coordinate-system.ts'
import { InputError, runWithFileName } from '../../analysis/input-error.ts'
import type { Viewpoint } from '../../analysis/model/threat-query.ts'
import { needsMapFile } from '../../analysis/games/registry.ts'
import { loadAnalysisFromFile } from '../../operations/loading/load-analysis.ts'
import type { GameAnalysis } from '../../analysis/game-analysis.ts'
import { formatMessage } from '../../presentation/messages/format-message.ts'
import type { MomentOptions } from './commands/options.ts'
import { printWarning } from './terminal.ts'

function printMapWarnings(file: string, { terrain: { map } }: GameAnalysis): void {
  const hint = 'Name its file with --map, or import it once for all its replays.'
  for (const warning of map.warnings) printWarning(`${file}: ${formatMessage(warning)} ${hint}`)
}

/** Loads `file`, applies `--state`, `--map` and `--cells`, and prints the file's warnings. */
export function openAnalysis(file: string, { state, mapBytes, cells }: MomentOptions): GameAnalysis {
  return runWithFileName(file, () => {
    const analysis = loadAnalysisFromFile({ path: file, state, mapBytes })
    const { info, rules } = analysis
    if (cells) analysis.coordinateSystem = createCoordinateSystem(rules, info.map)
    if (cells && !analysis.coordinateSystem.usesCells) throw new InputError('--cells is for StarCraft II only')
    for (const warning of listGameWarnings(info)) printWarning(`${file}: ${formatMessage(warning)}`)
    if (needsMapFile(info)) printMapWarnings(file, analysis)
    return analysis
  })
}

const printedGaps = new Set<string>()

/** Warns once in a process about each of `gaps`, because a batch may meet the same one in every row. */
export function warnAboutGaps(gaps: readonly Message[]): void {
  for (const text of gaps.map((reason) => formatMessage(describeGap(reason)))) {
    if (!printedGaps.has(text)) printWarning(text)
    printedGaps.add(text)
  }
}

const getPlayerName = ({ info }: GameAnalysis, slot: number): string =>
  info.players.find((player) => player.slot === slot)?.name ?? `slot ${slot}`

/** Returns text such as `Flash at 6:30 (estimated units)`. */
export function formatViewpoint(analysis: GameAnalysis, { frame, player, view }: Viewpoint): string {
  if (player === null) return 'the enemies given'
  const viewSuffix = view === 'known' ? ', as far as they knew' : ''
  return `${getPlayerName(analysis, player)} at ${formatClock(analysis.rules, frame)}${viewSuffix} (${analysis.reconstruction.tracks.source} units)`
}
