import { createMessage, type MessageCode } from '../../analysis/model/message.ts'
import type { Profile } from '../../analysis/profile/profile.ts'
import { formatMessage, formatText } from '../../presentation/messages/format-message.ts'
import {
  describeBuild,
  describeFindingKind,
  describeLessonEffect,
  describeMeanImpact,
  describeMetric,
  describeMetricValue,
  describePattern,
  describeRecord,
  describeTrend,
  describeTrendSample,
  formatWinRate,
  listProfileCaveats,
  listRecordTables,
} from '../../presentation/profile-text.ts'
import { formatTable } from './terminal.ts'

const MAX_ROWS = 10

function formatSection(code: MessageCode, rows: readonly (readonly string[])[]): string[] {
  return rows.length > 0 ? ['', formatText(code), ...formatTable(rows)] : []
}

/** Returns the lines that `highground profile` prints. */
export function formatProfile(profile: Profile): string[] {
  const { names, analysedCount, patterns, recurringFindings, trends, builds, lessons, replies } = profile
  const headings = (['profile.games', 'profile.won', 'profile.lost'] as const).map((code) => formatText(code))
  return [
    ...formatTable([[names.join(', ')]], ''),
    [describeRecord(profile), ...listProfileCaveats(profile)].map(formatMessage).join(' '),
    ...formatSection(
      'profile.recentMistakes',
      patterns.slice(0, MAX_ROWS).map((pattern) => [formatMessage(describePattern(pattern))]),
    ),
    ...formatSection(
      'profile.allMistakes',
      recurringFindings.map(({ kind, gameCount, impact }) =>
        [
          describeFindingKind(kind),
          createMessage('profile.gameShare', { gameCount, total: analysedCount }),
          describeMeanImpact(impact, analysedCount),
        ].map(formatMessage),
      ),
    ),
    ...formatSection(
      'profile.trends',
      trends?.metrics.map((trend) =>
        [describeMetric(trend.metric), describeMetricValue(trend.metric, trend.median), describeTrend(trend)].map(
          formatMessage,
        ),
      ) ?? [],
    ),
    ...(trends ? [`  ${formatMessage(describeTrendSample(trends))}`] : []),
    ...formatSection(
      'profile.builds',
      builds.map((build) => [formatMessage(describeBuild(build))]),
    ),
    ...listRecordTables(profile).flatMap(({ title, records }) => [
      '',
      ...formatTable(
        [
          [title, ...headings, ''],
          ...records
            .slice(0, MAX_ROWS)
            .map((record) => [
              `  ${record.name}`,
              record.gameCount,
              record.winCount,
              record.lossCount,
              formatWinRate(record),
            ]),
        ],
        '',
      ),
      ...(records.length > MAX_ROWS
        ? [`  ${formatText('profile.moreRows', { count: records.length - MAX_ROWS })}`]
        : []),
    ]),
    ...formatSection(
      'profile.lessons',
      lessons.flatMap(({ title, effects }) => [
        [title],
        ...effects.map((effect) => [`  ${formatMessage(describeLessonEffect(effect))}`]),
      ]),
    ),
    ...formatSection(
      'profile.replies',
      replies.slice(0, MAX_ROWS).map(({ author, text }) => [author, text]),
    ),
  ]
}
