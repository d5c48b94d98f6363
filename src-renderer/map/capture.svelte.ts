/** While `size` is set, in CSS pixels, the map has that size instead of its element's, and is drawn only on request. */
export const capture = $state<{ size: readonly [width: number, height: number] | null }>({ size: null })
