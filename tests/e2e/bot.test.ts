import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { describe, expect, onTestFinished, test } from 'vitest'
import { generateBotSteps } from '../support/bot-feed.ts'
import { startBotProcess } from '../support/bot-process.ts'
import { CLI_PATH, runCli, SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { writeFiles } from '../support/service.ts'
import { getSharedPath, hasSharedData } from '../support/shared-data.ts'

const API_URL = pathToFileURL(join(CLI_PATH, '../api.js')).href
const { openGame } = await import(API_URL)

function startBot(...args) {
  const bot = startBotProcess(...args)
  onTestFinished(() => bot.close())
  return bot
}

const toJson = (value) => JSON.parse(JSON.stringify(value))

/** Each case is a method, its parameters, and the command that asks the same. */
async function expectEqualResults(file, options, cases) {
  const game = await openGame(file, { cells: options.includes('--cells') })
  const bot = startBot(file, ...options)
  for (const [method, params, command] of cases) {
    const expected = runCli(command, [file, '--json', ...options]).json
    expect(await bot.callMethod(method, params), command).toEqual(expected)
    expect(toJson(await game[method](params)), command).toEqual(expected)
  }
}

test('the API, the protocol and the command line give equal results', async () => {
  const [{ tile: start }] = (await openGame(SAMPLE_REPLAY_PATH)).getTerrain().starts
  const trip = { from: [600, 600], to: [3400, 3000] }
  const route = 'route --from 600,600 --to 3400,3000'
  const enemy = [{ type: 124, position: [2000, 1800] }]
  const tile = [start[0] + 5, start[1] + 4]
  // prettier-ignore
  await expectEqualResults(SAMPLE_REPLAY_PATH, [], [
    ['planRoute', { ...trip, unit: 0, count: 12, keepOut: [[2000, 1800, 200]] }, `${route} --unit marine --count 12 --keep-out 2000,1800,200`],
    ['planRoute', { ...trip, unit: 'dropship', enemy }, `${route} --unit dropship --enemy turret@2000,1800`],
    ['planRoute', { ...trip, unit: 'dropship', at: '8:00', player: 0, view: 'known' }, `${route} --unit 11 --at 8:00 --player 0 --view known`],
    ['planRoute', { from: [100, 7], to: [7, 100], unit: 'dropship' }, 'route --from 100,7 --to 7,100 --unit dropship'],
    ['getThreatGrid', { at: 9000, player: 0, unit: 'zealot' }, 'threat --at 9000 --player 0 --unit zealot'],
    ['getInfluenceGrid', { at: 9000, player: 0, layer: 'ground' }, 'influence --at 9000 --player 0 --layer ground'],
    ['checkWall', { start, buildings: [{ type: 'depot', tile }] }, `wall check --building depot@${tile} --start ${start}`],
    ['findWalls', { start, race: 'Terran', against: 37, timeLimit: 100 }, `wall find --start ${start} --race t --against zergling --time-limit 100`],
  ])
})

test.skipIf(!hasSharedData)("they do so in python-sc2's coordinates too", async () => {
  const params = { from: [33.5, 132], to: [142.5, 40], unit: 49, enemy: [{ type: 66, position: [88, 86] }] }
  const command = 'route --from 33.5,132 --to 142.5,40 --unit reaper --enemy cannon@88,86'
  await expectEqualResults(
    getSharedPath('starcraft2/maps/AcropolisLE.SC2Map'),
    ['--cells'],
    [['planRoute', params, command]],
  )
})

test('a batch warns about each row whose ends are probably tiles', () => {
  const directory = writeFiles({ 'queries.csv': 'from_x,from_y,to_x,to_y\n600,600,900,900\n100,7,7,100\n' })
  const { status, stderr } = runCli('route --unit dropship --queries', [
    join(directory, 'queries.csv'),
    SAMPLE_REPLAY_PATH,
  ])
  expect([status, stderr.trim().split('\n')]).toEqual([0, [expect.stringMatching(/line 3: .*3216,240 and 240,3216/)]])
})

test('the library loads neither Electron nor SQLite, and lets the program exit', () => {
  const program = `
    import { registerHooks } from 'node:module'
    const specifiers = []
    registerHooks({ resolve: (specifier, context, next) => (specifiers.push(specifier), next(specifier, context)) })
    const game = await (await import(${JSON.stringify(API_URL)})).openGame(${JSON.stringify(SAMPLE_REPLAY_PATH)})
    const { status } = await game.findWalls({ start: game.getTerrain().starts[0].tile, race: 'Terran', against: 37 })
    console.log(JSON.stringify({ status, specifiers }))`
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', program], { encoding: 'utf8' })
  const { status, specifiers } = JSON.parse(output)
  expect(status).toBe('found')
  expect(specifiers).toContain('node:worker_threads')
  expect(specifiers.filter((specifier) => /electron|sqlite|canvas/.test(specifier))).toEqual([])
})

describe('the protocol', () => {
  const route = { from: [600, 600], to: [900, 700], unit: 'dropship' }

  test('answers a malformed message with its error, and goes on', async () => {
    const bot = startBot(SAMPLE_REPLAY_PATH)
    const getCode = async (...args) => (await bot.sendLine(...args)).error.code
    expect(await getCode('{"jsonrpc": ')).toBe(-32700)
    expect(await getCode('[]')).toBe(-32600)
    expect(await getCode('{"id": 5, "method": "getTerrain"}', 5)).toBe(-32600)
    expect(await getCode('{"jsonrpc": "2.0", "id": "a", "method": "constructor"}', 'a')).toBe(-32601)
    expect((await bot.sendLine(`"${'x'.repeat(5 * 2 ** 20)}"`)).error.message).toContain('longer than 4194304 bytes')
    expect((await bot.sendRequest('planRoute', { ...route, to: [9e4, 0] })).error).toMatchObject({
      code: -32602,
      message: expect.stringMatching(/^to: /),
      data: { parameter: 'to' },
    })
    const request = { jsonrpc: '2.0', method: 'planRoute', params: route }
    const batch = await bot.sendLine(
      `\ufeff${JSON.stringify([{ ...request, id: 1 }, request, { ...request, id: 2 }])}\r`,
    )
    expect(batch.map(({ id, result }) => [id, result.status])).toEqual([
      [1, 'complete'],
      [2, 'complete'],
    ])
    expect(await bot.close()).toEqual({ status: 0, stderr: '' })
  })

  test('answers routes during a wall search, cancels one search, and finishes another after its input ends', async () => {
    const bot = startBot(SAMPLE_REPLAY_PATH)
    const [{ tile: start }] = (await bot.callMethod('getTerrain')).starts
    const order = []
    const [cancelled, finished] = ['first', 'second'].map((id) =>
      bot.sendRequest('findWalls', { start, race: 'Terran', against: 'zergling' }, id).finally(() => order.push(id)),
    )
    const planned = bot.callMethod('planRoute', route).then(() => order.push('route'))
    const cancellation = bot.callMethod('cancel', { id: 'first' })
    await Promise.all([planned, bot.close()])
    expect(await cancellation).toEqual({ cancelled: true })
    expect((await cancelled).error.code).toBe(-32800)
    expect((await finished).result.status).toBe('found')
    expect(order).toEqual(['route', 'first', 'second'])
  })

  test.skipIf(!hasSharedData)('plays through a whole real game as its first player saw it', async () => {
    const name = '2e75f2ca65f5'
    const file = getSharedPath(`broodwar/replays/${name}.rep`)
    const [bot, game] = [startBot(file), await openGame(file)]
    let [queryCount, completeCount, maxRememberedCount] = [0, 0, 0]
    for (const { state, queries, allEnemies } of generateBotSteps(`${name}.truth`)) {
      const summary = await bot.callMethod('setState', state)
      expect(summary).toEqual(game.setState(state))
      maxRememberedCount = Math.max(maxRememberedCount, summary.rememberedCount)
      const enemyTags = new Set(allEnemies.map(([tag]) => tag))
      expect(game.getEnemies().enemies.filter(({ tag, visible }) => visible && !enemyTags.has(tag))).toEqual([])
      for (const [method, params] of queries) {
        const result = await bot.callMethod(method, params)
        expect(JSON.stringify(result)).toBe(JSON.stringify(game[method](params)))
        if (method === 'planRetreat' && result.status === 'complete') expect(result.threat).toBe(0)
        queryCount++
        if (result.status === 'complete') completeCount++
      }
    }
    expect(queryCount).toBeGreaterThan(2000)
    expect(completeCount / queryCount).toBeGreaterThan(0.85)
    expect(maxRememberedCount).toBeGreaterThan(10)
  })
})
