import { listNameTranslations } from './format-message.ts'

/**
 * Replaces each translation of one of the English `names` in `text` with that name, the longest first. Spaces within a
 * translation are optional, because Korean names are typed both ways.
 */
export function parseNames(text: string, names: readonly string[]): string {
  const removeSpaces = (value: string): string => value.replace(/\s/g, '')
  const namesByTranslation = new Map(
    names.flatMap((name) =>
      listNameTranslations(name).flatMap((translation) =>
        translation === name ? [] : [[removeSpaces(translation), name] as const],
      ),
    ),
  )
  if (namesByTranslation.size === 0) return text
  const patterns = [...namesByTranslation.keys()]
    .sort((a, b) => b.length - a.length)
    .map((translation) => Array.from(translation, (character) => RegExp.escape(character)).join('\\s*'))
  return text
    .normalize()
    .replace(new RegExp(patterns.join('|'), 'g'), (match) => ` ${namesByTranslation.get(removeSpaces(match))} `)
    .replace(/ +/g, ' ')
    .trim()
}
