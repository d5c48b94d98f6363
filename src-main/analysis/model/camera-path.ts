import type { Frame, Pixel } from '../grid/coordinates.ts'

/** The circle of the map that the camera keeps in view. */
export interface Framing {
  readonly center: Pixel
  /** In pixels. */
  readonly radius: number
}

/** The camera over a whole game, so that a seek gives the same view as playing. */
export interface CameraPath {
  readonly stepFrames: Frame
  /** One key every `stepFrames`, from frame 0. `isCut` marks a key that the camera jumps to. */
  readonly keys: readonly (Framing & { readonly isCut: boolean })[]
}

/** Returns the framing at `frame`, which may be fractional. */
export function sampleCameraPath({ stepFrames, keys }: CameraPath, frame: number): Framing {
  const step = Math.min(keys.length - 1, Math.floor(frame / stepFrames))
  const [key, nextKey] = [keys[step], keys.at(step + 1)]
  if (!nextKey || nextKey.isCut) return key
  const interpolateValue = (from: number, to: number): number => from + (to - from) * (frame / stepFrames - step)
  return {
    center: [interpolateValue(key.center[0], nextKey.center[0]), interpolateValue(key.center[1], nextKey.center[1])],
    radius: interpolateValue(key.radius, nextKey.radius),
  }
}
