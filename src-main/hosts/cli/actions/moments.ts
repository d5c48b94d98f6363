import { describeCoverage } from '../../../analysis/model/unit-coverage.ts'
import { formatClock } from '../../../analysis/model/clock.ts'
import { getMoments } from '../../../operations/moments.ts'
import type { Moment } from '../../../analysis/review/moment.ts'
import { resolvePlayer } from '../../../operations/requests/resolve-input.ts'
import type { MomentOptions } from '../commands/options.ts'
import { openAnalysis } from '../open-analysis.ts'
import { formatCount, printLines, printJson, formatTable, printWarning } from '../terminal.ts'
import { formatMessage, formatMessageField } from '../../../presentation/messages/format-message.ts'
import { enableLateTiering } from '../v8-flags.ts'

export function printMoments(file: string, options: MomentOptions): void {
  enableLateTiering()
  const analysis = openAnalysis(file, options)
  const slot = options.player === undefined ? null : resolvePlayer(analysis, options.player).slot
  for (const warning of describeCoverage(analysis.match)) printWarning(formatMessage(warning))
  const allMoments = getMoments(analysis)
  const moments = allMoments.filter(({ player }) => slot === null || player === slot)
  // With `--cells`, converts `position` and omits the fields that contain other pixel coordinates.
  const toOutputMoment = (moment: Moment): object => {
    const { frame, endFrame, kind, player, position, message, source } = moment
    const { coordinateSystem } = analysis
    return coordinateSystem.usesCells
      ? {
          frame,
          endFrame,
          kind,
          player,
          position: coordinateSystem.toPoint(position),
          text: formatMessage(message),
          source,
        }
      : formatMessageField(moment)
  }
  if (options.json) return printJson(moments.map(toOutputMoment))
  if (analysis.info.kind === 'map')
    return printLines(`${analysis.info.map.name} is a map without a game, so it has no moments.`)
  const rows = moments.map(({ frame, kind, message }) => [
    formatClock(analysis.rules, frame).padStart(5),
    kind,
    formatMessage(message),
  ])
  printLines(
    `${formatCount(moments.length, 'moment')} on ${analysis.info.map.name}, from ${analysis.reconstruction.tracks.source} units`,
    ...formatTable(rows),
  )
}
