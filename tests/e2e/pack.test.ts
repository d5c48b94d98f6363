import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { strFromU8, unzipSync } from 'fflate'
import { describe, expect, onTestFinished, test } from 'vitest'
import { runCli } from '../support/command-line.ts'
import { createNumberedReplay, writeFiles } from '../support/service.ts'
import { HOSTS, openWindow } from '../support/window.ts'

describe.each(HOSTS)('the %s host', (host) => {
  test('exports the same bot pack as the CLI for the current frame', async () => {
    const cwd = writeFiles({ 'game.rep': createNumberedReplay(0) })
    const app = await openWindow(host, { file: join(cwd, 'game.rep') })
    onTestFinished(() => app.close())
    await app.waitForRender()
    await app.seek(100)
    await app.getButton('Save').click()
    const { name, bytes } = await app.captureDownload(() =>
      app.page.getByRole('menuitem', { name: 'Bot pack (ZIP)' }).click(),
    )
    const zipEntries = unzipSync(bytes)

    // The window adds its own unit to the defaults, and shows the threat to it in that unit's layers.
    const { files } = JSON.parse(strFromU8(zipEntries['manifest.json']))
    const units = [...new Set(files.filter(({ holds }) => holds === 'cost').map(({ unit }) => unit))]
    expect(units).toEqual([expect.any(String), 'Terran_SCV', 'Protoss_Dragoon'])
    runCli(`export game.rep --at 100 --unit ${units} --out pack --library`, [app.library], { cwd })
    const paths = globSync('**/*.*', { cwd: join(cwd, 'pack') }).map((path) => path.replaceAll('\\', '/'))
    expect([name, Object.keys(zipEntries).sort()]).toEqual(['game-pack.zip', paths.sort()])
    expect(paths).toContain('frames/100/player-1/threat-air.npy')
    expect(paths.filter((path) => !readFileSync(join(cwd, 'pack', path)).equals(zipEntries[path]))).toEqual([])
  })
})
