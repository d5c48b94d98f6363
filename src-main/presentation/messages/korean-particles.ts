// A Korean particle's form depends on the final sound of the word before it, which ICU cannot select on. The catalogue
// writes both forms after a parameter, as in `{unit}이(가)`.

/** The form after a final consonant and after a vowel, by the catalogue's notation. */
const PARTICLE_FORMS: Record<string, readonly [afterConsonant: string, afterVowel: string]> = {
  '이(가)': ['이', '가'],
  '을(를)': ['을', '를'],
  '은(는)': ['은', '는'],
  '과(와)': ['과', '와'],
  '(으)로': ['으로', '로'],
}
const PARTICLE_PATTERN = /^(?:[”’"]?)(이\(가\)|을\(를\)|은\(는\)|과\(와\)|\(으\)로)/

type FinalSound = 'vowel' | 'rieul' | 'consonant'

/** Exact for Hangul, digits and initialisms. For other Latin words, it approximates their usual transliteration. */
function getFinalSound(text: string): FinalSound {
  // Neither a parenthetical remark nor punctuation is pronounced before the particle.
  const word = text.replace(/(?<=[^\s(]) ?\([^()]*\)$/, '').replace(/[^\p{L}\p{N}%]+$/u, '')
  // Decomposition ends a Hangul syllable with its final consonant, if it has one.
  const lastLetter = word.slice(-1).normalize('NFD').slice(-1)
  if (lastLetter === '\u11af' || /([178]|[LR]|le?|\bpx)$/.test(word)) return 'rieul'
  return /[\u11a8-\u11c2]/.test(lastLetter) || /([036]|[MNmn]|ng|NG|ck|[^aeiou][aeiou][bp])$/.test(word)
    ? 'consonant'
    : 'vowel'
}

/** The final sound and a parenthetical remark after it lie within this many characters. */
const MAX_CONTEXT_LENGTH = 200

/** Returns `literal` with a leading two-form particle replaced by the form that follows `precedingText`. */
export const selectKoreanParticle = (precedingText: string, literal: string): string =>
  literal.replace(PARTICLE_PATTERN, (match, notation: string) => {
    const sound = getFinalSound(precedingText.slice(-MAX_CONTEXT_LENGTH))
    const takesVowelForm = sound === 'vowel' || (sound === 'rieul' && notation === '(으)로')
    return match.replace(notation, PARTICLE_FORMS[notation][Number(takesVowelForm)])
  })
