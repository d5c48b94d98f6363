import { describe, expect, onTestFinished, test } from 'vitest'
import { SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { installDrawCounter, scalePageClock } from '../support/draw-counter.ts'
import { HOSTS, openWindow } from '../support/window.ts'

describe.each(HOSTS)('frame cost in the %s host', (host) => {
  test('a frame takes few draw calls, a paused map takes none, and a slow machine gets fewer pixels in motion, and a picture the best quality', async () => {
    const app = await openWindow(host, { viewport: { width: 1024, height: 640 } })
    onTestFinished(() => app.close())
    await scalePageClock(app.page, 0)
    await app.dropFile(SAMPLE_REPLAY_PATH)
    await app.waitForRender()
    await app.page.keyboard.press('2')
    const takeDrawCounts = await installDrawCounter(app.page)
    const countDrawsWhileIdle = async () => {
      await takeDrawCounts()
      await app.page.evaluate(async () => {
        for (let index = 0; index < 20; index++) await new Promise(requestAnimationFrame)
      })
      return takeDrawCounts()
    }
    let frame = 11_088
    await app.seek(frame)
    await expect.poll(countDrawsWhileIdle, { timeout: 60_000 }).toEqual({ drawCalls: 0, images: 0 })
    await app.seek(++frame)
    const { drawCalls, images } = await takeDrawCounts()
    expect(drawCalls).toBeGreaterThan(0)
    expect(drawCalls).toBeLessThanOrEqual(30)
    expect(images).toBeGreaterThan(0)
    const isAntialiased = await app.map.evaluate(
      (map) => map.querySelector('canvas').getContext('webgl2').getContextAttributes().antialias,
    )
    expect(isAntialiased, 'on a software renderer').toBe(false)

    const getPixelRatio = () =>
      app.map
        .locator('> canvas')
        .first()
        .evaluate((canvas) => canvas.width / canvas.clientWidth)
    expect(await getPixelRatio()).toBeCloseTo(1, 1)
    await scalePageClock(app.page, 1000)
    await app.getButton('Play').click()
    await expect.poll(getPixelRatio, { timeout: 60_000 }).toBeCloseTo(0.6, 1)
    await app.getButton('Pause').click()
    await expect.poll(getPixelRatio, { timeout: 60_000 }).toBeCloseTo(1, 1)
    await expect.poll(countDrawsWhileIdle, { timeout: 60_000 }).toEqual({ drawCalls: 0, images: 0 })

    // Only the best quality draws shadows, which are one instanced call of six vertices.
    const shadowCounts = await app.page.evaluateHandle(() => {
      const counts = []
      const { drawArraysInstanced } = WebGL2RenderingContext.prototype
      WebGL2RenderingContext.prototype.drawArraysInstanced = function (mode, first, vertexCount, instanceCount) {
        if (vertexCount === 6) counts.push(instanceCount)
        drawArraysInstanced.call(this, mode, first, vertexCount, instanceCount)
      }
      return counts
    })
    await app.seek(frame)
    expect(await shadowCounts.jsonValue()).toEqual([])
    await app.captureDownload(() => app.page.keyboard.press('ControlOrMeta+p'))
    expect(await shadowCounts.jsonValue()).toHaveLength(1)
    expect(app.errors).toEqual([])
  })
})
