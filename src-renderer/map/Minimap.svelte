<script lang="ts">
  import { untrack } from 'svelte'
  import { getNeutralColor } from '../../src-main/presentation/marks/unit-marks.ts'
  import type { Pixel } from '../../src-preload/contract/index.ts'
  import { hasTrait } from '../../src-preload/contract/shared-values.ts'
  import { Layers } from '../layers/layers.svelte.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import { Units } from '../units/units.svelte.ts'
  import { resetCanvas } from './canvas-backend.ts'
  import { createAnimationFrameEffect } from './frame-effects.svelte.ts'
  import { getTerrainImage } from './terrain-image.ts'
  import { flyToWholeMap } from './whole-map.ts'

  interface Props {
    game: GameSession
    /** Incremented on every camera change. */
    cameraVersion: number
    /** The size of the main map view in CSS pixels. */
    viewportSize: readonly [number, number]
  }
  const { game, cameraVersion, viewportSize }: Props = $props()
  const layers = getFeature(Layers)
  const units = getFeature(Units)
  const PRERENDER_DELAY_MS = 500

  let canvas: HTMLCanvasElement
  /** False while the whole map is in the viewport, where the minimap would only cover a corner of it. */
  let isVisible = $state(false)

  const [[left, top], [right, bottom]] = $derived(game.extent)
  const scale = $derived(Math.min(150, viewportSize[1] / 4.6) / Math.max(right - left, bottom - top))
  const [width, height] = $derived([right - left, bottom - top].map((side) => Math.max(1, Math.round(side * scale))))

  function drawMarker(context: Pick<CanvasRenderingContext2D, 'fillRect'>, [x, y]: Pixel, size: number): void {
    context.fillRect((x - left) * scale - size / 2, (y - top) * scale - size / 2, size, size)
  }

  const background = $derived.by(() => {
    const scaledCanvas = new OffscreenCanvas(2 * width, 2 * height)
    const context = scaledCanvas.getContext('2d') as OffscreenCanvasRenderingContext2D
    context.imageSmoothingQuality = 'high'
    context.scale(2, 2)
    const terrainImage = getTerrainImage(game.overview.appearance.textures)
    context.drawImage(terrainImage, -left * scale, -top * scale, game.size[0] * scale, game.size[1] * scale)
    for (const { type, position } of game.overview.terrain.map.neutrals) {
      context.fillStyle = getNeutralColor(game.rules.units[type])
      drawMarker(context, position, 1.5)
    }
    return scaledCanvas
  })

  // Pre-render the background before the first camera jump needs it.
  $effect(() => {
    const timer = setTimeout(() => background, PRERENDER_DELAY_MS)
    return () => clearTimeout(timer)
  })

  createAnimationFrameEffect(() => {
    void cameraVersion
    const { camera } = game.stage
    const corners = [
      [left, top],
      [right, top],
      [left, bottom],
      [right, bottom],
    ].map(([x, y]) => camera?.projectPoint(x, y) ?? [0, 0])
    isVisible = corners.some(([x, y]) => x < -8 || y < -8 || x > viewportSize[0] + 8 || y > viewportSize[1] + 8)
    if (!camera || !untrack(() => isVisible)) return
    const context = resetCanvas(canvas, width, height)
    context.drawImage(background, 0, 0, width, height)
    for (const { position, type, color } of units.visible) {
      context.fillStyle = color
      drawMarker(context, position, hasTrait(type, 'building') ? 3.5 : 2)
    }
    context.beginPath()
    for (const [x, y] of [[0, 0], [viewportSize[0], 0], viewportSize, [0, viewportSize[1]]]) {
      const corner = camera.pickTerrain(x, y)
      context.lineTo((corner[0] - left) * scale, (corner[1] - top) * scale)
    }
    context.closePath()
    context.strokeStyle = '#fff'
    context.stroke()
  })

  function centerCameraOnPointer({ buttons, offsetX, offsetY }: PointerEvent): void {
    const { camera } = game.stage
    const target: Pixel = [left + offsetX / scale, top + offsetY / scale]
    if (camera && buttons === 1) camera.pose = { ...camera.pose, target }
  }
</script>

<canvas
  class="floating"
  aria-hidden="true"
  hidden={!isVisible}
  style:width="{width}px"
  style:height="{height}px"
  bind:this={canvas}
  onpointerdown={centerCameraOnPointer}
  onpointermove={centerCameraOnPointer}
></canvas>
<button class="floating compact small" title="F" hidden={!isVisible} onclick={() => flyToWholeMap(game, layers.flat)}>
  {formatText('mapView.wholeMap')}
</button>

<style>
  button {
    margin-top: 5px;
  }
  canvas {
    justify-self: end;
    box-sizing: content-box;
    border-radius: var(--radius);
    outline: 3px solid var(--background);
    cursor: pointer;
  }
</style>
