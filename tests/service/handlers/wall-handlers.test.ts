import { expect, test } from 'vitest'
import { getTypeId as typeId } from '../../analysis/walls/fixtures.ts'
import { createSampleVariant } from '../../support/sample-variant.ts'
import { createNumberedReplay, startService } from '../../support/service.ts'
import { formatMessage } from '../../../src-main/presentation/messages/format-message.ts'

const START_TILE = [13, 14]
const MAIN_QUERY = { start: START_TILE, place: 'main', race: 'Terran', against: typeId('Zealot'), timeLimit: 600_000 }
/** A search that takes at least a second. */
const SLOW_QUERY = {
  ...MAIN_QUERY,
  place: [2048, 1536],
  goal: 'detour',
  reach: 24,
  maxPieces: 8,
  set: ['Barracks', 'Supply Depot', 'Bunker', 'Missile Turret'].flatMap((name) => Array(8).fill(typeId(name))),
}

async function startWithSample(options) {
  const started = await startService(options)
  const { client, receivedEvents } = started
  const openGame = async ({ id }) => (await client.openGame({ id, task: 'open' })).analysisKey
  const sample = await client.addSample()
  const getProgressEvents = (name) =>
    receivedEvents.reportProgress.filter(([task]) => task === name).map(([, progress]) => progress)
  return { ...started, openGame, getProgressEvents, replay: sample.id, analysisKey: await openGame(sample) }
}

test('a search streams interim walls, and its result is cached for every game on the map across restarts', async () => {
  const { client, service, libraryDirectory, analysisKey, getProgressEvents } = await startWithSample()
  const result = await client.findWalls({ analysisKey, query: MAIN_QUERY, task: 'first' })
  expect(result).toMatchObject({ status: 'found', complete: true })
  const { buildings } = getProgressEvents('first').find(({ interim }) => interim?.length).interim[0]
  expect((await client.evaluateWall({ analysisKey, start: START_TILE, buildings })).blocks).toContain(
    MAIN_QUERY.against,
  )
  await service.close()

  const restarted = await startWithSample({ libraryDirectory })
  const otherAnalysisKey = await restarted.openGame(
    await restarted.client.addFile(createSampleVariant('Ann', 'Bo', { commands: [] })),
  )
  const findWalls = (query, task) => restarted.client.findWalls({ analysisKey: otherAnalysisKey, query, task })
  expect(await findWalls({ ...MAIN_QUERY, timeLimit: 1 }, 'again')).toEqual(result)
  expect(restarted.getProgressEvents('again')).toEqual([])
  await findWalls({ ...MAIN_QUERY, against: typeId('Zergling') }, 'another')
  expect(restarted.getProgressEvents('another')).not.toEqual([])
})

test('status "none" is distinct from "timeout", and a timeout is not cached', async () => {
  const { client, analysisKey } = await startWithSample()
  const findWalls = (overrides) =>
    client.findWalls({ analysisKey, query: { ...MAIN_QUERY, goal: 'closed', ...overrides }, task: 'find' })
  expect(await findWalls({ set: [typeId('Missile Turret')] })).toMatchObject({ status: 'none', complete: true })
  expect(await findWalls({ timeLimit: 0 })).toMatchObject({ status: 'timeout', complete: false })
  expect(await findWalls({})).toMatchObject({ status: 'found', complete: true })
  await expect(findWalls({ maxPieces: 99 })).rejects.toThrow(/from 1 to 8/)
})

test('view and wall requests are not blocked by searches, and cancelled searches stop', async () => {
  const searchStarted = Promise.withResolvers()
  const { client, analysisKey, getProgressEvents } = await startWithSample({
    on: { reportProgress: (task) => task === 'long 0' && searchStarted.resolve() },
  })
  const tasks = Array.from({ length: 40 }, (_, index) => `long ${index}`)
  const outcomes = tasks.map((task) =>
    client.findWalls({ analysisKey, query: SLOW_QUERY, task }).then(
      () => 'finished',
      ({ name }) => name,
    ),
  )
  await searchStarted.promise
  await client.cancelTask({ task: 'long 0' })
  for (const frame of [6000, 100, 3000])
    await client.getFrameView({ analysisKey, viewpoint: { frame, player: 0 }, overlay: null })
  expect(await client.getPlayerWall({ analysisKey, player: 0, frame: 6000 })).toMatchObject({ place: 'main' })
  await Promise.all(tasks.map((task) => client.cancelTask({ task })))
  // Any single search may finish just before it is cancelled. The last one would have finished if the view requests had
  // been queued behind it.
  const results = await Promise.all(outcomes)
  expect(results.filter((_, index) => getProgressEvents(tasks[index]).length > 0)).toContain('Cancelled')
  expect(results.at(-1)).toBe('Cancelled')
  expect((await client.findWalls({ analysisKey, query: MAIN_QUERY, task: 'next' })).status).toBe('found')
})

test('a search from a given frame uses the buildings that exist at that frame', async () => {
  const { client, analysisKey } = await startWithSample()
  const findWallsFromFrame = (frame) =>
    client.findWalls({ analysisKey, query: { ...MAIN_QUERY, from: { player: 0, frame } }, task: 'find' })
  const [early, late] = [await findWallsFromFrame(100), await findWallsFromFrame(6000)]
  expect(early.walls[0].lateness).toMatchObject({ source: 'estimated', tooLate: false })
  expect(formatMessage(early.walls[0].lateness.message)).toMatch(/^Still in time/)
  expect(late.walls[0].buildings.map(({ standing }) => standing)).not.toContain(false)
  expect(formatMessage(late.walls[0].lateness.message)).toBe('The wall already stands.')
})

test("applying the suggested fix closes a leak in the player's wall", async () => {
  const { client, analysisKey } = await startWithSample()
  const { buildings } = await client.getPlayerWall({ analysisKey, player: 0, frame: 6000 })
  const plan = { analysisKey, start: START_TILE, buildings: buildings.slice(0, -1) }
  const { passes, leaks } = await client.evaluateWall(plan)
  expect([passes.includes(MAIN_QUERY.against), leaks.length]).toEqual([true, 1])
  const [
    {
      changes: [{ building, replaced }],
    },
  ] = await client.findLeakFixes({ ...plan, against: MAIN_QUERY.against })
  const repairedBuildings = [...plan.buildings.filter(({ tile }) => `${tile}` !== `${replaced?.tile}`), building]
  expect((await client.evaluateWall({ ...plan, buildings: repairedBuildings })).blocks).toContain(MAIN_QUERY.against)
  expect(await client.findPlacementError({ ...plan, candidate: plan.buildings[0] })).toMatchObject({
    code: 'placement.obstructed',
  })
})

test('a saved wall is keyed by map, is deduplicated, and persists when its replay is removed', async () => {
  const { client } = await startService()
  const [sample, sameMapReplay, otherMapReplay] = [
    await client.addSample(),
    await client.addFile(createSampleVariant('Ann', 'Bo', { commands: [] })),
    await client.addFile({ name: 'elsewhere.rep', bytes: createNumberedReplay(1) }),
  ].map(({ id }) => id)
  const createWall = (x) => ({
    name: '입구',
    start: START_TILE,
    against: 'Protoss_Zealot',
    buildings: [{ type: 'Terran_Barracks', tile: [x, 20] }],
  })
  for (const x of [20, 20, 21]) await client.saveWall({ replay: sample, wall: createWall(x) })
  await client.removeReplay({ id: sample })
  const savedWalls = await client.listSavedWalls({ replay: sameMapReplay })
  expect(savedWalls).toMatchObject([createWall(20), { ...createWall(21), name: '입구 (2)' }])
  expect(await client.listSavedWalls({ replay: otherMapReplay })).toEqual([])
  await expect(client.saveWall({ replay: sample, wall: createWall(22) })).rejects.toThrow(/library/)

  await client.removeWall({ id: savedWalls[0].id })
  await client.renameWall({ id: savedWalls[1].id, name: "'); --" })
  expect(await client.listSavedWalls({ replay: sameMapReplay })).toEqual([{ ...savedWalls[1], name: "'); --" }])
})
