// The review as `highground review` prints it.
import { formatClock } from '../../analysis/model/clock.ts'
import { describeClock } from '../../analysis/model/message-params.ts'
import { createMessage, type Message } from '../../analysis/model/message.ts'
import type { ReplayInfo } from '../../analysis/model/replay-info.ts'
import type { GameRules } from '../../analysis/model/rules.ts'
import type { Finding } from '../../analysis/review/finding.ts'
import type { PlayerReview, Review, ScoutingItem, ScoutingRoute, TurningPoint } from '../../analysis/review/review.ts'
import { formatMessage, formatMessageField, formatText } from '../../presentation/messages/format-message.ts'
import { describeImpact, describeSighting, describeTurningPoint, isSeenInTime } from '../../presentation/review-text.ts'

interface ReviewReport {
  readonly file: string
  readonly info: ReplayInfo
  readonly rules: GameRules
  readonly review: Review
  /** The only player to report, or null for all. */
  readonly slot: number | null
  /** Null if scouting routes are left out. */
  readonly planRoute: ((slot: number, item: ScoutingItem) => ScoutingRoute | null) | null
}

const listPlayers = ({ review, slot }: ReviewReport): PlayerReview[] =>
  review.players.filter((player) => slot === null || player.slot === slot)

const toJsonFinding = ({ title, advice, marks, ...finding }: Finding): object => ({
  ...formatMessageField(finding),
  title: formatMessage(title),
  advice: formatMessage(advice),
  marks: marks.map((mark) => ({ ...mark, label: formatMessage(mark.label) })),
})

const toJsonTurningPoint = ({ attribution, ...turningPoint }: TurningPoint): object => formatMessageField(turningPoint)

export function formatReviewJson(report: ReviewReport): string {
  const { file, info, review, slot, planRoute } = report
  const findings = review.findings.filter(({ player }) => slot === null || player === slot)
  const toJsonItem = (player: number, item: ScoutingItem): object => {
    const route = planRoute && !isSeenInTime(item) ? planRoute(player, item) : undefined
    return { ...item, name: formatMessage(item.name), route: route && formatMessageField(route) }
  }
  return JSON.stringify({
    file,
    frames: info.frames,
    source: review.source,
    winProbability: review.winProbability,
    turningPoint: review.turningPoint && toJsonTurningPoint(review.turningPoint),
    players: listPlayers(report).map((player) => ({
      name: info.players.find((other) => other.slot === player.slot)?.name,
      ...player,
      summary: player.summary.map((sentence) => formatMessage(sentence)).join(' '),
      topFindings: player.topFindings.map((index) => findings.indexOf(review.findings[index])),
      strengths: player.strengths.map((strength) => formatMessageField(strength)),
      scouting: player.scouting.map((item) => toJsonItem(player.slot, item)),
    })),
    findings: findings.map(toJsonFinding),
  })
}

function formatPlayer({ rules, review, planRoute }: ReviewReport, player: PlayerReview): string[] {
  const formatRow = (frame: number | null, ...[first, ...others]: Message[]): string[] => [
    `  ${(frame === null ? '' : formatClock(rules, frame)).padStart(5)}  ${formatMessage(first)}`,
    ...others.map((message) => `         ${formatMessage(message)}`),
  ]
  const formatSection = (heading: Message, rows: string[][]): string[] =>
    rows.length > 0 ? ['', formatMessage(heading), ...rows.flat()] : []
  const describeHeading = (finding: Finding): Message =>
    createMessage('review.findingHeading', {
      title: finding.title,
      impact: describeImpact(finding),
      confidence: finding.confidence,
    })
  const topFindings = player.topFindings.map((index) => review.findings[index])
  const otherFindings = review.findings.filter(
    (finding) => finding.player === player.slot && !topFindings.includes(finding),
  )
  const formatItem = (item: ScoutingItem): string[] => {
    const sighting = createMessage('scouting.row', { name: item.name, sighting: describeSighting(rules, item) })
    if (!planRoute || isSeenInTime(item)) return formatRow(item.frame, sighting)
    return formatRow(item.frame, sighting, planRoute(player.slot, item)?.message ?? createMessage('scouting.noRoute'))
  }
  const mistakeLines = [
    ...formatSection(
      createMessage('review.topFindings'),
      topFindings.map((finding) => formatRow(finding.frame, describeHeading(finding), finding.message, finding.advice)),
    ),
    ...formatSection(
      createMessage('review.otherFindings'),
      otherFindings.map((finding) => formatRow(finding.frame, describeHeading(finding))),
    ),
  ]
  const strengthLines = formatSection(
    createMessage('review.strengths'),
    player.strengths.map(({ frame, message }) => formatRow(frame, message)),
  )
  return [
    '',
    ...player.summary.map((sentence) => formatMessage(sentence)),
    ...(player.result === 'win' ? [...strengthLines, ...mistakeLines] : [...mistakeLines, ...strengthLines]),
    ...formatSection(createMessage('review.scouting'), planRoute ? player.scouting.map(formatItem) : []),
  ]
}

/** Lists the losing players first. */
export function formatReviewText(report: ReviewReport): string {
  const { file, info, rules, review } = report
  const { turningPoint } = review
  const topFindings = listPlayers(report).flatMap((player) => player.topFindings.map((index) => review.findings[index]))
  return [
    formatText('review.fileHeading', { file, map: info.map.name, source: review.source }),
    ...(turningPoint
      ? [
          formatText('review.turningPointLine', {
            time: describeClock(rules, turningPoint.frame),
            event: describeTurningPoint(turningPoint, topFindings),
          }),
        ]
      : []),
    ...listPlayers(report)
      .sort((a, b) => +(b.result === 'loss') - +(a.result === 'loss'))
      .flatMap((player) => formatPlayer(report, player)),
    '',
  ].join('\n')
}
