import type { GameAnalysis } from '../analysis/game-analysis.ts'
import { findCoverageGaps, markUnknownCells, type CoveredField } from '../analysis/model/unit-coverage.ts'
import type { InfluenceQuery, ThreatQuery } from '../analysis/model/threat-query.ts'

export function computeThreatField({ match, threat }: GameAnalysis, query: ThreatQuery): CoveredField {
  const gaps = findCoverageGaps(match, query)
  return { ...markUnknownCells(threat.computeField(query), 'threat', gaps), gaps }
}

export function computeInfluenceField({ match, influence }: GameAnalysis, query: InfluenceQuery): CoveredField {
  const gaps = findCoverageGaps(match, query, 'everyone')
  return { ...markUnknownCells(influence.computeField(query), 'influence', gaps), gaps }
}
