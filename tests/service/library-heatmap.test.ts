import { expect, test } from 'vitest'
import { SAMPLE_MAP } from '../../scripts/sample-game/sample-map.ts'
import { createSampleVariant } from '../support/sample-variant.ts'
import { startService } from '../support/service.ts'

const sumValues = ({ values }) => values.reduce((sum, value) => sum + value, 0)

/** Starts a service, imports `files` and opens the first. */
async function startWithFiles(files, options) {
  const { client, receivedEvents } = await startService(options)
  const ids = []
  for (const file of files) ids.push((await client.addFile(file)).id)
  const { analysisKey } = await client.openGame({ id: ids[0], task: 'open' })
  return {
    client,
    receivedEvents,
    computeHeatmap: (player, task = 'habits') => client.computeLibraryHeatmap({ analysisKey, player, task }),
  }
}

test("the heatmap aggregates one player's games on one map, and treats the user's accounts as one player", async () => {
  const { client, computeHeatmap } = await startWithFiles([
    createSampleVariant('Ann', 'Bo'),
    createSampleVariant('ANN', 'Cy', { commands: [] }),
    createSampleVariant('Annie', 'Di', { commands: [] }),
    createSampleVariant('Ann', 'Ed', { commands: [], map: { ...SAMPLE_MAP, description: 'A later version' } }),
    createSampleVariant('Ann', 'Flo', { commands: [], map: {} }),
  ])
  const aggregate = await computeHeatmap(0)
  expect(aggregate).toMatchObject({
    games: 2,
    source: 'estimated',
    notes: [{ code: 'heatmap.otherRevision', params: { count: 1 } }],
  })
  // Games have equal weight, and no unit moves in the second.
  for (const field of [aggregate.army, aggregate.fights]) expect(sumValues(field)).toBeCloseTo(1 / 2, 2)
  expect(await computeHeatmap(1)).toMatchObject({ games: 1, notes: [] })
  await client.setMyNames({ names: ['Ann', 'Annie'] })
  expect((await computeHeatmap(0)).games).toBe(3)
  await expect(computeHeatmap(7)).rejects.toThrow(/no player in slot 7/)
})

test('a cancelled heatmap task can be restarted', async () => {
  const files = ['Bo', 'Cy', 'Di'].map((name) => createSampleVariant('Ann', name, { commands: [] }))
  const { client, receivedEvents, computeHeatmap } = await startWithFiles(files, {
    on: { reportProgress: (task) => task === 'stopped' && client.cancelTask({ task }) },
  })
  await expect(computeHeatmap(0, 'stopped')).rejects.toMatchObject({ name: 'Cancelled' })
  expect((await computeHeatmap(0)).games).toBe(3)
  const labels = receivedEvents.reportProgress.filter(([task]) => task === 'habits').map(([, { label }]) => label)
  expect(labels).toEqual(['Game 1 of 3', 'Game 2 of 3', 'Game 3 of 3'])
})
