import { isUtf8 } from 'node:buffer'
import { decode } from 'iconv-lite'
import { ANSI_CODE_PAGES, decodeCodePages, type DecodedText } from '../../../code-pages.ts'
import { createMessage, type Message } from '../../../model/message.ts'

/** Returns the bytes of `field` before its first NUL, or all of them if it has none. */
export function truncateAtNul(field: Uint8Array): Uint8Array {
  const end = field.indexOf(0)
  return end < 0 ? field : field.subarray(0, end)
}

/** Matches a word of accented letters alone, such as "ġŲ": how a Korean name in CP949 reads if it is valid UTF-8. */
const MISREAD_KOREAN_PATTERN =
  /(?<![a-zA-Z\P{ASCII}])(?=[\xA1-\xBF]*[\xE1-\u023F])[\xA1-\u023F]{2,}(?![a-zA-Z\P{ASCII}])/u
/** Matches a text whose only letter is an accented one that is no word or emoticon by itself: how one such syllable reads. */
const MISREAD_SYLLABLE_PATTERN = /^\P{L}*(?![áåéèíóòöôøúüê])(?=\p{L})[\xE1-\u023F]\P{L}*$/u
const KOREAN_TEXT_PATTERN = /^[\p{ASCII}\p{sc=Hangul}]*$/u
/** Matches text that is invalid only at its end, after at least two other non-ASCII characters. */
const TRUNCATED_UTF8_PATTERN = /^\p{ASCII}*(?:[^\p{ASCII}\uFFFD]\p{ASCII}*){2,}\uFFFD$/u
const UTF8_DECODER = new TextDecoder()

/** Returns null if `bytes` are in a code page that has to be detected. */
function decodeUtf8(bytes: Uint8Array): string | null {
  const text = UTF8_DECODER.decode(bytes)
  if (!isUtf8(bytes)) return TRUNCATED_UTF8_PATTERN.test(text) ? text : null
  const koreanText =
    (MISREAD_KOREAN_PATTERN.test(text) || MISREAD_SYLLABLE_PATTERN.test(text)) && decode(bytes, 'cp949')
  return koreanText && KOREAN_TEXT_PATTERN.test(koreanText) ? koreanText : text
}

/**
 * Decodes the names of one file, removing color codes and a trailing character truncated by the end of the field. Any
 * file can hold text in a code page, so the encoding is detected, with each name as evidence for the others.
 */
export function decodeNames(fields: readonly Uint8Array[]): DecodedText[] {
  const texts = fields.map(decodeUtf8)
  const otherFields = fields.filter((_, index) => texts[index] === null)
  const otherTexts = otherFields.length > 0 ? decodeCodePages(otherFields, ANSI_CODE_PAGES) : []
  let otherIndex = 0
  return texts.map((utf8Text) => {
    const { text, alternative }: DecodedText = utf8Text === null ? otherTexts[otherIndex++] : { text: utf8Text }
    return { text: cleanText(text), alternative: alternative && cleanText(alternative) }
  })
}

const cleanText = (text: string): string => text.replace(/\p{Cc}|\uFFFD$/gu, '').trim()

/** Returns a warning for each of `names` that has two likely readings. */
export const listAmbiguityWarnings = (names: readonly DecodedText[]): Message[] =>
  names.flatMap(({ text, alternative }) =>
    alternative ? createMessage('warning.ambiguousName', { name: text, alternative }) : [],
  )
