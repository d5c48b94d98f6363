import { afterEach, expect, test } from 'vitest'
import { createInputError } from '../../../src-main/analysis/input-error.ts'
import { BROOD_WAR } from '../../../src-main/analysis/games/broodwar/rules.ts'
import { STARCRAFT_2 } from '../../../src-main/analysis/games/starcraft2/rules.ts'
import { listOpenerNames } from '../../../src-main/analysis/model/opener.ts'
import { matchLanguage } from '../../../src-main/analysis/model/language.ts'
import { renderLessonPage } from '../../../src-main/exports/lessons/lesson-page.ts'
import {
  formatError,
  formatMessage,
  formatName,
  formatText,
  setNamingGame,
} from '../../../src-main/presentation/messages/format-message.ts'
import { selectKoreanParticle } from '../../../src-main/presentation/messages/korean-particles.ts'
import { setLanguage } from '../../../src-main/presentation/messages/languages.ts'
import { parseNames } from '../../../src-main/presentation/messages/parse-names.ts'

afterEach(() => setLanguage('en'))

test.each([
  ['ko-KR', 'ko'],
  ['ko', 'ko'],
  ['kok-IN', 'en'],
  ['de-DE', 'en'],
  ['', 'en'],
])('the system locale "%s" selects %s', (locale, expected) => expect(matchLanguage(locale)).toBe(expected))

test.each([
  ['마린', '이(가)', '이'],
  ['벌처', '이(가)', '가'],
  ['질럿', '(으)로', '으로'],
  ['셔틀', '(으)로', '로'],
  ['셔틀', '을(를)', '을'],
  ['리버', '과(와)', '와'],
  ['300', '을(를)', '을'],
  ['125', '을(를)', '를'],
  ['7', '(으)로', '로'],
  ['SCV', '은(는)', '는'],
  ['Jaedong', '이(가)', '이'],
  ['Flash', '이(가)', '가'],
  ['Bisu(커공발)', '이(가)', '가'],
  ['“내 레슨', '”과(와) 단계', '”과 단계'],
])('after "%s", "%s" becomes "%s"', (precedingText, literal, expected) =>
  expect(selectKoreanParticle(precedingText, literal)).toBe(expected),
)

test('particles follow nested parameters, and a parameter that resembles one is unchanged', () => {
  setLanguage('ko')
  const units = { unit: 'Zealot', count: 2 }
  expect(formatText('moment.scout', { player: '이(가)영호', unit: units, target: { code: 'location.main' } })).toBe(
    '이(가)영호가 질럿 2기로 본진을 정찰합니다.',
  )
  expect(formatText('common.sentences', { first: 'a', rest: '을(를)' })).toBe('a 을(를)')
})

test('each game has its own unit names, and buildings have their own counter', () => {
  setLanguage('ko')
  const units = [
    { unit: 'Marine', count: 4 },
    { unit: 'Barracks', count: 2 },
  ]
  expect(formatMessage(units)).toBe('마린 4기 및 배럭 2개')
  setNamingGame('starcraft2')
  expect(formatMessage(units)).toBe('해병 4기 및 병영 2개')
})

test('an exported page follows the language, and Error.message stays English', () => {
  setLanguage('ko')
  const page = renderLessonPage('제목', [{ heading: '', caption: '', jpeg: new Uint8Array(), notes: [] }])
  expect(page).toContain('<html lang="ko">')
  expect(page).toContain('alt="1단계의 맵"')
  const error = createInputError('gameFile.empty')
  expect([error.message, formatError(error)]).toEqual(['it is empty', '빈 파일입니다'])
})

const OPENER_NAMES = [BROOD_WAR, STARCRAFT_2].flatMap(listOpenerNames)

test('an opener is translated word by word, and a name with an unknown word is unchanged', async () => {
  await setLanguage('ko')
  expect(['Rax Factory CC', '21 Pool', 'Rax Unheard', ''].map(formatName)).toEqual([
    '배럭 팩토리 커맨드',
    '21 스포닝',
    'Rax Unheard',
    '',
  ])
})

test.each([
  ['포지 넥서스', 'Forge Nexus'],
  ['포지넥서스', 'Forge Nexus'],
  ['포지 넥서스'.normalize('NFD'), 'Forge Nexus'],
  ['제련소 nexus', 'Forge nexus'],
  ['거대둥지탑', 'Greater'],
  ['forge (', 'forge ('],
])('the typed opener "%s" is searched as "%s"', async (text, expected) => {
  await setLanguage('ko')
  expect(parseNames(text, OPENER_NAMES)).toBe(expected)
})

test.each([BROOD_WAR, STARCRAFT_2])(
  'each translated opener of $game is searched as its English name',
  async (rules) => {
    await setLanguage('ko')
    setNamingGame(rules.game)
    const opener = listOpenerNames(rules).join(' ')
    expect(formatName(opener)).not.toMatch(/[a-z]/i)
    expect(parseNames(formatName(opener), OPENER_NAMES)).toBe(opener)
  },
)
