import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { gunzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { JsonRpcServer } from '../../src-main/hosts/bot/json-rpc.ts'
import { openBotGame } from '../../src-main/hosts/bot/open-game.ts'
import { readQueryRows } from '../../src-main/hosts/cli/queries/query-rows.ts'
import { openTestGame } from '../support/bot-games.ts'
import { SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { writeFiles } from '../support/service.ts'

const game = openTestGame()

test('a route between two tiles has a note with their pixels, and another route has none', () => {
  const listNotes = (to) => game.planRoute({ from: [50, 20], to, unit: 'marine' }).notes
  expect(listNotes([20, 60])).toEqual([expect.stringMatching(/1616,656 and 656,1936/)])
  expect(listNotes([20, 64])).toEqual([])
})

test.each([
  ['UnitTypes::Terran_Marine', 'Terran_Marine'],
  ['BWAPI::UnitTypes::Zerg_Zergling', 'Zerg_Zergling'],
  ['UnitTypeId.SCV', 'Terran_SCV'],
  ['Terran Siege Tank', 'Terran_Siege_Tank_Tank_Mode'],
])('the unit name %s is %s', (unit, expected) => {
  expect(game.planRoute({ from: [100, 100], to: [200, 100], unit }).unit).toBe(expected)
})

test("a state may have BWAPI's unknown type, a neutral of any owner, and null for optional values", () => {
  const units = [
    [1, 1, 233, 32_000, 32_064],
    [2, -1, 'Resource_Mineral_Field', 100, 100],
    [3, 1, 'marine', 300, 300, null, null, null],
  ]
  const liveGame = openTestGame()
  expect(liveGame.setState({ frame: 0, player: 0, units })).toMatchObject({ visibleCount: 1, ignored: ['unit 233'] })
  expect(liveGame.getThreat({ points: [[320, 300]] }).values[0]).toBeGreaterThan(0)
})

test('requests in UTF-16 and queries in a workbook get an error that names the format', async () => {
  const responses = []
  new JsonRpcServer(game, (line) => responses.push(JSON.parse(line))).receiveChunk(Buffer.from('{}\r\n', 'utf16le'))
  expect(responses[0].error.message).toContain('UTF-16')
  await expect(Array.fromAsync(readQueryRows(['PK\x03\x04\x14\0']))).rejects.toThrow('save the sheet as CSV')
})

describe('the library', () => {
  test('refuses a misspelled option, and names the file that it cannot read', () => {
    expect(() => openBotGame(SAMPLE_REPLAY_PATH, { cell: true }, '')).toThrow('did you mean cells?')
    expect(() => openBotGame(SAMPLE_REPLAY_PATH, { map: 'missing.SC2Map' }, '')).toThrow(/^missing.SC2Map: /)
  })

  test('opens a file URL, records results and errors, and replaces a recording only with force', async () => {
    const record = join(writeFiles({}), 'game.jsonl.gz')
    const recordedGame = openBotGame(pathToFileURL(SAMPLE_REPLAY_PATH), { record }, '')
    recordedGame.setState({ frame: 24, player: 0, units: [[1, 1, 'turret', 1500, 1500]] })
    const { waypoints } = recordedGame.planRetreat({ from: [1540, 1500], unit: 'dropship' })
    expect(() => recordedGame.planRetreat({ from: [1540, 1500], unit: 'unicorn' })).toThrow('unicorn')
    await recordedGame.close()
    const lines = gunzipSync(readFileSync(record)).toString().trim().split('\n')
    expect(lines.map((line) => JSON.parse(line))).toMatchObject([
      { format: 'highground.recording' },
      { frame: 24, method: 'setState', enemies: [124, 1500, 1500, 0] },
      { frame: 24, method: 'planRetreat', paths: [waypoints] },
      { error: { data: { parameter: 'unit' } } },
    ])
    expect(() => openBotGame(SAMPLE_REPLAY_PATH, { record }, '')).toThrow('force')
    await openBotGame(SAMPLE_REPLAY_PATH, { record, force: true }, '').close()
    expect(gunzipSync(readFileSync(record)).toString()).toBe(`${lines[0]}\n`)
  })
})

test('a building given in pixels is refused with its parameter', () => {
  const sampleGame = openBotGame(SAMPLE_REPLAY_PATH, {}, '')
  const request = { start: sampleGame.getTerrain().starts[0].tile, buildings: [{ type: 'depot', tile: [2944, 512] }] }
  expect(() => sampleGame.checkWall(request)).toThrow(expect.objectContaining({ parameter: 'buildings' }))
})
