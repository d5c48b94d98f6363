// The window's back end for display lists: a 2D canvas above the 3D scene, projected through the scene's camera.
import { getBoundingBox } from '../../src-main/presentation/display-list/boxes.ts'
import { createTextMeasurer, type Backend, type Surface } from '../../src-main/presentation/display-list/surface.ts'
import type { TextMeasurer, Viewport } from '../../src-main/presentation/display-list/viewport.ts'
import type { CameraRig } from '../scene/camera-rig.ts'

/** The height difference between the lowest and highest terrain, in map pixels. */
const MAX_TERRAIN_HEIGHT_PIXELS = 250

const getFont = (size: number): string => `600 ${size}px 'Inter Variable', system-ui, sans-serif`

const createBackend = (): Backend => ({
  pixelRatio: devicePixelRatio,
  getFont,
  createPath: (data) => new Path2D(data),
  createBitmap(size) {
    const canvas = new OffscreenCanvas(size, size)
    // An `ImageBitmap` is faster to draw than a canvas, and does not keep a context alive.
    return {
      context: canvas.getContext('2d') as OffscreenCanvasRenderingContext2D,
      takeImage: () => canvas.transferToImageBitmap(),
    }
  },
})

let backend = createBackend()
let measureText = createTextMeasurer(backend)
// Sprites and text layouts are cached for each of these two, and are stale once a font has loaded.
document.fonts.addEventListener('loadingdone', () => {
  backend = createBackend()
  measureText = createTextMeasurer(backend)
})

/** Clears `canvas`, sizes it for `devicePixelRatio`, and returns its 2D context scaled to CSS pixels. */
export function resetCanvas(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  const [deviceWidth, deviceHeight] = [width, height].map((size) => Math.round(size * devicePixelRatio))
  if (canvas.width !== deviceWidth || canvas.height !== deviceHeight)
    Object.assign(canvas, { width: deviceWidth, height: deviceHeight })
  const context = canvas.getContext('2d') as CanvasRenderingContext2D
  context.reset()
  context.scale(devicePixelRatio, devicePixelRatio)
  return context
}

/** `context` must be scaled to CSS pixels. */
export function createCanvasSurface(context: CanvasRenderingContext2D): Surface {
  if (backend.pixelRatio !== devicePixelRatio) backend = createBackend()
  return { context, backend }
}

export const getTextMeasurer = (): TextMeasurer => measureText

/** Draws text once in each font size. The first use of a size takes milliseconds, which would otherwise delay a seek. */
export function warmUpFonts(): void {
  const { context } = backend.createBitmap(32)
  for (const size of [10, 11, 12, 13]) {
    context.font = getFont(size)
    context.strokeText('Aa', 0, size)
    context.fillText('Aa', 0, size)
  }
}

export function createCameraViewport(rig: CameraRig, width: number, height: number): Viewport {
  return {
    width,
    height,
    measureText,
    projectionKey: rig.projectionKey,
    projectPoint: (position, elevation) => rig.projectPoint(position[0], position[1], elevation),
    get visibleBounds() {
      const corners = [0, width].flatMap((x) => [0, height].map((y) => rig.pickTerrain(x, y)))
      // The margin covers terrain height variation between the corners, whose parallax grows with camera tilt.
      return getBoundingBox(corners, MAX_TERRAIN_HEIGHT_PIXELS * Math.tan(Math.min(1.5, rig.pose.tilt + 0.4)))
    },
  }
}
