/** Returns the element after `value` in `values`, wrapping around at the end. */
export const getNextCyclic = <Value>(values: readonly Value[], value: Value): Value =>
  values[(values.indexOf(value) + 1) % values.length]
