<script lang="ts">
  import { paintShapes } from '../../src-main/presentation/display-list/paint-shapes.ts'
  import { createTopDownViewport } from '../../src-main/presentation/display-list/viewport.ts'
  import { createDeathMark } from '../../src-main/presentation/marks/event-marks.ts'
  import { compareDrawOrder, createUnitMarks } from '../../src-main/presentation/marks/unit-marks.ts'
  import type { FightSummary } from '../../src-preload/contract/index.ts'
  import { createCanvasSurface, getTextMeasurer, resetCanvas } from '../map/canvas-backend.ts'
  import { getTerrainImage } from '../map/terrain-image.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'

  const { game, fight }: { game: GameSession; fight: FightSummary } = $props()

  const HEIGHT = 170
  /** CSS pixels per map pixel. */
  const SCALE = 0.23
  const LOCATOR_SIZE = 52
  let width = $state(0)

  /** Draws the whole map in the corner, with the fight's position circled. */
  function drawLocator(context: CanvasRenderingContext2D, terrainImage: OffscreenCanvas): void {
    const scale = LOCATOR_SIZE / Math.max(...game.size)
    const box = [4, 4, game.size[0] * scale, game.size[1] * scale] as const
    context.drawImage(terrainImage, ...box)
    context.lineWidth = 1.5
    context.strokeStyle = '#fff'
    context.beginPath()
    context.arc(box[0] + fight.position[0] * scale, box[1] + fight.position[1] * scale, 5, 0, 2 * Math.PI)
    context.rect(...box)
    context.stroke()
  }

  function drawPicture(canvas: HTMLCanvasElement): void {
    if (width === 0) return
    const size = [width / SCALE, HEIGHT / SCALE] as const
    const [left, top] = [0, 1].map((axis) =>
      Math.max(0, Math.min(game.size[axis] - size[axis], fight.position[axis] - size[axis] / 2)),
    )
    const context = resetCanvas(canvas, width, HEIGHT)
    const terrainImage = getTerrainImage(game.overview.appearance.textures)
    context.imageSmoothingQuality = 'high'
    context.drawImage(terrainImage, -left * SCALE, -top * SCALE, game.size[0] * SCALE, game.size[1] * SCALE)
    const viewport = createTopDownViewport([left, top], size, SCALE, getTextMeasurer())
    const markers = fight.armies
      .flatMap(({ units }) => units)
      .map((unit) => ({
        ...unit,
        type: game.rules.units[unit.type],
        color: game.getPlayerColor(unit.owner),
        certainty: 1,
      }))
    paintShapes(createCanvasSurface(context), viewport, [
      ...createUnitMarks(viewport, markers.filter(({ isLost }) => !isLost).sort(compareDrawOrder)),
      ...markers.filter(({ isLost }) => isLost).map((marker) => createDeathMark(marker, SCALE)),
    ])
    drawLocator(context, terrainImage)
  }
</script>

<div role="img" aria-label={formatText('fightCard.picture')} style:height="{HEIGHT}px" bind:clientWidth={width}>
  <canvas {@attach drawPicture}></canvas>
</div>

<style>
  div {
    position: relative;
  }
  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
    border-radius: var(--radius);
  }
</style>
