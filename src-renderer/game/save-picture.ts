import { paintScreenShapes } from '../../src-main/presentation/display-list/paint-screen-shapes.ts'
import { layOutPictureFrame } from '../../src-main/presentation/marks/picture-frame.ts'
import { saveFile } from '../app/files.ts'
import { Layers } from '../layers/layers.svelte.ts'
import { formatReplayTitle } from '../library/describe-entry.ts'
import { createCanvasSurface, getTextMeasurer, resetCanvas } from '../map/canvas-backend.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'

/**
 * Captures the map view and frames it with a title, a scale bar, and a legend of the visible layers and marks with
 * their figures. Throws if the map cannot be rendered.
 */
function renderCaptionedPicture(game: GameSession): HTMLCanvasElement {
  const { stage, info, clock } = game
  const mapImage = stage.captureMap()
  const { camera } = stage
  if (!mapImage || !camera) throw new Error(formatText('gamePanel.noPicture'))
  const [width, height] = [mapImage.width / devicePixelRatio, mapImage.height / devicePixelRatio]
  const { target, tilt } = camera.pose
  const frame = layOutPictureFrame(
    {
      width,
      height,
      scale: camera.projectPoint(target[0], target[1])[2],
      isPerspective: tilt > 0.01,
      usesCells: game.coordinateSystem.usesCells,
    },
    {
      title:
        info.frames > 0
          ? formatText('gamePanel.titleAtTime', { title: formatReplayTitle(info), time: game.formatTime(clock.frame) })
          : info.map.name,
      subtitle: info.frames > 0 ? info.map.name : `${info.map.width} × ${info.map.height}`,
      legend: [...stage.markLegend, ...game.features.get(Layers).legend],
    },
    getTextMeasurer(),
  )
  const picture = document.createElement('canvas')
  const context = resetCanvas(picture, frame.width, frame.height)
  paintScreenShapes(createCanvasSurface(context), frame.shapes)
  context.drawImage(mapImage, ...frame.mapOrigin, width, height)
  return picture
}

/** Encodes the captioned picture as `type`, by default PNG. Resolves to null if the map has no area. */
export const encodeCaptionedPicture = (game: GameSession, type?: string, quality?: number): Promise<Blob | null> =>
  new Promise((resolve) => renderCaptionedPicture(game).toBlob(resolve, type, quality))

export async function savePicture(game: GameSession): Promise<void> {
  const blob = await encodeCaptionedPicture(game)
  if (blob) saveFile(game.getExportFileName(`-${game.formatTime(game.clock.frame).replaceAll(':', '.')}.png`), blob)
}
