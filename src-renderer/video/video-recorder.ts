import { paintScreenShapes } from '../../src-main/presentation/display-list/paint-screen-shapes.ts'
import { FRAME_COLORS } from '../../src-main/presentation/marks/picture-frame.ts'
import {
  CAPTION_HEIGHT_PIXELS,
  createCaptionShapes,
  createCornerShapes,
  createLegendShapes,
  createObserverShapes,
  getObserverHeight,
  VIDEO_LAYOUT_SIZE,
  type ColoredText,
} from '../../src-main/presentation/marks/video-marks.ts'
import { app } from '../app/app.svelte.ts'
import { waitForPendingRequests } from '../app/latest-request.svelte.ts'
import { Layers } from '../layers/layers.svelte.ts'
import { formatReplayTitle } from '../library/describe-entry.ts'
import { createCanvasSurface, getTextMeasurer } from '../map/canvas-backend.ts'
import { capture } from '../map/capture.svelte.ts'
import { Chat } from '../observer/chat.svelte.ts'
import { getEconomySource, listObservedPlayers } from '../observer/observed-players.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import type { CanvasEncoder } from './video-encoder.ts'

export const VIDEO_FRAME_RATE = 30

export interface FrameOptions {
  readonly hasObserverPanel: boolean
  readonly hasChat: boolean
}

/** Composes frames from the map, and passes them to an encoder. Frames are computed one by one, so none is dropped. */
export class VideoRecorder {
  /** The lines below the map. Null if the video has no caption. */
  caption: readonly ColoredText[] | null = null
  readonly #context: CanvasRenderingContext2D
  readonly #options: FrameOptions
  readonly #addFrame: CanvasEncoder['addFrame']

  /** `addFrame` encodes the current content of `canvas`. */
  constructor(canvas: HTMLCanvasElement, options: FrameOptions, addFrame: CanvasEncoder['addFrame']) {
    this.#context = canvas.getContext('2d', { alpha: false }) as CanvasRenderingContext2D
    this.#options = options
    this.#addFrame = addFrame
  }

  /** Sizes the map to the part of the frame that the caption and the observer panel leave for `game`. */
  async resizeMap(game: GameSession): Promise<void> {
    const scale = this.#context.canvas.width / VIDEO_LAYOUT_SIZE[0]
    capture.size = [this.#context.canvas.width, Math.round(scale * this.#getMapBottom(game))]
    await waitForPendingRequests()
  }

  /** Records the current view for `seconds`. */
  async recordStill(game: GameSession, seconds: number): Promise<void> {
    this.#paintFrame(game)
    for (let index = 0; index < seconds * VIDEO_FRAME_RATE; index++) await this.#addFrame()
  }

  /** Records the game from `firstFrame` for `seconds` of video at the clock's speed, or until the game ends. */
  async recordPlayback(game: GameSession, firstFrame: number, seconds: number): Promise<void> {
    const { clock } = game
    try {
      for (let index = 0; index < Math.round(seconds * VIDEO_FRAME_RATE); index++) {
        const frame = firstFrame + (index * clock.frameRate) / VIDEO_FRAME_RATE
        if (index > 0 && frame > clock.lastFrame) return
        clock.seek(Math.ceil(frame))
        await waitForPendingRequests()
        clock.captureFrame = frame
        await waitForPendingRequests()
        this.#paintFrame(game)
        await this.#addFrame()
      }
    } finally {
      clock.captureFrame = null
    }
  }

  #hasObserverPanel({ info }: GameSession): boolean {
    return this.#options.hasObserverPanel && info.frames > 0
  }

  #getMapBottom(game: GameSession): number {
    const observerHeight = this.#hasObserverPanel(game) ? getObserverHeight(game.players.length) : 0
    return VIDEO_LAYOUT_SIZE[1] - observerHeight - (this.caption ? CAPTION_HEIGHT_PIXELS : 0)
  }

  #listCornerLabels(game: GameSession): ColoredText[] {
    const { info, clock, features } = game
    const title = { time: game.formatTime(clock.frame), players: formatReplayTitle(info), map: info.map.name }
    const chatEntries = this.#options.hasChat ? features.get(Chat).recentEntries : []
    return [
      { text: info.frames > 0 ? formatText('video.title', title) : info.map.name, color: FRAME_COLORS.text },
      ...chatEntries.map(({ sender, text, color }) => ({ text: formatText('chat.line', { sender, text }), color })),
    ]
  }

  #paintFrame(game: GameSession): void {
    const { stage, clock, features } = game
    // The system can open a file while the dialog blocks the window.
    if (app.game !== game) throw new Error(formatText('video.gameClosed'))
    const mapImage = stage.captureMap()
    if (!mapImage || !stage.camera) throw new Error(formatText('video.noMap'))
    const [context, measureText, mapBottom] = [this.#context, getTextMeasurer(), this.#getMapBottom(game)]
    const [width, height] = VIDEO_LAYOUT_SIZE
    context.reset()
    context.scale(context.canvas.width / width, context.canvas.height / height)
    context.fillStyle = FRAME_COLORS.background
    context.fillRect(0, 0, width, height)
    context.drawImage(mapImage, 0, 0, width, mapBottom)
    // Frees the bitmap now. The garbage collector would let hundreds accumulate.
    mapImage.width = 0

    const headings = {
      source: formatText('video.source', { source: getEconomySource(game) ?? 'none' }),
      production: formatText('observer.production'),
      upgrades: formatText('observer.upgrades'),
    }
    paintScreenShapes(createCanvasSurface(context), [
      ...createCornerShapes(this.#listCornerLabels(game), measureText),
      ...createLegendShapes([...stage.markLegend, ...features.get(Layers).legend], mapBottom, measureText),
      ...(this.#hasObserverPanel(game)
        ? createObserverShapes(listObservedPlayers(game, clock.frame), headings, mapBottom, measureText)
        : []),
      ...createCaptionShapes(this.caption ?? [], height - CAPTION_HEIGHT_PIXELS),
    ])
  }
}
