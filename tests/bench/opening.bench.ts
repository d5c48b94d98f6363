// Times opening games through the built browser host, without drawing. Requires `npm run build`.
import { mkdtempDisposableSync, readFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { startServedClient } from '../support/served-client.ts'
import { getSharedPath } from '../support/shared-data.ts'

/** Games of 13 to 16 minutes, each on another map. */
const REPLAY_IDS = ['009f753e2192', '8a3bef47ca64', '25133aa4e3b5']
/** The time that a user takes to select a file. */
const SELECTION_MS = 1000
/** Lets the workers finish their warm-up. */
const WARM_UP_MS = 3000

process.env.HIGHGROUND_SUMMARIES = 'paused'

/** Makes the window's calls for a dropped file. Returns the times until its terrain and until its units arrive. */
async function measureOpening(client, replayId) {
  await setTimeout(SELECTION_MS)
  const start = performance.now()
  const bytes = readFileSync(getSharedPath(`broodwar/replays/${replayId}.rep`))
  const { id } = await client.addFile({ name: 'game.rep', bytes })
  const preview = client.getMapPreview({ id }).then(() => performance.now() - start)
  const { analysisKey } = await client.openGame({ id, task: 'open' })
  await client.getFrameView({ analysisKey, viewpoint: { frame: 0, player: null }, overlay: null })
  return { unitsMs: performance.now() - start, terrainMs: await preview }
}

async function measureLaunch(library, idleMs = 0) {
  const { client, stop } = await startServedClient(library)
  await setTimeout(idleMs)
  const times = []
  for (const replayId of REPLAY_IDS) times.push(await measureOpening(client, replayId))
  await stop()
  return times
}

const getSlowestMs = (times, key) => Math.max(...times.map((time) => time[key]))

export async function runBenchmark() {
  using library = mkdtempDisposableSync(join(tmpdir(), 'highground-bench-'))
  const newGames = await measureLaunch(library.path)
  const cachedGames = await measureLaunch(library.path)
  const warmGames = await measureLaunch(join(library.path, 'second'), WARM_UP_MS)
  return [
    { key: 'windowOpenTerrain', ms: getSlowestMs(newGames, 'terrainMs'), limit: 220, note: 'the slowest of three' },
    { key: 'windowOpenNewGame', ms: getSlowestMs(newGames, 'unitsMs'), limit: 515, note: 'the slowest of three' },
    { key: 'windowOpenAfterWarmUp', ms: getSlowestMs(warmGames, 'unitsMs'), limit: 515, note: 'the slowest of three' },
    { key: 'windowOpenLaterGame', ms: newGames.at(-1).unitsMs, limit: 515, note: 'the third new game after a launch' },
    { key: 'windowOpenCachedGame', ms: getSlowestMs(cachedGames, 'unitsMs'), limit: 150, note: 'after a restart' },
  ]
}
