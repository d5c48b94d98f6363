import { formatMessage } from '../../presentation/messages/format-message.ts'
import { escapeMarkup } from '../encoding/escape-markup.ts'

/** One side's win probability over a game, from 0 to 1, at each multiple of `intervalSeconds`. */
export interface ProbabilityChart {
  readonly label: string
  readonly intervalSeconds: number
  readonly values: readonly number[]
  /** The game time of each of the page's steps. */
  readonly stepSeconds: readonly number[]
}

const [WIDTH, HEIGHT] = [960, 220]
const PLOT = { left: 48, right: WIDTH - 16, top: 34, bottom: HEIGHT - 26 }
const MAX_TIME_TICK_COUNT = 10
const MARKER_RADIUS = 12

export const CHART_STYLE = `
figure { margin: 16px 0 0 }
figcaption { color: #9aa8ba }
svg { display: block; width: 100%; font-size: 14px; fill: #9aa8ba }
`

/** Renders an inline SVG, with a link to each step at its time. */
export function renderProbabilityChart({ label, intervalSeconds, values, stepSeconds }: ProbabilityChart): string {
  const { left, right, top, bottom } = PLOT
  const durationSeconds = Math.max(intervalSeconds * Math.max(1, values.length - 1), ...stepSeconds)
  const toX = (seconds: number): number => Math.round(left + ((right - left) * seconds) / durationSeconds)
  const toY = (probability: number): number => Math.round(bottom - (bottom - top) * probability)
  const points = values.map((value, index) => `${toX(index * intervalSeconds)},${toY(value)}`).join(' ')
  const area = `${left},${toY(0.5)} ${points} ${toX((values.length - 1) * intervalSeconds)},${toY(0.5)}`

  const gridLines = [0, 0.5, 1].map(
    (value) =>
      `<path d="M${left} ${toY(value)}H${right}" stroke="#3a4759"/><text x="${left - 6}" y="${toY(value) + 5}" text-anchor="end">${100 * value}%</text>`,
  )
  const tickSeconds = 60 * Math.ceil(durationSeconds / 60 / MAX_TIME_TICK_COUNT)
  const timeLabels = Array.from({ length: Math.floor(durationSeconds / tickSeconds) + 1 }, (_, index) => {
    const clockSeconds = index * tickSeconds
    return `<text x="${toX(clockSeconds)}" y="${HEIGHT - 6}" text-anchor="middle">${formatMessage({ clockSeconds })}</text>`
  })
  // From the right, each marker moves left as far as it must to clear the previous one.
  let maxMarkerX = WIDTH - MARKER_RADIUS
  const markers = [...stepSeconds.entries()]
    .sort(([indexA, a], [indexB, b]) => b - a || indexB - indexA)
    .map(([index, seconds]) => {
      const x = Math.min(toX(seconds), maxMarkerX)
      maxMarkerX = x - 2 * MARKER_RADIUS - 2
      return `<a href="#step-${index + 1}"><path d="M${x} ${MARKER_RADIUS}L${toX(seconds)} ${top}V${bottom}" fill="none" stroke="#ff9d5c" stroke-dasharray="3"/><circle cx="${x}" cy="${MARKER_RADIUS}" r="${MARKER_RADIUS}" fill="#ff9d5c"/><text x="${x}" y="${MARKER_RADIUS + 5}" text-anchor="middle" fill="#0d1117">${index + 1}</text></a>`
    })
  return `<figure>
<figcaption dir="auto">${escapeMarkup(label)}</figcaption>
<svg viewBox="0 0 ${WIDTH} ${HEIGHT}">
${[...gridLines, ...timeLabels].join('\n')}
<polygon points="${area}" fill="#4fe0c4" fill-opacity="0.2"/>
<polyline points="${points}" fill="none" stroke="#4fe0c4" stroke-width="2"/>
${markers.toReversed().join('\n')}
</svg>
</figure>`
}
