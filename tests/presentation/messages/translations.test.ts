import { readFileSync } from 'node:fs'
import IntlMessageFormat from 'intl-messageformat'
import { describe, expect, test } from 'vitest'
import { TILESETS } from '../../../src-main/analysis/games/broodwar/map/tilesets.ts'
import { GAME_TYPES } from '../../../src-main/analysis/games/broodwar/replay/header.ts'
import { BROOD_WAR } from '../../../src-main/analysis/games/broodwar/rules.ts'
import { getWallRules } from '../../../src-main/analysis/games/registry.ts'
import { STARCRAFT_2 } from '../../../src-main/analysis/games/starcraft2/rules.ts'
import { LANGUAGES } from '../../../src-main/analysis/model/language.ts'
import { getShortName } from '../../../src-main/analysis/model/short-names.ts'
import { getBaseLabel, hasTrait } from '../../../src-main/analysis/model/unit-types.ts'

/** The formatter passes these to `common.unitCount`, and each language uses its own subset. */
const INFLECTION_PARAMS = ['counter', 'pluralName', 'startsWithVowel']
const [LITERAL, SELECT, PLURAL, POUND] = [0, 5, 6, 7]

const readJson = (path) => JSON.parse(readFileSync(`resources/${path}.json`, 'utf8'))

/**
 * Returns the parameter names of the ICU message `source`, and what a translation must keep: `name` for each printed
 * parameter, and `name=option` for each option of a select. A plural that only inflects a word may be dropped.
 */
function parseEntry(source) {
  const [names, requirements] = [new Set(), new Set()]
  function visit(elements, pluralName) {
    for (const { type, value, options = {} } of elements) {
      if (type === LITERAL) continue
      const name = type === POUND ? pluralName : value
      names.add(name)
      if (type !== SELECT && type !== PLURAL) requirements.add(name)
      for (const [selector, option] of Object.entries(options)) {
        if (type === SELECT) requirements.add(`${name}=${selector}`)
        visit(option.value, type === PLURAL ? name : pluralName)
      }
    }
  }
  visit(new IntlMessageFormat(source, 'en', undefined, { ignoreTag: true }).getAst())
  return { names, requirements }
}

const listProblems = (english, translation) =>
  Object.entries(english).flatMap(([section, entries]) =>
    Object.entries(entries).flatMap(([key, source]) => {
      const translatedSource = translation[section]?.[key]
      if (translatedSource === undefined) return `${section}.${key}: missing message`
      const [expected, actual] = [source, translatedSource].map(parseEntry)
      const describeItems = (problem, items) =>
        [...items]
          .filter((item) => !INFLECTION_PARAMS.includes(item.split('=')[0]))
          .map((item) => `${section}.${key}: ${problem} ${item}`)
      return [
        ...describeItems('missing', expected.requirements.difference(actual.requirements)),
        ...describeItems('unknown', actual.names.difference(expected.names)),
      ]
    }),
  )

describe.each(LANGUAGES.filter((language) => language !== 'en'))('%s.json', (language) => {
  const translation = readJson(`locales/${language}`)
  const listUntranslated = (names) => names.filter((name) => !Object.hasOwn(translation.unitNames, name))

  test('has every message, with the parameters of the English one', () =>
    expect(listProblems(readJson('locales/en'), translation)).toEqual([]))

  test.each([BROOD_WAR, STARCRAFT_2])('names every unit, research, strategy and wall preset of $game', (rules) => {
    const strategyRules = Object.values(readJson(`${rules.game}/strategies`))
      .flatMap(Object.values)
      .flat()
    const researchNames = [...rules.upgrades, ...rules.techs].map(({ name }) => name.replaceAll('_', ' '))
    const names = [
      ...rules.units.flatMap((type) => [type.label, getBaseLabel(type)]),
      // On the map and in openers. A creep tumor has none.
      ...rules.units.flatMap((type) => (hasTrait(type, 'building') && getShortName(type)) || []),
      ...researchNames,
      ...researchNames.slice(0, rules.upgrades.length).map((name) => name.replace(/^(Terran|Protoss|Zerg) /, '')),
      ...Object.entries(getWallRules(rules).races).flatMap(([race, { presets }]) => [
        race,
        ...presets.map(({ name }) => name),
      ]),
      ...strategyRules.map(({ name }) => name.replace('{supply}', '12')),
    ]
    expect(listUntranslated(names)).toEqual([])
  })

  test("names Brood War's tilesets and game types", () =>
    expect(listUntranslated([...TILESETS, ...Object.keys(GAME_TYPES)])).toEqual([]))
})

test('the check detects a missing message, parameter and option, and an unknown parameter', () => {
  const english = { a: { b: 'B', c: '{count, plural, other {# x}}', d: '{kind, select, air {A} other {B}}' } }
  expect(listProblems(english, { a: { c: '{total}', d: '{kind, select, other {B}}' } })).toEqual([
    'a.b: missing message',
    'a.c: missing count',
    'a.c: unknown total',
    'a.d: missing kind=air',
  ])
})
