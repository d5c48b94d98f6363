import type { UnitModel } from '../../src-main/presentation/icons/unit-models.ts'

/** An instance of a 3D model on the terrain. All lengths are in map pixels. */
export interface Solid {
  readonly model: UnitModel
  readonly x: number
  readonly y: number
  /** The height of the model's base above the terrain. */
  readonly elevation: number
  /** In radians, clockwise from east. */
  readonly facing: number
  /** Map pixels per model unit, along the model's own axes. */
  readonly lengthScale: number
  readonly heightScale: number
  readonly widthScale: number
  /** `#rrggbb`, for the `team` material and the ring. */
  readonly color: string
  /** From 0 (dark gray) to 1 (full color). */
  readonly saturation: number
  readonly opacity: number
  /** The model is translucent above this fraction of its height. */
  readonly progress: number
  /** The ring on the ground around the shadow. */
  readonly ring: 'none' | 'solid' | 'dashed'
  /** The radius of the haze that shows position error, or 0. */
  readonly hazeRadius: number
}
