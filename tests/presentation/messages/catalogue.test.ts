import { globSync, readFileSync } from 'node:fs'
import IntlMessageFormat from 'intl-messageformat'
import ts from 'typescript'
import { expect, test } from 'vitest'
import english from '../../../resources/locales/en.json' with { type: 'json' }

/** Returns the sorted names of the parameters in the ICU message `source`. Throws if it does not parse. */
function getParamNames(source) {
  const visit = (elements) =>
    elements.flatMap(({ type, value, options = {} }) => [
      // Type 0 is literal text, and `#` has no value.
      ...(type !== 0 && value ? [value] : []),
      ...Object.values(options).flatMap((option) => visit(option.value)),
    ])
  return [...new Set(visit(new IntlMessageFormat(source, 'en', undefined, { ignoreTag: true }).getAst()))].sort()
}

const flattenCatalogue = (catalogue) =>
  new Map(
    Object.entries(catalogue)
      .filter(([section]) => !/^(unitNames|unitCounters|\w+UnitNames)$/.test(section))
      .flatMap(([section, entries]) => Object.entries(entries).map(([key, source]) => [`${section}.${key}`, source])),
  )

const ENTRIES = flattenCatalogue(english)

/**
 * Finds each code in the TypeScript `source`. Where the code is a call's first argument, or a branch of it, and the
 * parameters are absent or a plain object literal, `paramNames` lists them.
 */
function findCodeUses(source) {
  const uses = []
  const getPassedNames = (node) => {
    while (ts.isConditionalExpression(node.parent)) node = node.parent
    if (!ts.isCallExpression(node.parent) || node.parent.arguments[0] !== node) return undefined
    const params = node.parent.arguments[1]
    if (!params) return []
    if (!ts.isObjectLiteralExpression(params) || params.properties.some(ts.isSpreadAssignment)) return undefined
    return params.properties.map(({ name }) => name.text)
  }
  const visit = (node) => {
    if (ts.isStringLiteral(node) && ENTRIES.has(node.text))
      uses.push({ code: node.text, paramNames: getPassedNames(node) })
    ts.forEachChild(node, visit)
  }
  visit(ts.createSourceFile('source.ts', source, ts.ScriptTarget.Latest, true))
  return uses
}

const findMissingParams = (uses) =>
  uses.flatMap(({ code, paramNames }) =>
    getParamNames(ENTRIES.get(code))
      .filter((name) => paramNames && !paramNames.includes(name))
      .map((name) => `${code}: ${name}`),
  )

const findQuotedCodes = (source) =>
  (source.match(/(?<=['"])\w+\.\w+(?=['"])/g) ?? []).filter((code) => ENTRIES.has(code))

const SOURCES = globSync('src-*/**/*.{ts,svelte}').map((path) => ({ path, source: readFileSync(path, 'utf8') }))

test.each(globSync('resources/locales/*.json'))('every entry of %s parses and has an English original', (path) => {
  for (const [code, source] of flattenCatalogue(JSON.parse(readFileSync(path, 'utf8')))) {
    expect(() => getParamNames(source), code).not.toThrow()
    expect(ENTRIES.has(code), code).toBe(true)
  }
})

test('every entry is used', () => {
  const usedCodes = new Set(SOURCES.flatMap(({ source }) => findQuotedCodes(source)))
  expect([...ENTRIES.keys()].filter((code) => !usedCodes.has(code))).toEqual([])
})

test('every call passes the parameters that its entry uses', () => {
  const uses = SOURCES.filter(({ path, source }) => path.endsWith('.ts') && findQuotedCodes(source).length > 0).flatMap(
    ({ source }) => findCodeUses(source),
  )
  expect(findMissingParams(uses)).toEqual([])
})

test('the checks detect a syntax error and a missing parameter', () => {
  expect(() => getParamNames('{count, plural, one {cell}')).toThrow()
  expect(findMissingParams(findCodeUses(`createMessage(a ? 'common.point' : 'common.cells', { x: 1 })`))).toEqual([
    'common.point: y',
    'common.cells: count',
  ])
})
