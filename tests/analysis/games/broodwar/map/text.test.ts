import { decode, encode } from 'iconv-lite'
import { expect, test } from 'vitest'
import { decodeNames } from '../../../../../src-main/analysis/games/broodwar/map/text.ts'

const decodeName = (bytes) => decodeNames([bytes])[0].text

test.each([
  [
    'cp949',
    [
      '투혼',
      '이영호',
      '별',
      '파이썬 1.3',
      '★Star★',
      'Jaedong♡',
      'ㅋㅋㅋ',
      '新 백두대간',
      '똠방각하',
      '버튼',
      '치킨',
      '[크크]Kim',
      '天下',
      '흠',
      '크',
      '창!',
    ],
  ],
  ['windows-1252', ['José', 'René', 'Müller', 'Ñandú', 'Déjà vu', 'François', '«Killer»', 'Björn', 'Größe', 'Füße']],
  ['windows-1251', ['Иван', 'Медведь', 'СТАЛКЕР', 'привет, как дела', '[RU]Зерг', 'Київ']],
  ['gbk', ['星际争霸', '失落的神庙', '小刀', '[CN]风之子', '你好啊', '猎人', '法国', '黎巴嫩']],
  ['utf-8', ['투혼', 'José', 'Ёж', '星际', 'Größe', 'Määttä', '»» Team ©', 'é', 'à 5', '1÷2', 'ü']],
])('detects and decodes names in %s', (encoding, names) => {
  expect(names.map((name) => decodeName(encode(name, encoding)))).toEqual(names)
})

test('removes color codes', () => {
  expect(decodeName(encode('\x07투혼 \x051.3\x01', 'cp949'))).toBe('투혼 1.3')
  expect(decodeName(Buffer.from('\x03Fighting \x1fSpirit'))).toBe('Fighting Spirit')
})

test.each(['cp949', 'utf-8'])('removes a truncated trailing character in %s', (encoding) => {
  expect(decodeName(encode('단장의 능선', encoding).subarray(0, -1))).toBe('단장의 능')
})

test('takes the other names of a file as evidence, but reads each in its own code page', () => {
  const decodeTogether = (...names) =>
    decodeNames(names.map(([name, encoding]) => encode(name, encoding))).map(({ text }) => text)
  expect(decodeTogether(['埃及镑', 'gbk'], ['失落的神庙', 'gbk'])).toEqual(['埃及镑', '失落的神庙'])
  expect(decodeTogether(['小刀', 'gbk'], ['투혼', 'cp949'], ['Иван', 'windows-1251'])).toEqual(['小刀', '투혼', 'Иван'])
})

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ']
const TWO_LETTER_CODES = LETTERS.flatMap((first) => LETTERS.map((second) => first + second))

test.each([
  ['ko', 'cp949', 0.99],
  ['zh', 'gbk', 0.98],
  ['ru', 'windows-1251', 0.99],
  ['fr', 'windows-1252', 0.99],
])("decodes CLDR's names of regions and languages of %s in %s", (locale, encoding, minFraction) => {
  const names = ['region', 'language']
    .map((type) => new Intl.DisplayNames(locale, { type, fallback: 'none' }))
    .flatMap((displayNames) => TWO_LETTER_CODES.map((code) => displayNames.of(code) ?? ''))
    .filter((name) => /\P{ASCII}/u.test(name) && decode(encode(name, encoding), encoding) === name)
  const correctNames = names.filter((name) => decodeName(encode(name, encoding)) === name)
  expect(correctNames.length / names.length).toBeGreaterThan(minFraction)
})
