import { expect, test } from 'vitest'
import { METHODS } from '../../src-preload/contract/index.ts'
import { listRequestFields } from '../../src-main/analysis/model/requests/request-fields.ts'
import { routeQuerySchema } from '../../src-main/analysis/model/requests/routes.ts'
import { createRequestOptions } from '../../src-main/hosts/cli/commands/request-options.ts'
import { normalizeKey } from '../../src-main/analysis/model/normalize-key.ts'
import { isQueryKey, parseRouteRequest } from '../../src-main/operations/requests/query-values.ts'

const QUERY = { from: [1, 2], to: [3, 4], unit: 0 }

test.each([
  [{ decay: 0.9, momentum: 0 }, true],
  [{ decay: 0 }, false],
  [{ momentum: 1 }, false],
  [{ alternatives: 1.5 }, false],
  [{ planner: 'fastest' }, false],
])('the contract, a batch row and the options agree on %o', (fields, isValid) => {
  const query = { ...QUERY, ...fields }
  const parsedQuery = METHODS.planRoutes.schema.safeParse({ analysisKey: 'key', queries: [query] }).data?.queries[0]
  expect(parsedQuery).toEqual(isValid ? query : undefined)

  const parseRow = () => parseRouteRequest(new Map(Object.entries(query)), {})
  const parseOptions = () =>
    Object.fromEntries(
      createRequestOptions('route')
        .filter((option) => option.attributeName() in fields)
        .map((option) => [option.attributeName(), option.parseArg(String(fields[option.attributeName()]))]),
    )
  for (const parseFields of [parseRow, parseOptions]) {
    if (isValid) expect(parseFields()).toMatchObject(fields)
    else expect(parseFields).toThrow(/is not/)
  }
})

test("each route option's name is a batch row key", () => {
  const names = createRequestOptions('route').map((option) => option.attributeName())
  expect(names).toEqual(listRequestFields(routeQuerySchema).map(({ optionName }) => optionName))
  expect(names.filter((name) => !isQueryKey(normalizeKey(name)))).toEqual([])
})
