/** A scalar field over the whole map: one value per grid cell, in row-major order from the top left. */
export interface Field {
  readonly width: number
  readonly height: number
  /** Side length of a cell, in pixels. */
  readonly cellSize: number
  readonly values: Float32Array
}
