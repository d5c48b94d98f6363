import { createReadStream } from 'node:fs'
import { join } from 'node:path'
import { PassThrough, Readable } from 'node:stream'
import { encode } from 'iconv-lite'
import { describe, expect, test } from 'vitest'
import { NOT_UTF8_MESSAGE } from '../../../src-main/analysis/user-text.ts'
import { readQueryLines } from '../../../src-main/hosts/cli/queries/query-lines.ts'
import { readQueryRows } from '../../../src-main/hosts/cli/queries/query-rows.ts'
import { parseRouteRequest } from '../../../src-main/operations/requests/query-values.ts'

/** Returns each row's request, or `line: message` for an invalid row. */
async function parseRequests(text, defaults = {}) {
  const rows = await Array.fromAsync(readQueryRows(text.split('\n')))
  return rows.map(({ line, error, values, separator }) => {
    try {
      return error ? `${line}: ${error}` : parseRouteRequest(values, defaults, separator)
    } catch ({ message }) {
      return `${line}: ${message}`
    }
  })
}

const BASE_REQUEST = { from: [100.5, 200], to: [1300, 400], unit: 'marine' }

describe('parses the same request from a query file', () => {
  test.each(
    Object.entries({
      'as JSON Lines': '{"from": [100.5, 200], "to": [1300, 400], "unit": "marine"}',
      'with points as objects or strings':
        '# by hand\n\n{"From": {"X": 100.5, "Y": 200}, "TO": "1300,400", "unit": "marine"}',
      'as plain CSV': 'from_x,from_y,to_x,to_y,unit\n100.5,200,1300,400,marine',
      'with a point in one cell': 'from,to,unit\n"100.5,200","(1300, 400)",marine',
      'with semicolons and decimal commas': 'sep=;\nFrom X;From Y;To X;To Y;Unit\n100,5;200;1.300,0;400;marine',
      'with tabs and an empty first column': '\tfromX\tfromY\ttoX\ttoY\tunit\n\t100.5\t200\t1 300\t400\tmarine',
      'with a title line and empty rows':
        'Routes to try, from home,,\n,,\nunit,from,to\n\n,,\nmarine,100.5 200,1300 400\n,,\n',
      'with whitespace around cells': 'from , to , unit\n "100.5, 200", "1300, 400", marine ',
      'with a multi-line quoted cell': 'from,to,unit,note\n100.5 200,1300 400,marine,"first\n\nsecond"',
      'with full-width digits': 'from_x,from_y,to_x,to_y,unit\n１００．５,200,1300,400,marine',
      'with a repeated header': 'from,to,unit\n100.5 200,1300 400,marine\nfrom,to,unit',
    }),
  )('%s', async (_, text) => expect(await parseRequests(text)).toEqual([BASE_REQUEST]))
})

describe('readQueryLines', () => {
  const LINES = ['to\tplayer', '1 2\t이영호', '', '3 4\t테란의 황제', '5 6\t첫째']
  const createChunkedStream = (bytes, chunkSize) =>
    Readable.from(
      Array.from({ length: Math.ceil(bytes.length / chunkSize) }, (_, index) =>
        bytes.subarray(index * chunkSize, (index + 1) * chunkSize),
      ),
      { objectMode: false },
    )

  test.each([
    ['utf-8', false, '\n'],
    ['utf-8', true, '\r\n'],
    ['utf-16le', true, '\r\n'],
    ['utf-16le', true, '\r'],
    ['utf-16be', true, '\n'],
  ])('decodes %s (byte order mark: %s) at any chunk size', async (encoding, addBOM, lineEnding) => {
    const bytes = encode(LINES.join(lineEnding), encoding, { addBOM })
    for (const chunkSize of [1, 3, 1000])
      expect(await Array.fromAsync(readQueryLines(createChunkedStream(bytes, chunkSize)))).toEqual(LINES)
  })

  const parseEncodedRequests = async (text, encoding) =>
    parseRequests(
      (await Array.fromAsync(readQueryLines(createChunkedStream(encode(text, encoding), 9)))).join('\n'),
      BASE_REQUEST,
    )

  test.each([
    ['windows-1252', 'José'],
    ['cp949', '이영호'],
  ])('reads %s, but rejects a row with non-ASCII characters in a query field', async (encoding, name) => {
    const text = [name, `id,player,note,${name},to`, `1,,${name}`, `2,${name}`, `${name},1`].join('\r\n')
    expect(await parseEncodedRequests(text, encoding)).toEqual([
      BASE_REQUEST,
      `4: player: ${NOT_UTF8_MESSAGE}`,
      `5: id: ${NOT_UTF8_MESSAGE}`,
    ])
  })

  test.each(['utf-16le', 'utf-16be'])(
    'rejects %s without a byte order mark with the encoding error',
    async (encoding) => {
      for (const text of ['from,to\n1 2,3 4', '{"to": [1, 2]}'])
        await expect(parseEncodedRequests(text, encoding)).rejects.toThrow(NOT_UTF8_MESSAGE)
    },
  )

  test('yields no lines for an empty file, and throws for a missing file', async () => {
    expect(await Array.fromAsync(readQueryLines(createChunkedStream([], 1)))).toEqual([])
    const missingFileStream = createReadStream(join(import.meta.dirname, 'missing.csv'))
    await expect(Array.fromAsync(readQueryLines(missingFileStream))).rejects.toThrow('there is no such file')
  })

  test.each(['utf-8', 'utf-16le'])('yields %s lines before the stream ends', async (encoding) => {
    const pipe = new PassThrough()
    const lines = readQueryLines(pipe)
    for (const line of ['{"to": [1, 2]}', '{}']) {
      pipe.write(encode(`${line}\n`, encoding, { addBOM: line !== '{}' }))
      expect((await lines.next()).value).toBe(line)
    }
  })
})

test('defaults apply only to the fields that a row omits', async () => {
  const rows = await parseRequests('to,unit,planner\n5 5,,\n6 6,scv,SHORTEST', {
    from: [1, 1],
    unit: 'marine',
    planner: 'safest',
  })
  expect(rows).toEqual([
    { from: [1, 1], to: [5, 5], unit: 'marine', planner: 'safest' },
    { from: [1, 1], to: [6, 6], unit: 'scv', planner: 'shortest' },
  ])
})

test('"enemies" clears the time and player defaults, even if it is empty', async () => {
  const defaults = { ...BASE_REQUEST, at: { frame: 9 }, player: '1' }
  const text = '{"enemies": [{"type": "bunker", "position": [1, 2]}, "marine@3,4"]}\n{"enemies": []}\n{}'
  const enemy = [
    { type: 'bunker', position: [1, 2] },
    { type: 'marine', position: [3, 4] },
  ]
  expect(await parseRequests(text, defaults)).toEqual([
    { ...BASE_REQUEST, enemy },
    { ...BASE_REQUEST, enemy: [] },
    defaults,
  ])
})

test('reports an invalid row with its line number, and parses the remaining rows', async () => {
  const rows = ['1,2,3,4,marine', '1 2,,marine', '"1 2,3 4,marine', 'here,3 4,marine', '100.5 200,1300 400,marine']
  expect(await parseRequests(['title', 'from,to,unit', ...rows].join('\n'))).toEqual([
    '3: it has 5 cells under 3 columns; quote a cell with "," in it',
    '4: to is missing',
    '5: it has a quote that is never closed',
    '6: from: "here" is not a position such as 640,1200',
    BASE_REQUEST,
  ])
  expect(await parseRequests('{"from": \n7\n{"at": "6:30"}', BASE_REQUEST)).toEqual([
    expect.stringMatching(/^1: it is not one whole JSON object/),
    '2: it is not a JSON object; write one query a line',
    '3: player is missing, and a time needs one',
  ])
})

test('rejects a number with an ambiguous separator, and accepts an unambiguous one', async () => {
  const rows = await parseRequests('to_x;to_y;frame\n1.300;4;\n1;4;12.000\n480,125;4;', {
    ...BASE_REQUEST,
    player: '1',
  })
  expect(rows[0]).toMatch(/to_x: "1.300" may have a decimal mark or a thousands separator/)
  expect(rows[1]).toMatch(/frame: "12.000" may have/)
  expect(rows[2].to).toEqual([480.125, 4])
})

test('throws for a file with no header, a JSON document or a duplicate column', async () => {
  await expect(parseRequests('1,2,3,4\n5,6,7,8')).rejects.toThrow('nor a header row')
  await expect(parseRequests('[\n{"from": [1, 2]}\n]')).rejects.toThrow('line 1: this is one JSON document')
  await expect(parseRequests('from,to,TO')).rejects.toThrow('two columns "to"')
})

test.each([
  ['{"from": "1e999,1", "to": [1, 2], "unit": "marine"}', '1: from: "1e999" is not a number'],
  ['{"from": [1, 1], "to": [1, 2], "unit": "marine", "keepOut": [[{"toString": null}, 1, 1]]}', 'is not a number'],
])('refuses the query %s', async (text, expectedText) => expect((await parseRequests(text))[0]).toContain(expectedText))
