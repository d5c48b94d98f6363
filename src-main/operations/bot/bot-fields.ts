// Threat and influence for the bot interfaces, at points or as the grids that the command line prints.
import type * as Api from '../../../types/index.d.ts'
import type { GameAnalysis } from '../../analysis/game-analysis.ts'
import { toTile } from '../../analysis/grid/coordinates.ts'
import { createInputError, resolveParameter } from '../../analysis/input-error.ts'
import { findCoverageGaps } from '../../analysis/model/unit-coverage.ts'
import { spreadSources } from '../../analysis/threat/spread-sources.ts'
import type { InfluenceQuery, ThreatQuery } from '../../analysis/model/threat-query.ts'
import { sumDamageAt } from '../../analysis/threat/threat-source.ts'
import {
  createInfluenceReport,
  createThreatReport,
  roundFieldValue,
  type FieldReport,
} from '../../exports/reports/field-report.ts'
import { computeInfluenceField, computeThreatField } from '../fields.ts'
import { resolveInfluenceQuery, resolveThreatQuery, type ViewpointInput } from '../requests/resolve-request.ts'
import type { BotSession, ParsedRequest } from './bot-session.ts'

function resolveThreat(session: BotSession, request: ViewpointInput): [GameAnalysis, ThreatQuery] {
  const { analysis, input } = session.selectScope(request)
  const query = resolveParameter('layer', () => resolveThreatQuery(analysis, input))
  return [analysis, input.at ? query : { ...query, frame: 0, player: null }]
}

function resolveInfluence(session: BotSession, request: ViewpointInput): [GameAnalysis, InfluenceQuery] {
  const { analysis, input } = session.selectScope(request)
  if (!input.at) throw createInputError('bot.noState')
  return [analysis, resolveInfluenceQuery(analysis, input)]
}

export function getThreat(session: BotSession, request: ParsedRequest<'getThreat'>): Api.Values {
  const points = request.points.map((point) => session.resolvePoint('points', point))
  const [{ match, threat }, query] = resolveThreat(session, request)
  const sources = query.layer === 'detection' ? threat.getSources(query) : spreadSources(threat.getSources(query))
  const isComplete = findCoverageGaps(match, query).length === 0
  const values = points.map((point) => sumDamageAt(sources, point))
  return { values: values.map((value) => (value > 0 || isComplete ? roundFieldValue(value) : null)) }
}

export function getThreatGrid(session: BotSession, request: ViewpointInput): FieldReport {
  const [analysis, query] = resolveThreat(session, request)
  return createThreatReport(analysis, query, computeThreatField(analysis, query))
}

export function getInfluence(session: BotSession, request: ParsedRequest<'getInfluence'>): Api.Values {
  const points = request.points.map((point) => session.resolvePoint('points', point))
  const { width, values } = computeInfluenceField(...resolveInfluence(session, request))
  return { values: points.map(toTile).map(([x, y]) => roundFieldValue(values[y * width + x])) }
}

export function getInfluenceGrid(session: BotSession, request: ViewpointInput): FieldReport {
  const [analysis, query] = resolveInfluence(session, request)
  return createInfluenceReport(analysis, query, computeInfluenceField(analysis, query))
}
