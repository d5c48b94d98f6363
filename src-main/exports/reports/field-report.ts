import type { CoveredField } from '../../analysis/model/unit-coverage.ts'
import { formatMessage } from '../../presentation/messages/format-message.ts'
import type { Match } from '../../analysis/model/match.ts'
import type { CoordinateSystem } from '../../analysis/model/coordinate-system.ts'
import type { Field } from '../../analysis/grid/field.ts'
import type { InfluenceQuery, ThreatQuery } from '../../analysis/model/threat-query.ts'
import type { GameAnalysis } from '../../analysis/game-analysis.ts'
import type { ExportHeader } from '../schemas/common.ts'
import { createExportHeader, getDataSource } from '../conventions/conventions.ts'
import { CELL_CONVENTIONS, convertGridRowOrder } from '../conventions/convert-coordinates.ts'

export const getThreatUnits = (layer: ThreatQuery['layer']): string =>
  layer === 'detection' ? 'detectors' : 'damage a second'

export const INFLUENCE_UNITS = 'strength, positive for the player'

/** A float32 has seven significant digits; printing it as a double would add ten meaningless ones. */
export const roundFieldValue = (value: number): number | null =>
  Number.isNaN(value) ? null : value && +value.toPrecision(7)

export type FieldReport = ExportHeader<string> &
  Omit<Field, 'values'> & { unknown: string[]; values: (number | null)[] }

function createFieldReport<Metadata>(
  name: 'threat' | 'influence',
  match: Match,
  { values, gaps, ...size }: CoveredField,
  metadata: Metadata,
  coordinateSystem: CoordinateSystem,
): FieldReport & Metadata {
  const roundedValues = Array.from(convertGridRowOrder(values, size.width, coordinateSystem), roundFieldValue)
  const header = createExportHeader(name, match)
  const conventions = { ...header.conventions, ...(coordinateSystem.usesCells && CELL_CONVENTIONS) }
  return { ...header, conventions, ...metadata, unknown: gaps.map(formatMessage), ...size, values: roundedValues }
}

/** Creates the JSON that `highground threat --json` prints. */
export function createThreatReport(analysis: GameAnalysis, query: ThreatQuery, field: CoveredField): FieldReport {
  const { match, threat, coordinateSystem } = analysis
  const { frame, player, view = 'everything', layer } = query
  const [units, source] = [getThreatUnits(layer), getDataSource(match, query)]
  const metadata = { units, source, frame, player, view, layer, unit: threat.getTargetType(query).name }
  return createFieldReport('threat', match, field, metadata, coordinateSystem)
}

/** Creates the JSON that `highground influence --json` prints. */
export function createInfluenceReport(
  { match, coordinateSystem }: GameAnalysis,
  query: InfluenceQuery,
  field: CoveredField,
): FieldReport {
  const metadata = { units: INFLUENCE_UNITS, source: getDataSource(match, query), ...query }
  return createFieldReport('influence', match, field, metadata, coordinateSystem)
}
