// Text about a profile that the window and the command line share.
import { createMessage, type Message, type MessageParam } from '../analysis/model/message.ts'
import type { BuildConsistency } from '../analysis/profile/build-consistency.ts'
import type { LessonEffect } from '../analysis/profile/lesson-effects.ts'
import { PATTERN_GAME_COUNT, type MistakePattern } from '../analysis/profile/mistakes.ts'
import { isDuelMatchup, LENGTH_BIN_MINUTES } from '../analysis/profile/player-game.ts'
import type { Profile } from '../analysis/profile/profile.ts'
import type { GameRecord } from '../analysis/profile/records.ts'
import type { Trend, Trends } from '../analysis/profile/trends.ts'
import type { Benchmarks } from '../analysis/review/review.ts'
import { formatMessage, formatName, formatText } from './messages/format-message.ts'

export { PATTERN_GAME_COUNT }

export const describeFindingKind = (kind: string): Message => createMessage('profile.findingKind', { kind })

export const describeMetric = (metric: keyof Benchmarks): Message => createMessage('benchmark.name', { name: metric })

const CLOCK_METRICS: readonly (keyof Benchmarks)[] = [
  'firstScoutSeconds',
  'secondBaseSeconds',
  'thirdBaseSeconds',
  'firstUpgradeSeconds',
]

export function describeMetricValue(metric: keyof Benchmarks, value: number): MessageParam {
  if (CLOCK_METRICS.includes(metric)) return { clockSeconds: Math.round(value) }
  return metric.endsWith('Seconds')
    ? createMessage('profile.seconds', { seconds: Math.round(value) })
    : Math.round(value)
}

export function describePattern({ kind, gameCount, sampleSize, matchup, detail }: MistakePattern): Message {
  const opponent = isDuelMatchup(matchup) ? matchup[2] : 'team'
  const text = createMessage('profile.pattern', {
    mistake: describeFindingKind(kind),
    gameCount,
    sampleSize,
    matchup,
    opponent,
  })
  if (!detail) return text
  const { supply = 0, cause = 'supply' } = detail
  const rest = createMessage('profile.patternDetail', {
    supply,
    cause,
    gameCount: detail.gameCount,
    isAlways: detail.gameCount === gameCount,
  })
  return createMessage('common.sentences', { first: text, rest })
}

/** Describes the win probability that a mistake cost on average over `gameCount` games. */
export const describeMeanImpact = (impact: number, gameCount: number): Message =>
  createMessage('profile.meanImpact', { percent: +((100 * impact) / gameCount).toFixed(1) })

export function describeTrend({ metric, verdict, change, points }: Trend): Message {
  const gameCount = points.length
  if (!change) return createMessage('profile.noTrend', { verdict, gameCount })
  const [from, to] = [change.from, change.to].map((value) => describeMetricValue(metric, value))
  return createMessage('profile.trend', { verdict, from, to, gameCount })
}

export const describeTrendSample = ({ race }: Trends): Message => createMessage('profile.trendSample', { race })

export const describeBuild = ({ opening, matchup, gameCount, deviationSeconds }: BuildConsistency): Message =>
  createMessage('profile.build', { opening: { unit: opening }, matchup, gameCount, deviationSeconds })

export const describeLessonEffect = ({ kind, before, after, verdict }: LessonEffect): Message =>
  createMessage(verdict === 'tooFewGames' ? 'profile.lessonEffectUnknown' : 'profile.lessonEffect', {
    mistake: describeFindingKind(kind),
    beforeCount: before.count,
    beforeTotal: before.total,
    afterCount: after.count,
    afterTotal: after.total,
    verdict,
  })

export const describeRecord = ({ gameCount, winCount, lossCount }: Omit<GameRecord, 'name'>): Message =>
  createMessage('profile.record', { gameCount, winCount, lossCount, unknownCount: gameCount - winCount - lossCount })

/** Says what in `profile` is estimated or missing. */
export function listProfileCaveats({
  gameCount,
  analysedCount,
  estimatedResultCount,
  estimatedUnitsCount,
}: Profile): Message[] {
  return [
    analysedCount < gameCount && createMessage('profile.notAnalysed', { count: gameCount - analysedCount }),
    estimatedResultCount > 0 && createMessage('profile.estimatedResults', { count: estimatedResultCount }),
    estimatedUnitsCount > 0 && createMessage('profile.estimatedUnits', { count: estimatedUnitsCount }),
  ].filter((caveat) => caveat !== false)
}

function formatLengthBin(name: string): string {
  const to = LENGTH_BIN_MINUTES.find((minutes) => minutes > +name)
  return formatMessage(
    to
      ? createMessage('profile.lengthBin', { from: +name, to })
      : createMessage('profile.lastLengthBin', { from: +name }),
  )
}

/** Returns the tables of `profile` that have rows, with each row's name as users read it. */
export function listRecordTables(profile: Profile): { title: string; records: GameRecord[] }[] {
  const formatSpawn = (hour: string): string => formatText('profile.spawn', { hour })
  const formatters = {
    matchups: String,
    openings: formatName,
    maps: String,
    spawns: formatSpawn,
    lengths: formatLengthBin,
  }
  return Object.entries(formatters)
    .map(([table, formatName]) => ({
      title: formatText('profile.recordTable', { table }),
      records: profile[table as keyof typeof formatters].map((record) => ({
        ...record,
        name: formatName(record.name),
      })),
    }))
    .filter(({ records }) => records.length > 0)
}

export function formatWinRate({ winRate }: Pick<GameRecord, 'winRate'>): string {
  if (!winRate) return ''
  const [percent, low, high] = [winRate.value, winRate.low, winRate.high].map((rate) => Math.round(100 * rate))
  return formatText('profile.winRate', { percent, low, high })
}
