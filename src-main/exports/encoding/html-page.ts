import { formatText, getLanguage } from '../../presentation/messages/format-message.ts'
import { escapeMarkup } from './escape-markup.ts'

const BASE_STYLE = `
:root { color-scheme: dark; font: 17px/1.5 system-ui, sans-serif; background: #0d1117; color: #e6ebf2 }
:lang(ko) { word-break: keep-all }
body { max-width: 1200px; margin: 0 auto; padding: 24px 20px; overflow-wrap: anywhere }
h1 { margin: 8px 0 0; font-size: 2em; line-height: 1.2 }
section { margin-top: 24px; padding-top: 16px; border-top: 1px solid #273242 }
footer { margin-top: 32px; color: #9aa8ba; font-size: 0.8em }
@media print { :root { background: none; color: #000 } footer { color: #444 } section { break-inside: avoid } }
`

/** Renders a self-contained HTML page: inline images, no scripts and no network requests. Escapes only `title`. */
export const renderHtmlPage = (title: string, style: string, bodyMarkup: string): string => `<!doctype html>
<!-- Highground -->
<html lang="${getLanguage()}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeMarkup(title)}</title>
<style>${BASE_STYLE}${style}</style>
</head>
<body>
<main>
<h1 dir="auto">${escapeMarkup(title)}</h1>
${bodyMarkup}
</main>
<footer>${formatText('page.footer')}</footer>
</body>
</html>
`
