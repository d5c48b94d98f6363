import { formatText } from '../../presentation/messages/format-message.ts'
import { escapeMarkup } from '../encoding/escape-markup.ts'
import { renderHtmlPage } from '../encoding/html-page.ts'
import { CHART_STYLE, renderProbabilityChart, type ProbabilityChart } from './probability-chart.ts'

export interface PageStep {
  readonly heading: string
  readonly caption: string
  readonly jpeg: Uint8Array
  readonly notes: readonly { readonly color: string; readonly text: string }[]
}

const STYLE = `
header { display: flex; align-items: baseline; gap: 16px }
h2 { flex: 1; margin: 0; color: #9aa8ba; font-size: 1em; font-weight: 400 }
h2 b, a { color: #4fe0c4 }
p, li { white-space: pre-wrap }
p { margin: 8px 0 14px; font-size: 1.35em }
img { display: block; max-width: 100%; max-height: 80vh; border-radius: 8px }
ul { padding: 0; list-style: none }
li { margin: 6px 0; padding-left: 12px; border-left: 4px solid }
@media print { h2, h2 b { color: #444 } a { display: none } }
`

function renderStepSection(
  { heading, caption, jpeg, notes }: PageStep,
  index: number,
  steps: readonly PageStep[],
): string {
  const stepNumber = index + 1
  const renderStepLink = (targetStep: number, text: string): string =>
    steps[targetStep - 1] ? `<a href="#step-${targetStep}">${text}</a>` : ''
  const noteItems = notes.map(
    ({ color, text }) => `<li style="border-color: ${escapeMarkup(color)}">${escapeMarkup(text)}</li>`,
  )
  return `<section id="step-${stepNumber}">
<header><h2><b>${formatText('page.stepNumber', { number: stepNumber, count: steps.length })}</b> · <bdi>${escapeMarkup(heading)}</bdi></h2>${renderStepLink(stepNumber - 1, formatText('page.back'))}${renderStepLink(stepNumber + 1, formatText('page.next'))}</header>
<p dir="auto">${escapeMarkup(caption)}</p>
<img alt="${formatText('page.stepPicture', { number: stepNumber })}" src="data:image/jpeg;base64,${Buffer.from(jpeg).toString('base64')}">
${noteItems.length > 0 ? `<ul>${noteItems.join('')}</ul>` : ''}
</section>`
}

export const renderLessonPage = (title: string, steps: readonly PageStep[], chart?: ProbabilityChart): string =>
  renderHtmlPage(
    title,
    STYLE + CHART_STYLE,
    [chart ? renderProbabilityChart(chart) : '', ...steps.map(renderStepSection)].join('\n'),
  )
