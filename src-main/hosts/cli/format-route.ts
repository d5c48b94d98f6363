import { createMessage } from '../../analysis/model/message.ts'
import { getDistance } from '../../analysis/grid/coordinates.ts'
import { describeClock } from '../../analysis/model/message-params.ts'
import type { Route } from '../../analysis/routes/route.ts'
import type { GameAnalysis } from '../../analysis/game-analysis.ts'
import { formatLength } from '../../presentation/messages/format-length.ts'
import { formatTable } from './terminal.ts'
import { formatMessage, formatText } from '../../presentation/messages/format-message.ts'

export function formatRouteSummary(
  { rules }: GameAnalysis,
  { status, length, frames, exposure, gaps, lossProbability }: Route,
): string {
  if (status === 'none') return 'no route'
  const durationText = `${(frames / rules.framesPerSecond).toFixed(1)} s (${Math.round(frames)} frames)`
  const knownDamageText = exposure > 0 ? `about ${Math.ceil(exposure)} hit points lost` : 'no damage'
  const damageText =
    gaps.length > 0 ? formatText('coverage.unknownDamage', { hitPoints: Math.floor(exposure) }) : knownDamageText
  const percent = gaps.length > 0 ? 0 : Math.round(100 * lossProbability)
  const lossText = percent > 0 ? `, ${formatText('route.lossChance', { percent })}` : ''
  return `${status}, ${formatLength(rules, length)}, ${durationText}, ${damageText}${lossText}`
}

export const formatWaypoints = (
  { coordinateSystem, rules }: GameAnalysis,
  { waypoints, waypointFrames }: Route,
): string =>
  waypoints
    .map((point, index) => {
      const seconds = (waypointFrames[index] - waypointFrames[index - 1]) / rules.framesPerSecond
      return seconds > 0 && getDistance(waypoints[index - 1], point) === 0
        ? formatText('route.wait', { seconds: +seconds.toFixed(1) })
        : coordinateSystem.formatPoint(point)
    })
    .join(' → ')

/** Lists every fifth departure, and the best window. */
export function formatDepartures({ rules }: GameAnalysis, { departureChart, gaps }: Route): string[] {
  if (!departureChart?.bestWindow || gaps.length > 0) return []
  const [first, last] = departureChart.bestWindow.map((frame) => describeClock(rules, frame))
  const departures = departureChart.departures
    .filter((_, index) => index % 5 === 0)
    .map(({ frame, exposure }) =>
      createMessage('route.departure', { time: describeClock(rules, frame), hitPoints: Math.round(exposure) }),
    )
  const isInstant = first.clockSeconds === last.clockSeconds
  return [
    formatText('route.whenToGo'),
    ...[createMessage('route.bestWindow', { first, last, isInstant }), ...departures].map(
      (message) => `  ${formatMessage(message)}`,
    ),
  ]
}

const MAX_LISTED_ENEMIES = 5

export function formatRoute(analysis: GameAnalysis, route: Route): string[] {
  const { rules, coordinateSystem } = analysis
  const enemyRows = route.enemies
    .slice(0, MAX_LISTED_ENEMIES)
    .map(({ type, position, damage }) => [
      Math.ceil(damage),
      `from the ${rules.units[type].label} at ${coordinateSystem.formatPoint(position)}`,
    ])
  const waypointLines = route.waypoints.length > 0 ? [formatWaypoints(analysis, route)] : []
  return [
    ...[formatRouteSummary(analysis, route), ...waypointLines, ...route.notes.map(formatMessage)].map(
      (line) => `  ${line}`,
    ),
    ...formatTable(enemyRows, '    '),
  ]
}
