import type { Message } from '../../analysis/model/message.ts'
import { formatMessage } from '../../presentation/messages/format-message.ts'
import type { Report, ReportSection } from '../../presentation/report-section.ts'
import { escapeMarkup } from '../encoding/escape-markup.ts'
import { renderHtmlPage } from '../encoding/html-page.ts'

const STYLE = `
h2 { margin: 0 0 8px; font-size: 1.25em }
p { margin: 8px 0 }
table { margin: 12px 0; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 5px 24px 5px 0; border-bottom: 1px solid #273242; text-align: left }
thead th { color: #9aa8ba; font-size: 0.85em; font-weight: 400 }
.pictures { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 480px), 1fr)); gap: 12px }
img { width: 100%; border-radius: 8px }
`

const renderText = (message: Message): string => escapeMarkup(formatMessage(message))
const renderParagraphs = (paragraphs: readonly Message[]): string =>
  paragraphs.map((paragraph) => `<p>${renderText(paragraph)}</p>`).join('\n')

function renderTable({ columns, rows }: NonNullable<ReportSection['table']>): string {
  const renderRow = ([header, ...cells]: readonly Message[]): string =>
    `<tr><th scope="row">${renderText(header)}</th>${cells.map((cell) => `<td>${renderText(cell)}</td>`).join('')}</tr>`
  return `<table>
<thead><tr>${columns.map((column) => `<th scope="col">${renderText(column)}</th>`).join('')}</tr></thead>
<tbody>${rows.map(renderRow).join('\n')}</tbody>
</table>`
}

const renderSection = ({ heading, paragraphs, table, pictures = [] }: ReportSection): string => `<section>
<h2>${renderText(heading)}</h2>
${renderParagraphs(paragraphs)}
${table ? renderTable(table) : ''}
<div class="pictures">${pictures.map(({ url, description }) => `<img alt="${renderText(description)}" src="${escapeMarkup(url)}">`).join('\n')}</div>
</section>`

export const renderReportPage = ({ title, paragraphs, sections }: Report): string =>
  renderHtmlPage(formatMessage(title), STYLE, [renderParagraphs(paragraphs), ...sections.map(renderSection)].join('\n'))
