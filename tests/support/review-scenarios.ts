import { listSampleFrames, SERIES_NAMES } from '../../src-main/analysis/economy/economy.ts'
import { findSupplyBlocks } from '../../src-main/analysis/economy/supply-blocks.ts'
import { listUnitSpans } from '../../src-main/analysis/economy/unit-spans.ts'
import { sumArmyValue, sumValueLost } from '../../src-main/analysis/economy/value-series.ts'
import { createReview } from '../../src-main/analysis/review/create-review.ts'
import { RoutePlanner } from '../../src-main/analysis/routes/route-planner.ts'
import { InfluenceModel } from '../../src-main/analysis/threat/influence-model.ts'
import { ThreatModel } from '../../src-main/analysis/threat/threat-model.ts'
import { formatMessage } from '../../src-main/presentation/messages/format-message.ts'

const DEFAULT_VALUES = {
  minerals: 100,
  mineralIncome: 900,
  supplyUsed: 40,
  supplyCap: 60,
  workers: 8,
  townHalls: 1,
  producers: 3,
}

/** `overrides` maps a series name to a function of the game second, which returns undefined for the default value. */
function createPlayerEconomy({ rules, tracks }, sampleFrames, slot, { lists = {}, ...overrides }) {
  const trackValues = {
    armyValue: sumArmyValue(sampleFrames, listUnitSpans(tracks, rules, slot), rules),
    valueLost: sumValueLost(sampleFrames, tracks, rules, slot),
  }
  const createValues = (name) =>
    Float32Array.from(
      sampleFrames,
      (frame, index) =>
        overrides[name]?.(frame / rules.framesPerSecond) ?? trackValues[name]?.[index] ?? DEFAULT_VALUES[name] ?? 0,
    )
  const series = Object.fromEntries(
    SERIES_NAMES.map((name) => [name, { source: 'recorded', values: createValues(name) }]),
  )
  const supplyBlocks = findSupplyBlocks(sampleFrames, series.supplyUsed.values, series.supplyCap.values)
  const emptyLists = {
    recordedFrames: [],
    bases: [],
    production: [],
    idleIntervals: [],
    idleWorkerIntervals: [],
    macroAbilities: [],
  }
  return { slot, series, supplyBlocks, ...emptyLists, ...lists }
}

/** Returns a series override that is `value` from second `start` until `end`. */
export const holdValue = (start, end, value) => (second) => (second >= start && second < end ? value : undefined)

/** Reviews `match`, which slot 1 wins, and formats the findings of slot 0. `economies` has the overrides by slot. */
export function reviewMatch(match, { economies = [], ...overrides } = {}) {
  const sampleFrames = listSampleFrames(match.tracks.frames)
  const players = match.players.map(({ slot }) => createPlayerEconomy(match, sampleFrames, slot, economies[slot] ?? {}))
  const info = { game: 'broodwar', frames: match.tracks.frames, players: match.players, winner: { team: 1 } }
  const threat = new ThreatModel(match)
  const context = {
    match,
    economy: { sampleFrames, players },
    threat,
    planner: new RoutePlanner(match, threat, new InfluenceModel(match)),
    findWallLeaks: () => [],
    findWallFix: () => null,
    ...overrides,
  }
  const review = createReview(info, context, () => [])
  const findings = review.findings
    .filter(({ player }) => player === 0)
    .map((finding) => ({ ...finding, text: formatMessage(finding.message), advice: formatMessage(finding.advice) }))
  return { context, review, findings, summary: review.players[0].summary.map((sentence) => formatMessage(sentence)) }
}
