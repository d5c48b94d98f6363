import { formatText } from '../../../presentation/messages/format-message.ts'
import type { Field } from '../../../analysis/grid/field.ts'
import { computeInfluenceField, computeThreatField } from '../../../operations/fields.ts'
import { resolveInfluenceQuery, resolveThreatQuery } from '../../../operations/requests/resolve-request.ts'
import type { Viewpoint } from '../../../analysis/model/threat-query.ts'
import { createInfluenceReport, createThreatReport, getThreatUnits } from '../../../exports/reports/field-report.ts'
import { encodeNpy } from '../../../exports/encoding/npy.ts'
import type { Overlay } from '../../../presentation/color-scales/overlay.ts'
import { convertGridRowOrder } from '../../../exports/conventions/convert-coordinates.ts'
import type { GameAnalysis } from '../../../analysis/game-analysis.ts'
import type { MomentOptions } from '../commands/options.ts'
import { formatViewpoint, openAnalysis, warnAboutGaps } from '../open-analysis.ts'
import { saveOutputFile } from '../output-files.ts'
import { printLines, printJson, formatTable } from '../terminal.ts'
import { enableLateTiering } from '../v8-flags.ts'

interface FieldOptions extends MomentOptions {
  readonly npy?: string
  readonly png?: string
}

const formatCellPercentage = ({ values }: Field, predicate: (value: number) => boolean): string =>
  `${((100 * values.filter(predicate).length) / values.length).toFixed(1)}%`

/** Formats the field's maximum (`sign` 1) or minimum (`sign` -1) and its position. Empty if no cell has that sign. */
function formatPeak(
  { coordinateSystem }: GameAnalysis,
  { values, width, cellSize }: Field,
  sign: number,
  units: string,
): string {
  const peakCell = values.reduce(
    (bestCell, value, cell) => (value * sign > values[bestCell] * sign ? cell : bestCell),
    0,
  )
  const position = coordinateSystem.toPoint([
    ((peakCell % width) + 0.5) * cellSize,
    (Math.floor(peakCell / width) + 0.5) * cellSize,
  ])
  return values[peakCell] * sign > 0 ? `, at most ${(values[peakCell] * sign).toFixed(1)} ${units} at ${position}` : ''
}

async function saveFieldFiles(
  analysis: GameAnalysis,
  viewpoint: Viewpoint,
  drawing: { field: Field; kind: Overlay['scale']; target?: number; title: string },
  options: FieldOptions,
): Promise<void> {
  const { values, width, height } = drawing.field
  if (options.npy)
    await saveOutputFile(
      options.npy,
      'NumPy array',
      encodeNpy(convertGridRowOrder(values, width, analysis.coordinateSystem), [height, width]),
      options,
    )
  if (!options.png) return
  const { renderFieldPicture } = await import('../../../presentation/pictures/moment-picture.ts')
  const picture = renderFieldPicture(analysis, viewpoint, { ...drawing, subtitle: analysis.info.map.name })
  await saveOutputFile(options.png, 'picture', picture, options)
}

export async function printThreat(file: string, options: FieldOptions): Promise<void> {
  enableLateTiering()
  const analysis = openAnalysis(file, options)
  const query = resolveThreatQuery(analysis, options)
  const { layer } = query
  const field = computeThreatField(analysis, query)
  warnAboutGaps(field.gaps)
  const target = analysis.threat.getTargetType(query)
  const units = getThreatUnits(layer)
  const title = `${layer === 'detection' ? 'Detection' : `Threat to a ${target.label}`}: ${formatViewpoint(analysis, query)}`
  await saveFieldFiles(
    analysis,
    query,
    { field, kind: layer === 'detection' ? layer : 'threat', target: target.id, title },
    options,
  )
  if (options.json) return printJson(createThreatReport(analysis, query, field))
  const sourcesByType = Map.groupBy(analysis.threat.getSources(query), ({ type }) => analysis.rules.units[type].label)
  const rows = [...sourcesByType].map(([label, { length }]) => [length, label] as const).sort((a, b) => b[0] - a[0])
  const reachedPercent = formatCellPercentage(field, (value) => value > 0)
  const summary =
    field.gaps.length > 0
      ? formatText('coverage.unknownThreat', { reachedPercent: rows.length > 0 ? reachedPercent : 'none' })
      : `${reachedPercent} of the map is in reach${formatPeak(analysis, field, 1, units)}`
  printLines(title, `  ${summary}`, ...formatTable(rows))
}

/** Influence decays without reaching 0. This threshold is less than 1% of a marine's influence. */
const MIN_SIGNIFICANT_INFLUENCE = 0.1

export async function printInfluence(file: string, options: FieldOptions): Promise<void> {
  enableLateTiering()
  const analysis = openAnalysis(file, options)
  const query = resolveInfluenceQuery(analysis, options)
  const { layer, frame, player, view } = query
  const viewpoint = { frame, player, view }
  const field = computeInfluenceField(analysis, query)
  warnAboutGaps(field.gaps)
  const title = `Influence, ${layer}: ${formatViewpoint(analysis, viewpoint)}`
  await saveFieldFiles(analysis, viewpoint, { field, kind: 'influence', title }, options)
  if (options.json) return printJson(createInfluenceReport(analysis, query, field))
  if (field.gaps.length > 0) return printLines(title, `  ${formatText('coverage.unknownInfluence')}`)
  printLines(
    title,
    `  Their side holds ${formatCellPercentage(field, (value) => value > MIN_SIGNIFICANT_INFLUENCE)} of the map${formatPeak(analysis, field, 1, 'strength')}`,
    `  The enemy holds ${formatCellPercentage(field, (value) => value < -MIN_SIGNIFICANT_INFLUENCE)} of the map${formatPeak(analysis, field, -1, 'strength')}`,
  )
}
