/**
 * Counts the page's WebGL draw calls and its images drawn on 2D canvases. Returns a function that takes both counts
 * since its previous call.
 */
export async function installDrawCounter(page) {
  await page.evaluate(() => {
    window.drawCounts = { drawCalls: 0, images: 0 }
    function countCalls(prototype, method, key) {
      const original = prototype[method]
      prototype[method] = function (...parameters) {
        window.drawCounts[key]++
        return original.apply(this, parameters)
      }
    }
    for (const method of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'])
      countCalls(WebGL2RenderingContext.prototype, method, 'drawCalls')
    countCalls(CanvasRenderingContext2D.prototype, 'drawImage', 'images')
  })
  return () =>
    page.evaluate(() => {
      const counts = window.drawCounts
      window.drawCounts = { drawCalls: 0, images: 0 }
      return counts
    })
}

/**
 * Hides the renderer's name, so that the scene starts at the best quality, as on a GPU. Call it before a game is opened.
 */
export const hideSoftwareRenderer = (page) =>
  page.evaluate(() => {
    const { getExtension } = WebGL2RenderingContext.prototype
    WebGL2RenderingContext.prototype.getExtension = function (name) {
      return name === 'WEBGL_debug_renderer_info' ? null : getExtension.call(this, name)
    }
  })

/** Scales the page's clock, which is how the scene measures the machine's speed. 0 keeps the current quality. */
export const scalePageClock = (page, factor) =>
  page.evaluate((factor) => {
    performance.now = () => factor * Performance.prototype.now.call(performance)
  }, factor)
