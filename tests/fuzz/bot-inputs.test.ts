// The formats that bots and their authors write: state files, query files, grids, heatmaps, recordings and the protocol.
import { Readable } from 'node:stream'
import { expect, onTestFinished, test, vi } from 'vitest'
import { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'
import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import { InputError } from '../../src-main/analysis/input-error.ts'
import { RECORDING_FORMAT } from '../../src-main/analysis/model/bot-recording.ts'
import { readStateFile } from '../../src-main/analysis/tracking/read-state-file.ts'
import { encodeNpy } from '../../src-main/exports/encoding/npy.ts'
import { JsonRpcServer } from '../../src-main/hosts/bot/json-rpc.ts'
import { readQueryLines } from '../../src-main/hosts/cli/queries/query-lines.ts'
import { readQueryRows } from '../../src-main/hosts/cli/queries/query-rows.ts'
import { parseRouteRequest } from '../../src-main/operations/requests/query-values.ts'
import { readJsonGrid, readNpyGrid } from '../../src-renderer/heatmap/read-grid.ts'
import { readRecording } from '../../src-renderer/recording/read-recording.ts'
import { openTestGame } from '../support/bot-games.ts'
import { createBlankMap, parseAsciiMap } from '../support/maps.ts'
import { formatJsonLines, mutateBytes, mutateJson, mutateText } from './mutations.ts'
import { runFuzzCases } from './run-cases.ts'

const INTERNAL_ERROR_CODE = -32603

/** Returns JSON Lines in which either the values or the characters of `lines` are mutated. */
const mutateJsonLines = (lines, random) =>
  random() < 0.75 ? formatJsonLines(mutateJson(lines, random)) : mutateText(formatJsonLines(lines), random)

test('a mutated state file gives ordered keys within the map, or an InputError', () => {
  const game = { rules: BROOD_WAR, map: createBlankMap(32, 32), players: [], frames: 0 }
  const header = {
    frames: 72,
    step: 24,
    validUntil: 72,
    mapWidth: 32,
    mapHeight: 32,
    players: [{ slot: 0 }, { slot: 1 }],
  }
  const frameLines = [0, 24, 48, 72].map((frame) => ({
    frame,
    units: [
      [1, 0, 0, 100 + frame, 100, 40, 0, 1],
      [2, 1, 65, 500, 500 - frame, 100, 60, 1],
      [3, 0, 111, 800, 300, 1000, 0, 1],
    ].slice(frame === 72 ? 1 : 0),
  }))
  return runFuzzCases(1000, (random) => {
    const { tracks } = readStateFile(mutateJsonLines([header, ...frameLines], random), game)
    expect([...tracks.keyX, ...tracks.keyY].every((coordinate) => coordinate <= 32 * 32)).toBe(true)
    for (let unit = 0; unit < tracks.count; unit++) {
      const frames = [...tracks.keyFrame.subarray(tracks.firstKey[unit], tracks.firstKey[unit + 1])]
      expect(frames).toEqual(frames.toSorted((a, b) => a - b))
    }
  })
})

const ROUTE = { from: [100, 100], to: [900, 700], unit: 'marine' }
const QUERY_LINES = [
  { id: 1, ...ROUTE, via: [[300, 300]], keepOut: [[500, 500, 64]], caution: 2, at: '1:00', player: 0, view: 'known' },
  { id: { a: 2.5 }, ...ROUTE, from: { x: 1, y: 2 }, enemies: [{ type: 'zealot', position: [5, 6] }, 'dragoon@7,8'] },
]
const QUERY_CSV =
  'id;From X;From Y;to;unit;at;player;enemy;caution\n1;100,5;200;"(300, 400)";marine;1:00;Bo;zealot@5,6|dragoon@7,8;1,5\n'

test.each([
  ['JSON Lines', (random) => mutateJsonLines(QUERY_LINES, random)],
  ['CSV', (random) => mutateText(QUERY_CSV, random)],
])('a mutated query file in %s gives requests or InputErrors', (_, createText) =>
  runFuzzCases(200, async (random) => {
    const rows = await Array.fromAsync(readQueryRows(readQueryLines(Readable.from([Buffer.from(createText(random))]))))
    for (const { values, separator } of rows) {
      const request = values && parseRouteRequest(values, {}, separator)
      if (request) expect([...request.from, ...request.to].every(Number.isFinite)).toBe(true)
    }
  }),
)

test("a mutated file of python-sc2's grids is analyzed or throws an InputError", () => {
  const cells = '1'.repeat(24 * 24)
  const original = {
    ...{ name: 'Flat', width: 24, height: 24, playable: [1, 1, 23, 23], pathable: cells, placeable: cells },
    terrainHeight: Array.from(cells, (_, cell) => (cell < 200 ? 143 : 159)),
    startLocations: [
      [5.5, 5.5],
      [18.5, 18.5],
    ],
    neutrals: [
      ['MineralField', 12, 3.5],
      ['VespeneGeyser', 3.5, 12.5],
      ['DestructibleRock6x6', 12, 12],
    ],
  }
  return runFuzzCases(
    150,
    (random) => new GameAnalysis(Buffer.from(JSON.stringify(mutateJson(original, random)))).terrain,
  )
})

/** The window's readers report bad input with a plain `Error`. */
async function convertPlainError(read) {
  try {
    return await read()
  } catch (error) {
    throw error.constructor === Error ? new InputError(error.message) : error
  }
}

test.each([
  ['.npy', (random) => readNpyGrid(new Uint8Array(mutateBytes(encodeNpy(new Float32Array(12), [3, 4]), random)))],
  [
    'JSON',
    (random) =>
      readJsonGrid(
        JSON.stringify(
          mutateJson(
            { width: 2, height: 2, values: [1, null, 3, 4], units: 'hp', conventions: { origin: 'top' } },
            random,
          ),
        ),
      ),
  ],
])('a mutated heatmap in %s gives a whole grid or an error message', (_, readGrid) =>
  runFuzzCases(300, async (random) => {
    const { rows, columns, values } = await convertPlainError(() => readGrid(random))
    expect(values).toHaveLength(rows * columns)
  }),
)

test('a mutated recording gives steps that the window can show, or an error message', () => {
  const lines = [
    { format: RECORDING_FORMAT, version: 1, game: 'broodwar', map: { name: 'Map', width: 32, height: 32 } },
    { frame: 1, method: 'setState', milliseconds: 1, enemies: [0, 100, 100, 0] },
    {
      frame: 1,
      method: 'planRoute',
      milliseconds: 2,
      paths: [[ROUTE.from, ROUTE.to]],
      result: { unit: 'Marine', status: 'found', exposure: 1 },
    },
    { frame: 9, method: 'getThreat', milliseconds: 1, error: { message: 'points is missing' } },
  ]
  return runFuzzCases(300, async (random) => {
    const { steps } = await convertPlainError(() => readRecording(new Blob([mutateJsonLines(lines, random)])))
    for (const { frame, calls } of steps) {
      expect(frame).toBeTypeOf('number')
      for (const { error, unit, status, exposure } of calls)
        expect([error ?? '', unit ?? '', status ?? '', exposure ?? 0].map((value) => typeof value)).toEqual([
          'string',
          'string',
          'string',
          'number',
        ])
    }
  })
})

const TRAVELER = { from: [420, 420], unit: 'marine', count: 2 }
const STATE = {
  ...{ frame: 100, player: 0, allies: [2], destroyed: [9], destroyedNeutrals: [[64, 64]] },
  units: [
    [1, 0, 'marine', 100, 100, 40, 0, 1],
    [2, 1, 'dragoon', 500, 500, 100, 80, 1],
    [3, 1, 162, 700, 300],
    [4, 0, 111, 300, 200],
  ],
  upgrades: [{ upgrade: 'Singularity_Charge', level: 1, owner: 1 }],
  spells: [{ spell: 'Dark_Swarm', owner: 1, position: [400, 400] }],
  dangers: [{ center: [600, 600], radius: 50, damagePerSecond: 20, layer: 'ground' }],
}
const QUERIES = Object.entries({
  updateState: { frame: 120, units: [[2, 1, 'dragoon', 520, 500]], hidden: [3] },
  planRoute: {
    id: 'a',
    ...ROUTE,
    via: [[300, 300]],
    keepOut: [[800, 100, 40]],
    caution: 2,
    stopWithin: 32,
    penalties: { creep: 2, areas: { 1: 1 } },
  },
  planTunnelRoute: {
    ...ROUTE,
    tunnels: [
      [
        [200, 100],
        [800, 700],
      ],
    ],
  },
  planRetreat: { ...TRAVELER, toward: [100, 100], margin: 32 },
  findSafePosition: { ...TRAVELER, radius: 300, metric: 'path' },
  findAttackPosition: { ...TRAVELER, target: 2 },
  getFlowField: { to: [100, 100], unit: 'marine', caution: 1, enemy: [{ type: 'zealot', position: [300, 300] }] },
  getThreat: { points: [[500, 450]], unit: 'marine', groupSize: 2, view: 'known' },
  getThreatGrid: { layer: 'air' },
  getInfluence: { points: [[500, 450]], decay: 0.5, momentum: 0.5 },
  getInfluenceGrid: { layer: 'ground' },
  getLocation: { point: [100, 100] },
  getGroundDistance: { from: [100, 100], to: [900, 700] },
  findAreaPaths: { from: 1, to: 1, notThrough: [2], count: 3 },
  checkWall: { start: [1, 1], buildings: [{ type: 'barracks', tile: [12, 11] }], against: 'zergling', fixes: false },
})

test('the bot protocol answers mutated requests without an internal error, and then a valid one', async () => {
  const [openRow, startRow] = [`${'.'.repeat(32)} `, `.S${'.'.repeat(30)} `]
  const map = parseAsciiMap(
    openRow +
      startRow +
      openRow.repeat(20) +
      `${'#'.repeat(10)}${'.'.repeat(22)} ` +
      openRow.repeat(4) +
      startRow +
      openRow.repeat(4),
  )
  const responses = []
  const server = new JsonRpcServer(openTestGame(map), (line) => responses.push(JSON.parse(line)))
  const errorLog = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => errorLog.mockRestore())
  const createRequest = ([method, params]) => ({ jsonrpc: '2.0', id: 1, method, params })
  function listErrors(text) {
    errorLog.mockClear()
    server.receiveChunk(Buffer.from(`${text}\n`))
    const [internalError] = errorLog.mock.calls.flat().filter((value) => value instanceof Error)
    if (internalError) throw internalError
    return responses
      .splice(0)
      .flat()
      .flatMap(({ error }) => error ?? [])
  }
  const [stateRequest, ...queryRequests] = [['setState', STATE], ...QUERIES].map(createRequest)
  expect(listErrors(formatJsonLines([stateRequest, ...queryRequests]))).toEqual([])

  await runFuzzCases(400, (random) => {
    const requests = [stateRequest, queryRequests[Math.floor(random() * queryRequests.length)]]
    const text =
      random() < 0.5
        ? mutateJsonLines(requests, random)
        : formatJsonLines([stateRequest]) + mutateJsonLines(requests.slice(1), random)
    expect(listErrors(text).filter(({ code }) => code === INTERNAL_ERROR_CODE)).toEqual([])
    expect(listErrors(formatJsonLines([stateRequest]))).toEqual([])
  })
})
