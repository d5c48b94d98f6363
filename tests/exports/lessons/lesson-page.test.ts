import * as fc from 'fast-check'
import { parse } from 'parse5'
import { expect, test } from 'vitest'
import { renderLessonPage } from '../../../src-main/exports/lessons/lesson-page.ts'

const TEXT_FRAGMENTS = [
  '<script>',
  '</title>',
  '</p>',
  '<!--',
  '"',
  "'",
  '&amp;',
  '&',
  '<img src=x onerror=x>',
  '이영호',
  ' ',
  '$&',
]
const textArbitrary = fc
  .array(fc.constantFrom(...TEXT_FRAGMENTS), { minLength: 1 })
  .map((fragments) => fragments.join(''))

const getDescendantElements = (node) =>
  (node.childNodes ?? []).flatMap((child) => (child.tagName ? [child, ...getDescendantElements(child)] : []))

const CHART = { label: '', intervalSeconds: 10, values: [0.5, 1, 0], stepSeconds: [20] }

function renderAndParse(title, heading, caption, text) {
  const step = { heading, caption, jpeg: new Uint8Array(3), notes: [{ color: '#ffffff', text }] }
  const elements = getDescendantElements(parse(renderLessonPage(title, [step], { ...CHART, label: caption })))
  const getElementText = (tag) => elements.find(({ tagName }) => tagName === tag).childNodes[0].value
  return {
    markup: elements.map(({ tagName, attrs }) => [tagName, attrs]),
    texts: ['title', 'h1', 'bdi', 'p', 'li'].map(getElementText),
    chartLabel: getElementText('figcaption'),
  }
}

test('arbitrary titles and notes leave the parsed HTML structure unchanged and round-trip as text', async () => {
  const { markup } = renderAndParse('a', 'b', 'c', 'd')
  await fc.assert(
    fc.property(textArbitrary, textArbitrary, textArbitrary, textArbitrary, (title, heading, caption, note) => {
      const texts = [title, heading, caption, note]
      expect(renderAndParse(...texts)).toEqual({ markup, texts: [texts[0], ...texts], chartLabel: caption })
    }),
    { seed: 1 },
  )
})
