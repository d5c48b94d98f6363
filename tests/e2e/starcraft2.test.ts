import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { writeMap } from '../../scripts/starcraft2-writer/write-map.ts'
import { writeReplay } from '../../scripts/starcraft2-writer/write-replay.ts'
import { readGame } from '../../src-main/analysis/games/registry.ts'
import { getCandidateLayouts } from '../../src-main/analysis/games/starcraft2/replay/layouts.ts'
import { ALL_EVENTS_REPLAY_SPEC, MAP_SPEC } from '../analysis/games/starcraft2/fixtures.ts'
import { hasSharedData, getSharedPath, readSharedFile } from '../support/shared-data.ts'
import { HOSTS, openWindow, findAccessibilityViolations } from '../support/window.ts'

const getSamplePath = (path) => getSharedPath(`starcraft2/${path}`)

describe.each(HOSTS)('StarCraft II in the %s host', (host) => {
  let app
  beforeAll(async () => void (app = await openWindow(host)))
  afterEach(() => expect(app.errors).toEqual([]))
  afterAll(() => app.close())

  const waitForText = (text) => app.page.getByText(text).filter({ visible: true }).first().waitFor()
  const getUnitOptions = () => app.page.getByRole('combobox', { name: 'Unit', exact: true }).innerText()
  const chooseMapFile = (file) => app.chooseFiles(() => app.getButton('Choose the map file…').click(), file)

  test('a replay without its map uses a placeholder map, with routes only for flyers and no walls', async () => {
    await app.dropFile('game.SC2Replay', writeReplay(ALL_EVENTS_REPLAY_SPEC))
    await waitForText('shown on flat ground')
    await app.seek(1344)
    await waitForText(/^1:00$/)
    await app.selectTab('Wall')
    await waitForText('Walls need the map itself')
    await app.selectTab('Route')
    expect(await getUnitOptions()).toContain('Medivac')
    expect(await getUnitOptions()).not.toContain('Marine')
    expect(await findAccessibilityViolations(app.page)).toEqual([])
  })

  test('prompts for the map file, rejects a different map, and warns about a different revision', async () => {
    const createMapFile = (spec) => ({
      name: 'map.SC2Map',
      mimeType: 'application/octet-stream',
      buffer: Buffer.from(writeMap(spec)),
    })
    await chooseMapFile(createMapFile({ name: 'Elsewhere' }))
    await waitForText('map.SC2Map is not the map that this game was played on')
    await chooseMapFile(createMapFile({ ...MAP_SPEC, units: MAP_SPEC.units.slice(2) }))
    await waitForText('another revision')
    await chooseMapFile(createMapFile(MAP_SPEC))
    await app.getButton('Choose the map file…').waitFor({ state: 'detached' })
    await app.waitForRender(1344)
  })

  test('a replay of an unknown build finds the imported map, warns of lower accuracy, and exports routes in cells', async () => {
    const layouts = { ...getCandidateLayouts(120_000)[0], 125: '32' }
    const events = [{ loop: 0, user: 0, kind: 125 }]
    await app.dropFile('newer.SC2Replay', writeReplay({ ...ALL_EVENTS_REPLAY_SPEC, build: 120_000, layouts, events }))
    await waitForText('Army movement is rougher')
    await app.selectFirstPlayer()
    await app.selectTab('Route')
    expect(await getUnitOptions()).toContain('Marine')
    const { x, y, width, height } = await app.map.boundingBox()
    for (const fraction of [0.38, 0.62]) await app.page.mouse.click(x + width * fraction, y + height / 2)
    expect(await app.page.getByRole('article', { name: 'Shortest route' }).innerText()).toMatch(/\d+ cells/)
    const route = JSON.parse((await app.captureDownload(() => app.getButton('Export').click())).bytes)
    expect(route).toMatchObject({
      unit: 'MARINE',
      status: 'complete',
      conventions: { origin: 'bottom left, as in python-sc2' },
    })
    // The barrier between the map's two halves is open only at y ≥ 50.
    expect(Math.max(...route.waypoints.map(([, waypointY]) => waypointY))).toBeGreaterThan(50)
  })

  test.skipIf(!hasSharedData)(
    'a ladder map without a replay shows a rush distance, and a wall with a cliff warning for reapers',
    async () => {
      await app.dropFile(getSamplePath('maps/SubmarineLE.SC2Map'))
      await app.page.getByRole('banner').getByText('Submarine LE').waitFor()
      await app.page.getByRole('combobox', { name: 'Rush from' }).selectOption({ label: "11 o'clock" })
      await app.page.getByRole('button', { name: "Rush distance from 11 o'clock to 5 o'clock" }).click()
      await app.page.getByRole('article', { name: /route/i }).first().waitFor()
      const { from, to } = JSON.parse((await app.captureDownload(() => app.page.keyboard.press('Control+e'))).bytes)
      const { starts, height } = readGame(readSharedFile('starcraft2/maps/SubmarineLE.SC2Map')).map
      const startCells = starts.map(({ position: [x, y] }) => [x / 32, height - y / 32])
      expect([from, to]).toEqual(startCells.toSorted(([leftX], [rightX]) => leftX - rightX))
      await app.selectTab('Wall')
      await waitForText(/Depot.*Barracks|Barracks.*Depot/)
      await waitForText('A closed wall stops the Zergling.')
      await app.getButton('Edit').click()
      await waitForText('Stops the Zergling')
      await app.page.getByRole('combobox', { name: 'Unit to stop' }).selectOption({ label: 'Reaper' })
      await waitForText(/^The Reaper may come in over cliffs$/)
    },
  )
})
