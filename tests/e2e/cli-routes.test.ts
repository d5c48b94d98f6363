import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { expect, onTestFinished, test } from 'vitest'
import { MAP_FILE } from '../analysis/games/starcraft2/fixtures.ts'
import { CLI_PATH, runCli, SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { getSchemaErrors } from '../support/schemas.ts'
import { writeFiles } from '../support/service.ts'

const runRoute = (options, spawnOptions = {}) => runCli('route --json', [SAMPLE_REPLAY_PATH], options, spawnOptions)

test('a flyer\'s route without enemies is a straight line with source "computed"', () => {
  const { json } = runRoute('--from 100,100 --to 400,500 --unit WRAITH')
  expect(json).toMatchObject({
    status: 'complete',
    length: 500,
    exposure: 0,
    unit: 'Terran_Wraith',
    source: 'computed',
  })
  expect(json).toMatchObject({
    waypoints: [
      [100, 100],
      [400, 500],
    ],
    walkWaypoints: [
      [12, 12],
      [50, 62],
    ],
    tileWaypoints: [
      [3, 3],
      [12, 15],
    ],
  })
  expect(getSchemaErrors(json)).toEqual([])
})

test('the safest route avoids a turret that the shortest route flies over', () => {
  const routeOptions = '--from 1000,2000 --to 3000,2000 --unit dropship --enemy missile_turret@2000,2000'
  const [safest, shortest] = [runRoute(routeOptions).json, runRoute(`${routeOptions} --planner shortest`).json]
  expect(shortest).toMatchObject({ length: 2000, enemies: [{ type: 'Terran_Missile_Turret' }] })
  expect(shortest.exposure).toBeGreaterThan(50)
  expect(safest.exposure).toBe(0)
})

test('--queries gives the same output as single calls, for JSON Lines and UTF-16 TSV input', () => {
  const cwd = writeFiles({
    'q.jsonl': '{"from": [1700, 600], "to": [2400, 3000], "at": "8:00", "player": 0}\n'.repeat(20),
    'q.txt': Buffer.from(
      '\ufeffTo try\r\n\r\nFROM\tTO\tAt\tPlayer\r\n1700,600\t2400,3000\t8:00\tscripted terran\r\n',
      'utf16le',
    ),
  })
  const single = runRoute('--from 1700,600 --to 2400,3000 --at 8:00 --player 0 --unit marine')
  expect(single.json.source).toBe('estimated')
  expect(runRoute('--queries q.jsonl --unit marine', { cwd }).stdout).toBe(single.stdout.repeat(20))
  expect(runRoute('--queries q.txt --unit marine', { cwd }).stdout).toBe(single.stdout)
})

test('an unknown query key causes one warning, and the query still runs', () => {
  const input = '{"from": [300, 300], "to": [330, 340], "unitType": "wraith", "planer": "avoid"}\n'.repeat(2)
  expect(runRoute('--queries -', { input })).toMatchObject({
    status: 0,
    lines: [{ length: 50 }, { length: 50 }],
    stderr: 'standard input: "planer" is no part of a query, and is ignored.\n',
  })
})

test('--queries - streams one response per query, including error responses for invalid queries', async () => {
  const child = spawn(process.execPath, [
    CLI_PATH,
    'route',
    SAMPLE_REPLAY_PATH,
    '--json',
    '--queries',
    '-',
    '--unit',
    'wraith',
  ])
  onTestFinished(() => void child.kill())
  const responses = createInterface(child.stdout)
  async function sendQuery(query) {
    child.stdin.write(`${JSON.stringify(query)}\n`)
    return JSON.parse((await once(responses, 'line'))[0])
  }
  expect(await sendQuery({ id: 1, from: [0, 0], to: [30, 40] })).toMatchObject({ id: 1, length: 50 })
  expect(await sendQuery({ id: 'b', from: [0, 0] })).toEqual({ id: 'b', line: 2, error: 'to is missing' })
  const enemies = [{ type: 'goliath', position: [20, 20] }]
  expect((await sendQuery({ from: [0, 0], to: [30, 40], enemies })).exposure).toBeGreaterThan(0)
  child.stdin.end()
  expect(await once(child, 'exit')).toEqual([1, null])
})

test("StarCraft II's terrain is listed in cells, and a route between cells that are given as pixels is refused", () => {
  const mapArgs = [join(writeFiles({ 'map.SC2Map': MAP_FILE }), 'map.SC2Map')]
  const positions = runCli('terrain --cells --json', mapArgs).json.bases.map(({ position }) => position.join())
  expect(positions).toEqual(expect.arrayContaining(['12.5,12.5', '51.5,12.5']))
  expect(runCli('terrain --cells', mapArgs).stdout).toMatch(/ 51\.5,12\.5 .* start/)

  const routeCommand = 'route --json --from 12.5,12.5 --to 51.5,12.5 --unit marine'
  expect(runCli(routeCommand, mapArgs)).toMatchObject({ status: 1, stderr: expect.stringContaining('--cells') })
  expect(runCli(`${routeCommand} --cells`, mapArgs).json.status).toBe('complete')
})
