/**
 * Per-cell traversal costs. A step costs its length × (1 + `scale` × the value of the entered cell). Values must be
 * non-negative.
 */
export interface CostField {
  readonly values: Float32Array
  readonly scale: number
}
