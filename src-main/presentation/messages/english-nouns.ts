// English inflection of unit names, which ICU does not provide. Other locales leave these parameters unused.

export function getPluralNoun(noun: string): string {
  if (/(Templar|Scourge)$/.test(noun)) return noun
  if (noun === 'Colossus') return 'Colossi'
  if (/(us|ss|ch|sh|x)$/.test(noun)) return `${noun}es`
  return noun.endsWith('s') ? noun : `${noun.replace(/([^aeiou])y$/, '$1ie')}s`
}

/** Whether `noun` takes "an". An initialism goes by the name of its first letter: "an SCV". */
export const hasInitialVowelSound = (noun: string): boolean => /^([AEIOU]|[FHLMNRSX][A-Z])/.test(noun)
