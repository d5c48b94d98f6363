// Detects the code page of a short text, such as a name, by the likelihood of each decoding under a character model of
// its language. Detector libraries need whole sentences.
import { decode, encode } from 'iconv-lite'
import characterFrequencies from '../../resources/character-frequencies.json' with { type: 'json' }

interface LanguageModel {
  /** The prior probability of the language. */
  readonly prior: number
  /** Returns the probability of a non-ASCII character. */
  getProbability(character: string): number
  /** Returns the factor that applies if `character` follows `previous`, of which at least one is not ASCII. */
  getPairFactor(previous: string, character: string): number
  /** Whether its words are written in Han characters without spaces, so that a dictionary can find them. */
  readonly hasHanWords?: boolean
}

const ASCII_PROBABILITY = 0.02
const INVALID_PROBABILITY = 1e-10
/** A fixed-length field can end within a character. */
const TRUNCATED_PROBABILITY = 1e-4

const isAscii = (character: string): boolean => character < '\x80'
const isLetter = (character: string): boolean => /\p{L}/u.test(character)
const isUpperCase = (character: string): boolean => /\p{Lu}/u.test(character)
/** Whether the two characters are an ASCII letter and another letter. */
const isMixedPair = (a: string, b: string): boolean => isAscii(a) !== isAscii(b) && isLetter(a) && isLetter(b)
/** A Korean word in Hanja takes a Hangul ending, but seldom follows Hangul without a space. */
const isHanjaAfterHangul = (a: string, b: string): boolean => /\p{sc=Hangul}\p{sc=Han}/u.test(a + b)

/**
 * Both double-byte code pages extend a national standard, which has symbols in the rows below 0xB0 and the more
 * common letters in the rows up to `lastCommonRow`. `charactersByBits` lists the letters of a corpus by their information.
 */
function createDoubleByteModel(
  codePage: string,
  prior: number,
  charactersByBits: Readonly<Record<string, string>>,
  lastCommonRow: number,
): LanguageModel {
  const groups = Object.entries(charactersByBits)
  return {
    prior,
    getProbability(character) {
      const group = groups.find(([, characters]) => characters.includes(character))
      if (group) return 2 ** -Number(group[0])
      const [row, column] = encode(character, codePage)
      if (row < 0xa1 || column < 0xa1) return 1e-7
      if (/[ㄱ-ㅣ]/.test(character)) return 3e-4
      if (row < 0xb0) return row <= 0xa3 ? 1e-4 : 2e-6
      return row <= lastCommonRow ? 3e-6 : 1e-6
    },
    getPairFactor: (previous, character) =>
      isMixedPair(previous, character) || isHanjaAfterHangul(previous, character) ? 0.05 : 1,
  }
}

/** By descending frequency, with the Ukrainian letters among them. */
const RUSSIAN_LETTERS = 'оеаинтсрвлкмдпуіяыьгзбчйїхжшюєцщэфъёґ'

const RUSSIAN: LanguageModel = {
  prior: 0.05,
  getProbability(character) {
    const rank = RUSSIAN_LETTERS.indexOf(character.toLowerCase())
    return rank < 0 ? 1e-5 : 0.1 * 0.9 ** rank * (isUpperCase(character) ? 0.4 : 1)
  },
  getPairFactor(previous, character) {
    if (isMixedPair(previous, character)) return 0.001
    // Paid once a word, so that one rare Korean syllable outweighs a word of two letters.
    if (!isLetter(previous)) return 0.05
    return /\p{Ll}/u.test(previous) && isUpperCase(character) ? 0.01 : 1
  },
}

const WESTERN: LanguageModel = {
  prior: 0.2,
  getProbability: (character) => (/[À-ÖØ-öø-ÿ]/.test(character) ? (isUpperCase(character) ? 0.002 : 0.01) : 5e-4),
  getPairFactor: (previous, character) => (isAscii(previous) || isAscii(character) ? 1 : 0.02),
}

const MODELS_BY_CODE_PAGE = {
  cp949: createDoubleByteModel('cp949', 0.7, characterFrequencies.korean, 0xc8),
  gbk: { ...createDoubleByteModel('gbk', 0.05, characterFrequencies.chinese, 0xd7), hasHanWords: true },
  'windows-1251': RUSSIAN,
  cp866: RUSSIAN,
  'windows-1252': WESTERN,
  cp437: WESTERN,
}

export type CodePage = keyof typeof MODELS_BY_CODE_PAGE

/** The code pages of Windows programs, and those with which Windows writes the names in a zip archive. */
export const ANSI_CODE_PAGES: readonly CodePage[] = ['cp949', 'gbk', 'windows-1251', 'windows-1252']
export const OEM_CODE_PAGES: readonly CodePage[] = ['cp949', 'gbk', 'cp866', 'cp437']

function computeLogLikelihood(text: string, model: LanguageModel): number {
  const getProbability = (character: string, index: number): number => {
    if (character === '\uFFFD') return index === text.length - 1 ? TRUNCATED_PROBABILITY : INVALID_PROBABILITY
    return isAscii(character) ? ASCII_PROBABILITY : model.getProbability(character)
  }
  return text.split('').reduce((sum, character, index) => {
    const previous = text[index - 1] ?? ' '
    const pairFactor = isAscii(previous) && isAscii(character) ? 1 : model.getPairFactor(previous, character)
    return sum + Math.log(getProbability(character, index) * pairFactor)
  }, 0)
}

/**
 * The likelihood ratio of two adjacent Han characters that are in one dictionary word. A pair that is in none counts as no
 * evidence, because many names are not words.
 */
const WORD_PAIR_FACTOR = 20

const countHanPairs = (text: string): number => text.match(/\p{sc=Han}(?=\p{sc=Han})/gu)?.length ?? 0
let wordSegmenter: Intl.Segmenter | undefined

/** Returns the evidence of ICU's Chinese dictionary for `text`, as a log-likelihood ratio. */
function computeWordEvidence(text: string): number {
  wordSegmenter ??= new Intl.Segmenter('zh', { granularity: 'word' })
  let wordPairCount = 0
  for (const { segment } of wordSegmenter.segment(text)) wordPairCount += countHanPairs(segment)
  return wordPairCount * Math.log(WORD_PAIR_FACTOR)
}

/** Returns the log-likelihood of each of `texts` under the model with the same index. */
function computeLogLikelihoods(texts: readonly string[], models: readonly LanguageModel[]): number[] {
  const values = texts.map((text, index) => computeLogLikelihood(text, models[index]))
  const maxScore = Math.max(...values.map((value, index) => value + Math.log(models[index].prior)))
  return values.map((value, index) => {
    // Loading the dictionary takes tens of milliseconds, so it is read only if it can decide the result.
    const maxEvidence = models[index].hasHanWords ? countHanPairs(texts[index]) * Math.log(WORD_PAIR_FACTOR) : 0
    const canDecide = maxEvidence > 0 && value + maxEvidence + Math.log(models[index].prior) > maxScore
    return canDecide ? value + computeWordEvidence(texts[index]) : value
  })
}

/** The weight of the other texts of a file against the languages' priors. Its map and players can differ in language. */
const CONTEXT_WEIGHT = 2

function normalizeWeights(weights: readonly number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight)
  return weights.map((weight) => weight / total)
}

/** A second reading is reported if it is at least this likely relative to the first. */
const MIN_ALTERNATIVE_RATIO = 0.05

export interface DecodedText {
  readonly text: string
  /** Another likely reading of the same bytes, if they are ambiguous. */
  readonly alternative?: string
}

/** Decodes each of `fields` with the most likely of `codePages`, given that the texts of one file tend to share one. */
export function decodeCodePages(fields: readonly Uint8Array[], codePages: readonly CodePage[]): DecodedText[] {
  const models = codePages.map((codePage) => MODELS_BY_CODE_PAGE[codePage])
  const candidates = fields.map((bytes) => {
    const texts = codePages.map((codePage) => decode(bytes, codePage))
    const logLikelihoods = computeLogLikelihoods(texts, models)
    const likelihoods = logLikelihoods.map((value) => Math.exp(value - Math.max(...logLikelihoods)))
    return {
      texts,
      likelihoods,
      posteriors: normalizeWeights(likelihoods.map((value, index) => value * models[index].prior)),
    }
  })
  const totals = models.map((_, index) => candidates.reduce((sum, { posteriors }) => sum + posteriors[index], 0))
  const otherWeight = CONTEXT_WEIGHT / Math.max(1, fields.length - 1)
  return candidates.map(({ texts, likelihoods, posteriors }) => {
    const scores = likelihoods.map(
      (value, index) => value * (models[index].prior + otherWeight * (totals[index] - posteriors[index])),
    )
    const [best, ...others] = [...scores.keys()].sort((a, b) => scores[b] - scores[a])
    const alternativeIndex = others.find(
      (index) => texts[index] !== texts[best] && scores[index] >= MIN_ALTERNATIVE_RATIO * scores[best],
    )
    return { text: texts[best], ...(alternativeIndex !== undefined && { alternative: texts[alternativeIndex] }) }
  })
}
