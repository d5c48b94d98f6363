import { expect, test } from 'vitest'
import { JsonRpcServer } from '../../src-main/hosts/bot/json-rpc.ts'
import { readQueryRows } from '../../src-main/hosts/cli/queries/query-rows.ts'
import { formatTable } from '../../src-main/hosts/cli/terminal.ts'

// `JSON.stringify` recurses on an object with integer keys.
const createNestedJson = (depth) => `${'{"1":'.repeat(depth)}0${'}'.repeat(depth)}`

test('a query row with more than 64 levels is an error, and the next row is read', async () => {
  const lines = [50_000, 64, 63].map((depth) => `{"unit": ${createNestedJson(depth)}}`)
  const rows = await Array.fromAsync(readQueryRows(lines))
  const limitError = expect.stringContaining('limit of 64 levels')
  expect(rows.map(({ error }) => error)).toEqual([limitError, limitError, undefined])
})

test("a bot's request with more than 64 levels is a parse error, and the next request is answered", () => {
  const responses = []
  const server = new JsonRpcServer({ echo: (params) => params }, (line) => responses.push(JSON.parse(line)))
  for (const depth of [50_000, 1])
    server.receiveChunk(Buffer.from(`{"jsonrpc":"2.0","id":1,"method":"echo","params":${createNestedJson(depth)}}\n`))
  expect(responses).toMatchObject([
    { error: { code: -32700, message: expect.stringContaining('limit of 64 levels') } },
    { result: { 1: 0 } },
  ])
})

test('a line break in a cell does not start a row of a table', () => {
  const rows = [
    ['two\nlines', 1],
    ['one', 22],
  ]
  expect(formatTable(rows, '')).toEqual(['two lines   1', 'one        22'])
})
