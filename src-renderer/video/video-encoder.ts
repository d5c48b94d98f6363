import {
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  StreamTarget,
  type StreamTargetChunk,
} from 'mediabunny'
import { formatText } from '../ui/format-text.ts'

export interface CanvasEncoder {
  /** Encodes the canvas as the next frame. Resolves once the encoder can take another. */
  addFrame(): Promise<void>
  /** Returns the MP4 file. */
  finish(): Promise<Blob>
  /** Releases the encoder if `finish` was not called. */
  dispose(): Promise<void>
}

/** Throws if the system has no video encoder for the size of `canvas`. */
export async function createCanvasEncoder(canvas: HTMLCanvasElement, frameRate: number): Promise<CanvasEncoder> {
  const [{ width, height }, quality] = [canvas, new Quality('high')]
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'av1'], { width, height, quality, frameRate })
  if (!codec) throw new Error(formatText('video.noEncoder', { width, height }))

  // The browser keeps a large blob on disk, so memory does not limit the video's length.
  let file = new Blob()
  const write = ({ position, data }: StreamTargetChunk): void =>
    void (file = new Blob([file.slice(0, position), data, file.slice(position + data.length)]))
  const output = new Output({
    format: new Mp4OutputFormat({ fastStart: false }),
    target: new StreamTarget(new WritableStream({ write }), { chunked: true }),
  })
  const source = new CanvasSource(canvas, { codec, quality })
  output.addVideoTrack(source, { frameRate })
  await output.start()
  let frameCount = 0
  return {
    addFrame: () => source.add(frameCount++ / frameRate, 1 / frameRate),
    async finish() {
      await output.finalize()
      return file
    },
    async dispose() {
      if (output.state === 'started') await output.cancel()
    },
  }
}
